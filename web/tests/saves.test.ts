// Saves: a reload, a closed tab, two tabs, full storage, and the way to the terminal and back.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { bodyOf, native, newProfile, ROOT, scratchFile, Tab } from "./support";

test("a job goes on after a reload and after a closed tab, with its history", async (t) => {
  const profile = await newProfile(t);
  const tab = await Tab.open(profile, "#job=4&tier=2");
  await tab.sees(/Turn 0/);
  await tab.press(".", ".", ".");
  await tab.page.reload();
  await tab.sees(/Continue: .*turn 3/);
  await tab.press("Enter", ".");
  await tab.page.close();

  const next = await Tab.open(profile);
  await next.press("Enter");
  await next.sees(/Turn 4/);
  await next.press("z", "y", "z", "z");
  await next.sees(/Turn 1\b/);
});

test("a save goes to the terminal, is played on there, and comes back", async (t) => {
  const tab = await Tab.open(await newProfile(t), "#lesson=first-steps");
  await tab.press("ArrowRight", ".");
  const save = scratchFile("carried.save", await tab.download());
  assert.match(native(["resume", save, "--plain"], "wait wait\n"), /Turn 2[^]*Turn 4/);
  await tab.openFiles(save);
  await tab.sees(/Turn 4/);
  assert.equal(await tab.download(), readFileSync(save, "utf8"));
  await tab.press("q");
  await tab.clickButton("Files");
  await tab.reads("#file-list", /turn 4[^]*turn 2/);
});

test("a save of every format opens with its whole history", async (t) => {
  const tab = await Tab.open(await newProfile(t));
  for (const name of readdirSync(join(ROOT, "saves/examples"))) {
    const path = join(ROOT, "saves/examples", name);
    const { moves, pulses, state } = bodyOf(readFileSync(path, "utf8"));
    await tab.openFiles(path);
    await tab.sees(new RegExp(`Turn ${state.turn}\\b|The board`));
    // A history that did not replay would be dropped, and the save would then have a `start`.
    await tab.page.waitForTimeout(1000);
    const opened = bodyOf(await tab.download());
    assert.deepEqual([opened.moves, opened.pulses, opened.start], [moves, pulses, null], name);
  }
});

test("a file that is no save is refused by its name, and the game goes on", async (t) => {
  const tab = await Tab.open(await newProfile(t), "#lesson=first-steps");
  await tab.openFiles(scratchFile("cut.save", (await tab.download()).slice(0, 500)));
  await tab.reads("#trouble", /cut\.save: it is damaged/);
  await tab.press(".");
  await tab.sees(/Turn 1/);
});

test("a second tab cannot take the first one's game until that is closed, and can play another", async (t) => {
  const profile = await newProfile(t);
  const first = await Tab.open(profile, "#lesson=first-steps");
  await first.press(".", ".");
  const second = await Tab.open(profile);
  await second.press("Enter");
  await second.sees(/another copy of the game/);
  await second.page.evaluate(() => (location.hash = "#lesson=first-steps"));
  await second.sees(/beside it/);
  await second.press("Escape", ".", "q");
  await first.press(".");
  await first.page.close();
  await second.page.reload();
  await second.sees(/Continue: .*turn 3/);
  await second.press("Enter");
  await second.sees(/Turn 3/);
  await second.clickButton("Files");
  await second.reads("#file-list", /turn 3[^]*turn 1/);
});

test("with no Web Locks, a tab still never writes over what another has saved", async (t) => {
  const profile = await newProfile(t);
  await profile.addInitScript("delete Navigator.prototype.locks");
  const first = await Tab.open(profile, "#lesson=first-steps");
  await first.press(".");
  const second = await Tab.open(profile);
  const isHeard = first.page.evaluate(() => new Promise((resolve) => addEventListener("storage", () => resolve(true))));
  await second.press("Enter", ".", ".", ".");
  await isHeard;
  await first.press(".");
  await first.sees(/another\s+tab/);
  await second.page.reload();
  await second.sees(/Continue: .*turn 4/);
});

test("with full storage the game says so, plays on, keeps its last save, and saves again when there is room", async (t) => {
  const tab = await Tab.open(await newProfile(t), "#lesson=first-steps");
  await tab.press(".");
  await tab.fillStorage();
  await tab.press(...Array<string>(9).fill("."));
  await tab.sees(/storage\s+is\s+full/);
  assert.equal(bodyOf(await tab.download()).state.turn, 10);
  assert.ok(bodyOf(await tab.download("night watch, turn")).state.turn < 10);

  await tab.openFiles(scratchFile("other.txt", "@..>"));
  await tab.sees(/Leave anyway/);
  await tab.press("Escape");
  await tab.page.evaluate(() => localStorage.removeItem("x0"));
  await tab.press(".");
  await tab.page.reload();
  await tab.sees(/Continue: .*turn 11/);
});

test("with storage turned off the game still plays", async (t) => {
  const profile = await newProfile(t);
  await profile.addInitScript("Object.defineProperty(window, 'localStorage', { get() { throw new DOMException('', 'SecurityError'); } })");
  const tab = await Tab.open(profile, "#lesson=first-steps");
  await tab.press(".");
  await tab.sees(/Turn 1[^]*turned\s+off/);
});

test("a save is deleted under Files unless it is being played, and no key reaches the game behind the list", async (t) => {
  const tab = await Tab.open(await newProfile(t), "#lesson=orc");
  tab.page.on("dialog", (question) => void question.accept());
  const deleteSave = (name: string) => tab.page.locator("#file-list p", { hasText: name }).getByText("Delete").click();
  await tab.press(".");
  await tab.page.evaluate(() => (location.hash = "#lesson=first-steps"));
  await tab.sees(/night watch.*Turn 0/);
  await tab.clickButton("Files");
  await deleteSave("orc.save");
  await tab.page.evaluate(() => (document.activeElement as HTMLElement).blur());
  await tab.press(".", ".");
  await deleteSave("first-steps.save");
  await tab.reads("#trouble", /being played/);
  await tab.sees(/Turn 0/);
  const saves = await tab.page.evaluate(() => Object.keys(localStorage).filter((key) => key.includes(".save")));
  assert.deepEqual(saves.sort(), ["lastknown:saves/first-steps.save", "lastknown:saves/first-steps.save.bak"]);
});
