// Files and links that come into the page, and the dialogue from which they go out.

import { button, byId, focusTheGame, make, onClick, showTrouble } from "./dom";
import type { Editor } from "./editor";
import type { Game } from "./game";
import type { GameChoice, Shared } from "./protocol";

/** The most that is opened at once. The game itself refuses a level of over 16 MiB. */
const MOST_MIB = 128;
const MOST_FILES = 200;

export function setUpOpening(game: Game, editor: Editor): void {
  const openFiles = async (files: File[]) => {
    showTrouble(null);
    if (files.length > MOST_FILES) return showTrouble(`Open at most ${MOST_FILES} files at once.`);
    const bytes = files.reduce((sum, file) => sum + file.size, 0);
    if (bytes > MOST_MIB * 2 ** 20) return showTrouble(`That is over the page's limit of ${MOST_MIB} MiB.`);
    try {
      const contents = await Promise.all(files.map((file) => file.arrayBuffer()));
      editor.sendTheEdit();
      files.forEach((file, index) => game.wasm.addFile(file.name, new Uint8Array(contents[index] ?? [])));
    } catch {
      return showTrouble("That cannot be read. To open a pack, choose all the files in its folder.");
    }
    focusTheGame();
    game.send({ type: "openFiles" });
  };
  const picker = byId("file-picker", HTMLInputElement);
  onClick("open", () => picker.click());
  picker.addEventListener("change", () => void openFiles([...(picker.files ?? [])]).finally(() => (picker.value = "")));
  for (const type of ["dragover", "drop"] as const) {
    addEventListener(type, (event) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      if (type === "drop") void openFiles([...event.dataTransfer.files]);
    });
  }

  const openTheLink = () => {
    const fragment = location.hash.slice(1);
    if (!fragment) return;
    // With the link gone from the address, a reload goes on with the game, and does not begin it again.
    history.replaceState(null, "", location.href.slice(0, location.href.indexOf("#")));
    showTrouble(null);
    editor.sendTheEdit();
    game.send({ type: "openLink", fragment });
  };
  addEventListener("hashchange", openTheLink);
  openTheLink();
}

export function setUpSharing(game: Game, editor: Editor): void {
  const [dialog, link] = [byId("files", HTMLDialogElement), byId("link", HTMLInputElement)];
  const showLink = (note: string, address: string) => {
    byId("link-row", HTMLElement).hidden = false;
    byId("link-note", HTMLElement).textContent = note;
    link.value = address;
    link.hidden = !address;
    dialog.scrollTop = 0;
    link.select();
  };
  const share = (shared: Shared) => {
    try {
      // The address of a page on a disk is of no use to anyone else, and would tell them the names of its folders.
      const isOnDisk = location.protocol === "file:";
      const address = `${isOnDisk ? "" : location.href.split("#")[0]}#${game.wasm.link(JSON.stringify(shared))}`;
      const advice = isOnDisk ? " This page is on your disk, so add it to the address of any copy of the page." : "";
      showLink(`Copy this link.${advice}`, address);
      // A page that is served over plain HTTP has no clipboard.
      navigator.clipboard?.writeText(address).then(() => showLink(`The link is copied.${advice}`, address), () => undefined);
    } catch (error) {
      showLink((error as Error).message, "");
    }
  };
  const download = (shared: Shared, name: string) => {
    const url = URL.createObjectURL(new Blob([game.wasm.download(JSON.stringify(shared)).slice()]));
    Object.assign(make("a"), { href: url, download: name }).click();
    setTimeout(() => URL.revokeObjectURL(url), 60_000);
  };
  const row = (label: string, shared: Shared, name: string, ...more: HTMLElement[]) =>
    make("p", make("span", label), button("Download", () => download(shared, name)), button("Link", () => share(shared)), ...more);
  const deleteButton = (choice: GameChoice, key: string, label: string) =>
    button("Delete", () => {
      if (!confirm(`Delete ${label} from this browser?`)) return;
      if (editor.key === key) editor.close();
      showTrouble(null);
      game.send({ type: "delete", choice });
      if (!byId("trouble", HTMLElement).hidden) return dialog.close();
      list();
      dialog.querySelector("button")?.focus();
    });

  const list = () => {
    const games = game.games();
    const stored = (kind: "level" | "save" | "replay") =>
      games.flatMap(({ label, choice }) => {
        if (choice.kind !== kind) return [];
        const [key, name] = [choice.name, choice.name.split("/").at(-1) ?? ""];
        const shared: Shared = { kind: kind === "level" ? kind : "save", name: key };
        return [row(kind === "save" ? `${label} (${name})` : label, shared, name, deleteButton(choice, key, label))];
      });
    const playing = (name: string) => [
      row("The game so far. Its link is a replay.", { kind: "game" }, `${name}.save`),
      row("Its level. The link starts the same level, job or career.", { kind: "start" }, `${name}.toml`),
    ];
    const groups: [string, HTMLElement[]][] = [
      ["This game", game.hasAGame ? playing(game.wasm.slotName()) : []],
      ["Your levels", stored("level")],
      ["Saved games", stored("save")],
      ["Replays", stored("replay")],
    ];
    const parts = groups.flatMap(([title, rows]) => (rows.length > 0 ? [make("h3", title), ...rows] : []));
    byId("file-list", HTMLElement).replaceChildren(...(parts.length > 0 ? parts : ["There are none yet."]));
  };
  onClick("show-files", () => {
    byId("link-row", HTMLElement).hidden = true;
    list();
    dialog.showModal();
  });
}
