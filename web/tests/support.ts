// Finds the browsers, the page and the native program, and wraps a tab as a player uses it.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, type TestContext } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";
import { type BrowserContext, type BrowserContextOptions, chromium, type Page } from "playwright-core";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
export const PAGE = pathToFileURL(join(ROOT, "target/web/lastknown.html")).href;
const NATIVE = process.env.LASTKNOWN ?? join(ROOT, "target/debug/lastknown");
const PATIENCE_MS = Number(process.env.PATIENCE_MS ?? 60_000);
const KEY_OF_MOVE: Partial<Record<string, string>> = {
  n: "ArrowUp", e: "ArrowRight", s: "ArrowDown", w: "ArrowLeft", ne: "u", se: "n", sw: "b", nw: "y", wait: ".",
};

const scratch = mkdtempSync(join(tmpdir(), "lastknown-web-"));
after(() => rmSync(scratch, { recursive: true }));

export function scratchFile(name: string, contents: string | Buffer = ""): string {
  writeFileSync(join(scratch, name), contents);
  return join(scratch, name);
}

export function native(args: string[], input = ""): string {
  return execFileSync(NATIVE, ["--saves", join(scratch, "saves"), ...args], { input, encoding: "utf8", stdio: "pipe" });
}

/** The program that a variable names, or else the first of these that is on the path. */
export function findBrowser(variable: string, names: string[]): string {
  const search = names.map((name) => `command -v ${name}`).join(" || ");
  return process.env[variable] ?? execFileSync("sh", ["-c", search], { encoding: "utf8" }).trim();
}

export function recording(lesson: string): { moves: string[]; lastHash: string } {
  const lines = readFileSync(join(ROOT, `tests/recordings/${lesson}.txt`), "utf8").trim().split("\n");
  return { moves: lines.map((line) => line.split(" ")[0] ?? ""), lastHash: lines.at(-1)?.split(" ")[1] ?? "" };
}

export function keysOf(moves: string[]): string[] {
  return moves.map((move) => KEY_OF_MOVE[move] ?? assert.fail(`${move} has no single key`));
}

export interface SaveBody {
  level: string;
  moves: string;
  pulses: string;
  hash?: string;
  start: unknown;
  state: { turn: number };
}

export function bodyOf(save: string): SaveBody {
  return (JSON.parse(save) as { body: SaveBody }).body;
}

/** Waits until the text matches, and returns it. */
export async function until(read: () => Promise<string | null>, pattern: RegExp): Promise<string> {
  for (const began = Date.now(); ; await new Promise((resolve) => setTimeout(resolve, 20))) {
    const text = (await read()) ?? "";
    if (pattern.test(text)) return text;
    if (Date.now() - began > PATIENCE_MS) assert.fail(`${String(pattern)} never appeared in:\n${text}`);
  }
}

let launched: ReturnType<typeof chromium.launch> | undefined;
after(async () => (await launched)?.close());

/** A browser profile with empty storage. The test fails if a page throws, breaks its policy, or fetches anything. */
export async function newProfile(t: TestContext, options: BrowserContextOptions = {}): Promise<BrowserContext> {
  launched ??= chromium.launch({ executablePath: findBrowser("CHROMIUM", ["chromium", "chromium-browser", "google-chrome"]) });
  const profile = await (await launched).newContext({ viewport: { width: 1280, height: 720 }, colorScheme: "dark", ...options });
  const faults: string[] = [];
  profile.on("weberror", (error) => faults.push(error.error().message));
  profile.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  profile.on("request", (request) => request.isNavigationRequest() || /^(blob|data):/.test(request.url()) || faults.push(request.url()));
  t.after(async () => {
    await profile.close();
    assert.deepEqual(faults, []);
  });
  return profile;
}

export class Tab {
  private constructor(readonly page: Page) {}

  static async open(profile: BrowserContext, fragment = "", address = PAGE): Promise<Tab> {
    const tab = new Tab(await profile.newPage());
    await tab.page.goto(address + fragment);
    await tab.sees(/\S/);
    return tab;
  }

  screen(): Promise<string | null> {
    return this.page.textContent("#grid");
  }

  sees(pattern: RegExp): Promise<string> {
    return until(() => this.screen(), pattern);
  }

  reads(selector: string, pattern: RegExp): Promise<string> {
    return until(() => this.page.textContent(selector), pattern);
  }

  async press(...keys: string[]): Promise<void> {
    for (const key of keys) await this.page.keyboard.press(key);
  }

  async clickButton(name: string): Promise<void> {
    await this.page.getByRole("button", { name, exact: true }).first().click();
  }

  /** The middle of the cell that is this many columns to the right of where `text` begins. */
  async pointAt(text: string, columnsRight = 0): Promise<[number, number]> {
    const lines = ((await this.screen()) ?? "").split("\n");
    const y = lines.findIndex((line) => line.includes(text));
    const box = await this.page.locator("#grid").boundingBox();
    assert.ok(box && y >= 0, `${text} is not on the screen`);
    const sharpness = await this.page.evaluate(() => devicePixelRatio);
    const width = Math.floor((box.width * sharpness) / (lines[y]?.length ?? 1)) / sharpness;
    return [box.x + ((lines[y]?.indexOf(text) ?? 0) + columnsRight + 0.5) * width, box.y + (2 * y + 1) * width];
  }

  async openFiles(...paths: string[]): Promise<void> {
    const [chooser] = await Promise.all([this.page.waitForEvent("filechooser"), this.clickButton("Open")]);
    await chooser.setFiles(paths);
  }

  private async inFiles<T>(row: string, action: string, result: () => Promise<T>): Promise<T> {
    await this.clickButton("Files");
    await this.page.locator("#file-list p", { hasText: row }).first().getByText(action, { exact: true }).click();
    const value = await result();
    await this.press("Escape");
    await this.page.waitForFunction(() => document.activeElement?.closest("main"));
    return value;
  }

  download(row = "The game so far"): Promise<string> {
    const download = this.page.waitForEvent("download");
    return this.inFiles(row, "Download", async () => readFileSync(await (await download).path(), "utf8"));
  }

  /** A page on a disk gives only the fragment. */
  linkFragment(row: string): Promise<string> {
    return this.inFiles(row, "Link", () => this.page.inputValue("#link"));
  }

  /** Fills `localStorage` to its last character. */
  async fillStorage(): Promise<void> {
    await this.page.evaluate(() => {
      for (let [size, number] = [1 << 22, 0]; size > 0; number++) {
        try {
          localStorage.setItem(`x${number}`, "x".repeat(size));
        } catch {
          size >>= 1;
        }
      }
    });
  }
}
