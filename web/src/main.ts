// Starts the game, and joins the parts of the page to it.

import init, { WebGame } from "lastknown-wasm";
import { byId, focusTheGame, onClick, showTrouble } from "./dom";
import { Editor } from "./editor";
import { setUpOpening, setUpSharing } from "./files";
import { Game } from "./game";
import { Locks } from "./locks";
import { setUpPlainPlay } from "./plain";
import { setUpTheScreen } from "./screen";

/** Compiles the game, which the page holds gzipped and in base64. */
async function compile(): Promise<WebAssembly.Module> {
  const text = atob(byId("wasm", HTMLScriptElement).text);
  const gzipped = new Uint8Array(text.length).map((_, index) => text.charCodeAt(index));
  const stream = new Blob([gzipped]).stream().pipeThrough(new DecompressionStream("gzip"));
  return WebAssembly.compile(await new Response(stream).arrayBuffer());
}

function setUpTheManual(): void {
  const manual = byId("manual", HTMLDialogElement);
  onClick("show-manual", () => manual.showModal());
  // The address's fragment is for shared links, so a link inside the manual only scrolls.
  for (const link of manual.querySelectorAll<HTMLAnchorElement>("a[href^='#']")) {
    link.addEventListener("click", (event) => {
      event.preventDefault();
      document.getElementById(link.hash.slice(1))?.scrollIntoView();
    });
  }
}

async function start(): Promise<void> {
  const [module, locks] = [await compile(), new Locks()];
  await Promise.all([init({ module_or_path: module }), locks.refresh()]);
  const preferences = {
    prefersLight: matchMedia("(prefers-color-scheme: light)").matches,
    prefersStillness: matchMedia("(prefers-reduced-motion: reduce)").matches,
  };
  const game = new Game(new WebGame(JSON.stringify(preferences)), module, locks);
  const editor = new Editor(game);
  setUpTheScreen(game);
  game.send({ type: "usePlainPlay", isPlain: setUpPlainPlay(game) });
  if (document.activeElement === document.body) focusTheGame();
  setUpOpening(game, editor);
  setUpSharing(game, editor);
  setUpTheManual();
  for (const dialog of document.querySelectorAll("dialog")) dialog.addEventListener("close", focusTheGame);

  let isUnsaved = false;
  game.listen((output) => (isUnsaved = output.isUnsaved));
  addEventListener("beforeunload", (event) => {
    editor.sendTheEdit();
    if (isUnsaved || editor.isUnsaved) event.preventDefault();
  });
}

onClick("dismiss", () => {
  showTrouble(null);
  focusTheGame();
});
start().catch((error: unknown) => showTrouble(`The game cannot start in this browser: ${String(error)}`));
