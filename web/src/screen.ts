// The full screen: its size, and the keys, the mouse and the touches that play it.

import { byId } from "./dom";
import type { Game } from "./game";
import { Grid } from "./grid";

/** The game's name for each key that the browser names with a word. Any other such key is left to the browser. */
const NAMED_KEYS: Partial<Record<string, string>> = {
  ArrowUp: "Up", ArrowDown: "Down", ArrowLeft: "Left", ArrowRight: "Right", Home: "Home", End: "End",
  PageUp: "PgUp", PageDown: "PgDn", Clear: "Centre", Tab: "Tab", Enter: "Enter", Escape: "Esc", " ": "Space",
  Backspace: "Backspace", Delete: "Delete", F1: "F1",
};
/** A wheel or a finger scrolls one row for this many pixels. */
const PIXELS_A_ROW = 24;

function nameOf(event: KeyboardEvent): string | undefined {
  const { key, ctrlKey, altKey, metaKey, shiftKey } = event;
  // Some keyboards need AltGr or Option to type a sign such as `[`.
  const isTypedWithAlt = altKey && /^[^\p{L}\p{N}\s]$/u.test(key);
  if (metaKey || ((ctrlKey || altKey) && !isTypedWithAlt)) return undefined;
  const named = NAMED_KEYS[key];
  if (named) return shiftKey ? `Shift+${named}` : named;
  return [...key].length === 1 ? key : undefined;
}

export function setUpTheScreen(game: Game): void {
  const canvas = byId("grid", HTMLCanvasElement);
  const grid = new Grid(canvas);
  const press = (name: string, isHeld = false) => game.send({ type: "key", name, isHeld });
  game.listen((output) => grid.paint(output.rows));
  const fit = () => game.send({ type: "resize", ...grid.fit() });
  new ResizeObserver(fit).observe(canvas);
  // Moving to a screen of another sharpness changes the pixels, and not the canvas's size.
  const fitAtANewResolution = () =>
    matchMedia(`(resolution: ${devicePixelRatio}dppx)`).addEventListener("change", () => [fit(), fitAtANewResolution()], { once: true });
  fitAtANewResolution();

  const isInFront = () => canvas.checkVisibility() && !document.querySelector("dialog[open]");
  addEventListener("keydown", (event) => {
    // The game uses Tab, so F2 is the keyboard's way out to the page's buttons.
    if (event.key === "F2") byId("use-plain", HTMLElement).focus();
    const name = nameOf(event);
    const isForTheGame = event.target === canvas || (event.target === document.body && isInFront());
    if (name && isForTheGame) {
      event.preventDefault();
      press(name, event.repeat);
    }
  });

  let scrolled = 0;
  const scroll = (pixels: number) => {
    const rows = Math.trunc((scrolled += pixels) / PIXELS_A_ROW);
    scrolled -= rows * PIXELS_A_ROW;
    if (rows !== 0) game.send({ type: "wheel", rows: Math.sign(rows) });
  };
  canvas.addEventListener("wheel", (event) => event.ctrlKey || scroll(event.deltaY), { passive: true });
  let fingerY = 0;
  canvas.addEventListener("pointerdown", (event) => (fingerY = event.clientY));
  canvas.addEventListener("pointermove", (event) => {
    if (event.pointerType !== "touch" || !event.isPrimary) return;
    scroll(fingerY - event.clientY);
    fingerY = event.clientY;
  });
  canvas.addEventListener("click", (event) => {
    // As in the terminal, a double click is one click.
    if (event.detail <= 1) game.send({ type: "click", ...grid.cellAt(event) });
  });

  for (const key of document.querySelectorAll<HTMLElement>("[data-key]")) {
    key.addEventListener("click", () => press(key.dataset.key ?? ""));
  }
  // A phone's keyboard tells which letter was typed only by putting it in a field.
  const anyKey = byId("any-key", HTMLInputElement);
  anyKey.addEventListener("input", () => {
    for (const letter of anyKey.value) press(letter === " " ? "Space" : letter);
    anyKey.value = "";
    anyKey.blur();
  });
}
