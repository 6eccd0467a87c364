// Playing with keys, a mouse and a finger.

import assert from "node:assert/strict";
import { test } from "node:test";
import { bodyOf, keysOf, newProfile, recording, scratchFile, Tab } from "./support";

test("a lesson is won with keys, and its win is kept", async (t) => {
  const tab = await Tab.open(await newProfile(t));
  await tab.sees(/Begin: /);
  await tab.press("Enter");
  await tab.sees(/Turn 0/);
  await tab.press(...keysOf(recording("first-steps").moves));
  assert.equal(bodyOf(await tab.download()).hash, recording("first-steps").lastHash);
  await tab.page.reload();
  await tab.sees(/✓ *\d+/);
});

test("a habit is traded, and the inspector is toggled", async (t) => {
  const tab = await Tab.open(await newProfile(t), "#lesson=first-trade");
  const { moves } = recording("first-trade");
  await tab.sees(/Turn 0/);
  await tab.press(...keysOf(moves.slice(0, moves.findIndex((move) => move.startsWith("trade")))), "Enter");
  await tab.sees(/\+ *(covet|relight)/);
  await tab.press("Enter");
  assert.match(bodyOf(await tab.download()).moves, /trade:\d+,\d+:\w+:rouse$/);
  await tab.sees(/chase/);
  await tab.press("Tab");
  assert.doesNotMatch((await tab.screen()) ?? "", /chase/);
  await tab.press("Tab");
  await tab.sees(/chase/);
});

for (const [device, options] of [
  ["mouse", {}],
  ["finger on a phone", { viewport: { width: 390, height: 664 }, deviceScaleFactor: 3, hasTouch: true, isMobile: true }],
] as const) {
  test(`a ${device} chooses from the menu, and travels to the tile that it lands on`, async (t) => {
    const tab = await Tab.open(await newProfile(t, options));
    const hit = (at: [number, number]) => (device === "mouse" ? tab.page.mouse.click(...at) : tab.page.touchscreen.tap(...at));
    await hit(await tab.pointAt("Begin: "));
    await tab.sees(/Turn 0/);
    await tab.openFiles(scratchFile("hall.txt", "############\n#@........>#\n############\n"));
    await tab.sees(/hall/);
    await hit(await tab.pointAt("#@", 1 + 2 * 4));
    await tab.sees(/Turn 4/);
    if (device !== "mouse") {
      await tab.page.getByRole("button", { name: "West", exact: true }).tap();
      await tab.page.getByLabel("Any other key").fill(".");
    }
    assert.equal(bodyOf(await tab.download()).moves, device === "mouse" ? "e e e e" : "e e e e w wait");
  });
}

test("no seam shows between the cells of a wall, at any sharpness", async (t) => {
  for (const deviceScaleFactor of [1, 1.25, 2]) {
    const tab = await Tab.open(await newProfile(t, { deviceScaleFactor, viewport: { width: 1237, height: 701 } }));
    await tab.openFiles(scratchFile("wall.txt", "######\n#@..>#\n######\n"));
    await tab.sees(/Turn 0/);
    const [[left, middle], [right]] = [await tab.pointAt("############"), await tab.pointAt("############", 11)];
    const colours = await tab.page.evaluate(([left = 0, right = 0, middle = 0]) => {
      const canvas = document.querySelector("canvas") as HTMLCanvasElement;
      const cellWidth = ((right - left) / 11) * devicePixelRatio;
      const top = Math.round((middle - canvas.getBoundingClientRect().top) * devicePixelRatio - cellWidth);
      const row = canvas.getContext("2d")?.getImageData(left * devicePixelRatio, top, 11 * cellWidth, 1);
      return new Set(new Uint32Array(row?.data.buffer ?? new ArrayBuffer(0))).size;
    }, [left, right, middle]);
    assert.equal(colours, 1, `at ${deviceScaleFactor}`);
  }
});

test("plain play is reached and played by the keyboard alone, and goes on with the same game", async (t) => {
  const tab = await Tab.open(await newProfile(t), "#lesson=first-steps");
  await tab.press("ArrowRight", "F2", "Enter");
  await tab.reads("#plain-log", /Turn 1/);
  await tab.page.keyboard.type("wait wait\n");
  await tab.reads("#plain-log", /Turn 3/);
  await tab.page.reload();
  await tab.page.waitForFunction(() => document.activeElement?.id === "plain-games");
  await tab.press("Tab", "Enter");
  await tab.reads("#plain-log", /Turn 3/);
  await tab.clickButton("Plain play");
  await tab.sees(/Turn 3/);
});

test("a hint and the way out of a death come from a worker", async (t) => {
  const tab = await Tab.open(await newProfile(t), "#lesson=terminator");
  await tab.press("a");
  await tab.sees(/Hint: /);
  await tab.openFiles(scratchFile("doom.txt", "#########\n#>..@..T#\n#########\n"));
  await tab.sees(/doom/);
  await tab.press(...Array<string>(12).fill("."), "w");
  await tab.sees(/finds a way to win/);
});

test("no key waits for a job to be made, and Esc ends its worker", async (t) => {
  const tab = await Tab.open(await newProfile(t));
  // This worker never answers, as if the job took for ever.
  await tab.page.evaluate("Worker.prototype.postMessage = () => {}; location.hash = '#job=1&tier=6'");
  await tab.sees(/Making a job/);
  const worker = tab.page.workers()[0] ?? (await tab.page.waitForEvent("worker"));
  await Promise.all([new Promise((resolve) => worker.once("close", resolve)), tab.press("Escape")]);
  await tab.sees(/Begin: /);
});

test("a preview that is too slow for a key is finished by a worker", async (t) => {
  const map = ["@.......g.>", ...Array<string>(8).fill("..........."), "....o......"].join("\n");
  const busy = "let n = 0; for i in 0..60000 { n += 1; } pass('counts')".replaceAll("'", '"');
  const level = `map = '''\n${map}\n'''\nplayer.items = ["stone"]\nscripts.busy = '${busy}'
    legend.o = { routines = ["busy"] }\nlegend.g = { patrol = [], facing = "e" }`;
  const tab = await Tab.open(await newProfile(t));
  await tab.openFiles(scratchFile("busy.toml", level));
  await tab.sees(/Turn 0/);
  const worker = tab.page.waitForEvent("worker");
  await tab.press("t", "ArrowLeft", "ArrowLeft");
  await worker;
  await tab.sees(/guard would/);
});

test("a career's board is made, and its first job is taken", async (t) => {
  const tab = await Tab.open(await newProfile(t), "#career=5");
  await tab.sees(/Watcher/);
  await tab.press("Enter");
  await tab.sees(/first job/i);
  await tab.press("Enter");
  await tab.sees(/Turn 0/);
  assert.equal(await tab.linkFragment("Its level"), "#career=5");
});
