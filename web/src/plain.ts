// Plain play: a list of games to choose from, a log that a screen reader speaks, and a field for moves.

import { byId, focusTheGame, make, onClick, optionGroup } from "./dom";
import type { Game } from "./game";
import type { GameChoice } from "./protocol";

const GROUPS: [string, GameChoice["kind"][]][] = [
  ["Saved games", ["save"]],
  ["Lessons", ["lesson"]],
  ["Generated", ["career", "dailyCareer", "job"]],
  ["Your levels", ["level"]],
];
const REMEMBERED = "lastknown-plain-play";
const MOST_ENTRIES = 500;

/** Reads the player's choice of plain play, or stores it. Storage that is full or turned off only forgets it. */
function remembered(isPlain?: boolean): boolean {
  try {
    if (isPlain !== undefined) localStorage.setItem(REMEMBERED, String(isPlain));
    return localStorage.getItem(REMEMBERED) === "true";
  } catch {
    return false;
  }
}

/** Returns whether the player last chose plain play. */
export function setUpPlainPlay(game: Game): boolean {
  const [section, log] = [byId("plain", HTMLElement), byId("plain-log", HTMLElement)];
  const [games, line] = [byId("plain-games", HTMLSelectElement), byId("plain-line", HTMLInputElement)];
  const print = (text: string) => {
    log.append(make("p", text.trimEnd()));
    if (log.childElementCount > MOST_ENTRIES) log.firstChild?.remove();
    log.scrollTop = log.scrollHeight;
  };
  const listGames = () => {
    const [all, chosen] = [game.games(), games.value];
    const options = (kinds: GameChoice["kind"][]) =>
      all.filter((it) => kinds.includes(it.choice.kind)).map((it): [string, GameChoice] => [it.label, it.choice]);
    games.replaceChildren(...GROUPS.flatMap(([label, kinds]) => optionGroup(label, options(kinds))));
    games.selectedIndex = Math.max(0, [...games.options].findIndex((it) => it.value === chosen));
  };

  game.listen(({ isPlain, text, hasAGame }) => {
    if (section.hidden === isPlain) {
      section.hidden = !isPlain;
      byId("screen", HTMLElement).hidden = byId("keypad", HTMLElement).hidden = isPlain;
      byId("use-plain", HTMLElement).ariaPressed = String(isPlain);
      if (isPlain) listGames();
      if (isPlain && !hasAGame) games.focus();
      else focusTheGame();
    }
    if (text) print(text);
  });
  games.addEventListener("focus", listGames);
  onClick("use-plain", () => {
    const isPlain = Boolean(section.hidden);
    remembered(isPlain);
    game.send({ type: "usePlainPlay", isPlain });
  });
  byId("plain-choice", HTMLFormElement).addEventListener("submit", (event) => {
    event.preventDefault();
    game.send({ type: "open", choice: JSON.parse(games.value) as GameChoice });
    line.focus();
  });
  byId("plain-form", HTMLFormElement).addEventListener("submit", (event) => {
    event.preventDefault();
    print(`> ${line.value}`);
    game.send({ type: "line", text: line.value.toWellFormed() });
    line.value = "";
  });
  return remembered();
}
