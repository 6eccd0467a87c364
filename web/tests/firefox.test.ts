// The main path in Firefox, with the page served over HTTP as a static host would serve it.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { test } from "node:test";
import { type ElementHandle, type KeyInput, launch } from "puppeteer-core";
import { findBrowser, keysOf, PAGE, recording, scratchFile, until } from "./support";

test("Firefox wins a lesson, toggles the inspector, resumes a job after a reload, and edits a level", async (t) => {
  const server = createServer((_, response) => response.setHeader("Content-Type", "text/html").end(readFileSync(new URL(PAGE))));
  await new Promise<void>((resolve) => server.listen(0, "127.0.0.1", resolve));
  t.after(() => server.close().closeAllConnections());
  const browser = await launch({ browser: "firefox", executablePath: findBrowser("FIREFOX", ["firefox-esr", "firefox"]) });
  t.after(() => browser.close());
  const page = await browser.newPage();
  await page.setViewport({ width: 1280, height: 720 });
  const sees = (pattern: RegExp) => until(() => page.$eval("#grid", (grid) => grid.textContent), pattern);
  const press = async (...keys: string[]) => {
    for (const key of keys) await page.keyboard.press(key as KeyInput);
  };

  for (const address of [`http://127.0.0.1:${(server.address() as AddressInfo).port}/`, PAGE]) {
    await page.goto(address);
    await sees(/Begin: /);
    await press("Enter");
    await sees(/chase/);
    await press("Tab");
    assert.doesNotMatch(await sees(/Turn 0/), /chase/);
    await press("Tab", ...keysOf(recording("first-steps").moves), "q");
    await sees(/✓ *\d+/);

    await page.evaluate(() => (location.hash = "#job=4&tier=2"));
    await sees(/Turn 0/);
    await press(".", ".", ".");
    await page.reload();
    await sees(/Continue: .*turn 3/);
    await press("Enter", ".");
    await sees(/Turn 4/);

    const picker = (await page.$("#file-picker")) as ElementHandle<HTMLInputElement>;
    await picker.uploadFile(scratchFile("hall.txt", "#@....>#"));
    await sees(/hall/);
    await press("ArrowRight");
    await page.click("#show-editor");
    await page.keyboard.type("#~");
    await sees(/reloaded,\s+with\s+your\s+1\s+move/);
  }
});
