// Random input, from a fixed seed. The game must never stop on a fault, and every save must open afterwards.

import assert from "node:assert/strict";
import { test } from "node:test";
import { deflateSync } from "node:zlib";
import { native, newProfile, scratchFile, Tab } from "./support";

const ACTIONS = Number(process.env.MONKEY_ACTIONS ?? 600);
const KEYS = [..."hjklyubn.,WrpxzawvmMDVRSdcst!$*<>oEG[]?yyyq", "Tab", "Escape", "Space", "End", "Enter", "Enter", "Enter"];

test("random keys, clicks, sizes, links and reloads break nothing", async (t) => {
  let state = 1;
  const below = (bound: number) => (state = (state * 48271) % 2147483647) % bound;
  const pick = <T>(choices: T[]) => choices[below(choices.length)] as T;
  const changedLevel = () => {
    const bytes = Buffer.from(native(["source", pick(["orc", "first-trade", "ghost-ambusher"])]));
    bytes[below(bytes.length)] = 32 + below(95);
    return `#level=${deflateSync(bytes).toString("base64url")}`;
  };
  const tab = await Tab.open(await newProfile(t));
  const { page } = tab;
  for (let action = 0; action < ACTIONS; action++) {
    const roll = below(100);
    if (roll < 86) await tab.press(pick(KEYS));
    else if (roll < 93) await page.mouse.click(below(300), 60 + below(300));
    else if (roll < 95) await page.setViewportSize({ width: 320 + below(1400), height: 400 + below(600) });
    else if (roll < 99) await page.evaluate((it) => (location.hash = it), pick([changedLevel(), changedLevel(), "#career=3", "#job=2&tier=1"]));
    else await page.reload().then(() => tab.sees(/\S/));
    assert.doesNotMatch((await page.textContent("#trouble")) ?? "", /fault/, `after action ${action}`);
  }

  await page.setViewportSize({ width: 1280, height: 720 });
  await page.reload();
  await tab.sees(/Last Known/);
  await tab.clickButton("Files");
  const rows = await page.locator("#file-list span", { hasText: ".save" }).allTextContents();
  await tab.press("Escape");
  assert.ok(rows.length > 1);
  for (const row of rows) {
    // A browser may drop downloads that come in a burst.
    await page.waitForTimeout(250);
    const file = scratchFile("monkey.save", await tab.download(row));
    let answer: string;
    try {
      answer = native(["trace", "--resume", file]);
    } catch (error) {
      answer = String(error);
    }
    // A career that is between jobs opens, but has no turn to trace.
    assert.match(answer, /"hash"|this career is between jobs/);
  }
});
