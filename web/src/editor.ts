// The level editor: a text area with line numbers, the level's errors, and the grader's report.

import { WebGame } from "lastknown-wasm";
import { button, byId, focusTheGame, make, onClick, optionGroup } from "./dom";
import type { Game } from "./game";
import type { EditorSource, EditorView } from "./protocol";

/** An edit is played once typing has paused for this long. */
const PAUSE_MS = 250;

export class Editor {
  private readonly section = byId("editor", HTMLElement);
  private readonly text = byId("editor-text", HTMLTextAreaElement);
  private readonly gutter = byId("gutter", HTMLElement);
  private readonly sources = byId("editor-sources", HTMLSelectElement);
  private view: EditorView | undefined;
  private timer: number | undefined;

  constructor(private readonly game: Game) {
    game.listen((output) => output.editor && this.show(output.editor));
    onClick("show-editor", () => (this.view ? this.close() : this.open({ kind: "latest" })));
    onClick("grade", () => game.send({ type: "grade" }));
    onClick("failed-case", () => {
      game.send({ type: "playFailedCase" });
      focusTheGame();
    });
    this.sources.addEventListener("change", () => this.open(JSON.parse(this.sources.value) as EditorSource));
    this.text.addEventListener("input", () => {
      clearTimeout(this.timer);
      this.timer = window.setTimeout(() => this.sendTheEdit(), PAUSE_MS);
      this.numberLines([]);
    });
    this.text.addEventListener("blur", () => this.sendTheEdit());
    this.text.addEventListener("keydown", (event) => event.key === "Escape" && focusTheGame());
    this.text.addEventListener("scroll", () => (this.gutter.scrollTop = this.text.scrollTop));
    addEventListener("pagehide", () => this.sendTheEdit());
    document.addEventListener("visibilitychange", () => this.sendTheEdit());
  }

  /** The stored key of the level that is being edited. */
  get key(): string | undefined {
    return this.view?.key;
  }

  get isUnsaved(): boolean {
    return Boolean(this.view?.unsaved);
  }

  /** Sends an edit that is still waiting for typing to pause. */
  sendTheEdit(): void {
    if (this.timer === undefined) return;
    clearTimeout(this.timer);
    this.timer = undefined;
    this.game.send({ type: "edit", text: this.text.value.toWellFormed() });
  }

  open(source: EditorSource): void {
    this.sendTheEdit();
    this.game.send({ type: "openEditor", source });
  }

  close(): void {
    this.sendTheEdit();
    this.game.send({ type: "closeEditor" });
    this.setView(undefined);
    focusTheGame();
  }

  private setView(view: EditorView | undefined): void {
    this.view = view;
    this.section.hidden = !view;
    byId("show-editor", HTMLElement).ariaPressed = String(Boolean(view));
  }

  private show(view: EditorView): void {
    if (view.key !== this.view?.key || view.text !== null) this.listSources(view.key);
    this.setView(view);
    if (view.text !== null) {
      this.text.value = view.text;
      this.goTo(1, 1);
    }
    const note = (text: string, className: string) => Object.assign(make("p", text), { className });
    const messages = view.messages.map(({ position, text }) =>
      Object.assign(button(text, () => position && this.goTo(...position)), { className: "bad" }),
    );
    byId("editor-messages", HTMLElement).replaceChildren(
      ...(view.unsaved ? [note(view.unsaved, "bad")] : []),
      ...(view.hasLeftAGame ? [note("You are now playing this level. Your other game is saved, and is in the menu.", "")] : []),
      ...(view.isGrading ? [note("Grading…", "")] : []),
      ...(view.verdict ? [note(view.verdict.report, view.verdict.passed ? "good" : "")] : []),
      ...messages,
    );
    byId("grade", HTMLElement).hidden = !view.isAnExercise;
    byId("failed-case", HTMLElement).hidden = !view.verdict?.failedCase;
    this.numberLines(view.messages.flatMap(({ position }) => (position ? [position[0]] : [])));
  }

  private listSources(key: string): void {
    const levels = this.game.games().filter((it) => it.choice.kind === "level");
    const exercises = JSON.parse(WebGame.exercises()) as [name: string, title: string][];
    this.sources.replaceChildren(
      ...optionGroup("Your levels", levels.map((it) => [it.label, it.choice])),
      ...optionGroup("Start", [["A new level", { kind: "new" }], ["A copy of the level being played", { kind: "copy" }]]),
      ...optionGroup("Exercises", exercises.map(([name, title]) => [`${name}: ${title}`, { kind: "exercise", name }])),
    );
    this.sources.value = JSON.stringify({ kind: "level", name: key });
  }

  private numberLines(marked: number[]): void {
    const numbers = (from: number, to: number) => Array.from({ length: to - from }, (_, it) => `${from + it}\n`).join("");
    const end = this.text.value.split("\n").length + 1;
    const parts: (Node | string)[] = [];
    let next = 1;
    for (const line of [...new Set(marked)].filter((line) => line < end).sort((a, b) => a - b)) {
      parts.push(numbers(next, line), make("mark", numbers(line, line + 1)));
      next = line + 1;
    }
    this.gutter.replaceChildren(...parts, numbers(next, end));
    this.gutter.scrollTop = this.text.scrollTop;
  }

  private goTo(line: number, column: number): void {
    const lines = this.text.value.split("\n");
    const before = [...lines.slice(0, line - 1), [...(lines[line - 1] ?? "")].slice(0, column - 1).join("")].join("\n");
    this.text.focus();
    this.text.setSelectionRange(before.length, before.length);
    this.text.scrollTop = ((line - 1) / lines.length) * this.text.scrollHeight - this.text.clientHeight / 2;
  }
}
