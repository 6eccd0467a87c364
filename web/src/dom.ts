// Finds and makes elements. Text only ever goes in as text, never as markup.

export function byId<T extends HTMLElement>(id: string, type: new () => T): T {
  const element = document.getElementById(id);
  if (!(element instanceof type)) throw new Error(`the page has no ${type.name} #${id}`);
  return element;
}

export function make<K extends keyof HTMLElementTagNameMap>(tag: K, ...children: (Node | string)[]) {
  const element = document.createElement(tag);
  element.append(...children);
  return element;
}

export function button(label: string, onClick: () => void): HTMLButtonElement {
  const element = make("button", label);
  element.addEventListener("click", onClick);
  return element;
}

export function onClick(id: string, listener: () => void): void {
  byId(id, HTMLButtonElement).addEventListener("click", listener);
}

/** A group of options for a `select`, or none if it would be empty. Each value is stored as JSON. */
export function optionGroup(label: string, options: [label: string, value: unknown][]): HTMLOptGroupElement[] {
  const group = make("optgroup", ...options.map(([text, value]) => new Option(text, JSON.stringify(value))));
  group.label = label;
  return options.length > 0 ? [group] : [];
}

/** Shows a message above the game, or with `null` removes it. */
export function showTrouble(text: string | null): void {
  byId("trouble", HTMLElement).hidden = text === null;
  byId("trouble-text", HTMLElement).textContent = text;
}

/** Gives the keyboard to the full screen or to plain play, whichever is shown. */
export function focusTheGame(): void {
  byId(byId("plain", HTMLElement).hidden ? "grid" : "plain-line", HTMLElement).focus();
}
