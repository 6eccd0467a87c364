// Puts the game, its scripts, its style and the manual into one HTML file. `scripts/build-web` runs it.

import { createHash } from "node:crypto";
import { readFileSync, writeFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { buildSync } from "esbuild";
import { manualAsHtml } from "./manual";

const OUTPUT = "../target/web/lastknown.html";
const MOST_BYTES = 3_000_000;

function bundled(entry: string): string {
  // The bindings name `import.meta` only to fetch the game, which this page never does.
  const define = { "import.meta.url": "''" };
  const { outputFiles } = buildSync({ entryPoints: [entry], bundle: true, minify: true, write: false, define });
  return outputFiles.map((file) => file.text).join("");
}

const script = bundled("src/main.ts");
const hash = createHash("sha256").update(script).digest("base64");
const parts: Partial<Record<string, string>> = {
  // The browser itself sees to it that the page fetches nothing, and runs no script but its own.
  policy:
    `default-src 'none'; script-src 'sha256-${hash}' 'wasm-unsafe-eval'; worker-src blob:; ` +
    "style-src 'unsafe-inline'; img-src data:; base-uri 'none'; form-action 'none'",
  script,
  worker: bundled("src/worker.ts"),
  style: bundled("src/style.css"),
  manual: manualAsHtml(),
  wasm: gzipSync(readFileSync("../target/web/bindings/lastknown_bg.wasm"), { level: 9 }).toString("base64"),
};
const page = readFileSync("page.html", "utf8").replace(/\{\{(\w+)\}\}/g, (whole, name: string) => parts[name] ?? whole);
const bytes = Buffer.byteLength(page);
if (bytes > MOST_BYTES) throw new Error(`the page has ${bytes} bytes, which is over the limit of ${MOST_BYTES}`);
writeFileSync(OUTPUT, page);
console.log(`target/web/lastknown.html has ${bytes} bytes`);
