// Turns the player's pages of the manual into HTML, so that the page needs nothing else.

import { readFileSync } from "node:fs";
import { Marked } from "marked";

const PAGES = [
  "playing", "habits", "career", "inspector", "tools", "browser", "plain-play", "monsters", "levels", "scripts", "teaching",
];

function pageAsHtml(page: string): string {
  const marked = new Marked({
    renderer: {
      heading({ tokens, text, depth }) {
        const anchor = text.toLowerCase().replace(/[^\w -]/g, "").replaceAll(" ", "-");
        const id = depth === 1 ? `manual-${page}` : `manual-${page}-${anchor}`;
        return `<h${depth} id="${id}">${this.parser.parseInline(tokens)}</h${depth}>`;
      },
      // A link to a page that is left out becomes plain text.
      link({ href, tokens }) {
        const [file = "", anchor] = href.split("#");
        const [target, text] = [file.replace(/\.md$/, "") || page, this.parser.parseInline(tokens)];
        return PAGES.includes(target) ? `<a href="#manual-${target}${anchor ? `-${anchor}` : ""}">${text}</a>` : text;
      },
    },
  });
  return marked.parse(readFileSync(new URL(`../docs/${page}.md`, import.meta.url), "utf8"), { async: false });
}

export function manualAsHtml(): string {
  const pages = PAGES.map(pageAsHtml);
  const contents = pages.map((html, index) => `<a href="#manual-${PAGES[index]}">${/<h1[^>]*>(.*?)<\/h1>/.exec(html)?.[1]}</a>`);
  return `<p>${contents.join(" · ")}</p>${pages.join("")}`;
}
