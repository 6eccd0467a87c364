// The player's own levels: files, drops, the editor, the exercises and links.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { deflateSync } from "node:zlib";
import { bodyOf, newProfile, ROOT, scratchFile, Tab } from "./support";

const HALL = "##########\n#@......>#\n##########\n";
const linkTo = (kind: string, text: string) => `#${kind}=${deflateSync(text).toString("base64url")}`;

test("a level opens from a file as Notepad saves it, and each edit is played at once", async (t) => {
  const tab = await Tab.open(await newProfile(t));
  await tab.openFiles(scratchFile("hall.txt", Buffer.from(`\ufeff${HALL.replaceAll("\n", "\r\n")}`, "utf16le")));
  await tab.sees(/hall/);
  await tab.press("ArrowRight", "ArrowRight");
  await tab.clickButton("Editor");
  assert.equal((await tab.page.inputValue("#editor-text")).trim(), HALL.trim());

  await tab.press("ArrowDown", "End", "ArrowLeft", "ArrowLeft", "Backspace", "%");
  await tab.reads("#editor-messages", /^2:8: error: .*%/);
  assert.equal(await tab.page.textContent("#gutter mark"), "2\n");
  await tab.press("Control+Home");
  await tab.page.click("#editor-messages button");
  await tab.press("Delete", "~");
  await tab.sees(/reloaded,\s+with\s+your\s+2\s+moves/);
  await tab.sees(/@.*~~/);
  assert.equal(await tab.page.textContent("#editor-messages"), "");

  await tab.press("Backspace", ":");
  await tab.page.reload();
  await tab.sees(/Continue: hall/);
  assert.match(await tab.download("hall.txt"), /:>/);
});

test("a dropped level with an error opens in the editor, and a different one of the same name is kept beside it", async (t) => {
  const tab = await Tab.open(await newProfile(t));
  const drop = async (text: string) => {
    const dataTransfer = await tab.page.evaluateHandle((text) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([text], "mine.txt"));
      return transfer;
    }, text);
    await tab.page.dispatchEvent("#grid", "drop", { dataTransfer });
  };
  await drop("####\n#..>\n####\n");
  await tab.reads("#editor-messages", /error: .*@/);
  await drop(HALL);
  await tab.sees(/mine-2/);
  assert.equal(await tab.download("mine.txt"), "####\n#..>\n####\n");
});

test("two tabs that edit one level each keep their version", async (t) => {
  const profile = await newProfile(t);
  const tabs = [await Tab.open(profile), await Tab.open(profile)];
  for (const tab of tabs) await tab.clickButton("Editor");
  for (const [index, tab] of tabs.entries()) {
    await tab.page.keyboard.type(`# tab ${index}\n`);
    await tab.press("Escape");
    await tab.reads("#gutter", /\d/);
    await tabs[1]?.page.waitForTimeout(300);
  }
  const last = await Tab.open(profile);
  assert.match(await last.download("level.toml"), /^# tab 0/);
  assert.match(await last.download("level-2.toml"), /^# tab 1/);
});

test("several files open as a pack, whose levels have previews and lead on", async (t) => {
  const tab = await Tab.open(await newProfile(t));
  const manifest = scratchFile("pack.toml", 'name = "Week one"');
  await tab.openFiles(manifest, scratchFile("1-short.txt", "#@>#"), scratchFile("2-hall.txt", HALL.replace(">", ".")));
  await tab.sees(/Week one/);
  await tab.press("ArrowDown");
  await tab.sees(/warning/);
  await tab.press("ArrowUp", "Enter", "ArrowRight", "Enter");
  await tab.sees(/2-hall.*Turn 0|Turn 0.*2-hall/);
});

test("an exercise is failed, its case is shown, and the model answer passes", async (t) => {
  const tab = await Tab.open(await newProfile(t));
  await tab.clickButton("Editor");
  await tab.page.selectOption("#editor-sources", JSON.stringify({ kind: "exercise", name: "patrol" }));
  await tab.clickButton("Grade");
  await tab.reads("#editor-messages", /patrol: FAILED\. On turn 1 of map 1/);
  await tab.clickButton("See that turn");
  await tab.sees(/On turn 1 it should/);
  const starter = await tab.page.inputValue("#editor-text");
  const answer = readFileSync(join(ROOT, "tests/answers/patrol.rhai"), "utf8");
  await tab.page.fill("#editor-text", `${starter.split("// Write your routine")[0]}${answer}'''\n`);
  await tab.clickButton("Grade");
  await tab.reads("#editor-messages", /patrol: passed, on 150 of 150 maps/);
});

test("links to a level, a job and a replay open in another browser", async (t) => {
  const sender = await Tab.open(await newProfile(t), "#job=9&tier=1");
  await sender.sees(/Turn 0/);
  const [job, jobText] = [await sender.linkFragment("Its level"), await sender.download("Its level")];
  await sender.openFiles(scratchFile("hall.txt", HALL));
  await sender.sees(/hall/);
  await sender.press("ArrowRight", "ArrowRight");
  const [level, replay] = [await sender.linkFragment("Its level"), await sender.linkFragment("The game so far")];

  const open = async (fragment: string, pattern: RegExp) => {
    const tab = await Tab.open(await newProfile(t), fragment);
    await tab.sees(pattern);
    return tab;
  };
  assert.equal(await (await open(job, /Turn 0/)).download("Its level"), jobText);
  assert.equal(bodyOf(await (await open(level, /Turn 0/)).download()).level.trim(), HALL.trim());
  const watcher = await open(replay, /Replay/i);
  await watcher.press("End");
  await watcher.sees(/Turn 2/);
});

test("markup in a link's level stays text in the game, the editor, plain play and the list of files", async (t) => {
  const markup = "</script><img src=x onerror=document.title=1><b>bold</b>";
  const level = `name = "${markup}"\nbrief = "${markup}"\nmap = '''\n${HALL}'''\n# </textarea>${markup}\n`;
  const tab = await Tab.open(await newProfile(t), linkTo("level", level));
  const countElements = () => tab.page.locator("img, b, script").count();
  const before = await countElements();
  await tab.sees(/<b>bold<\/b>/);
  await tab.press(".");
  await tab.clickButton("Plain play");
  await tab.reads("#plain-log", /<b>bold<\/b>/);
  await tab.clickButton("Editor");
  await tab.page.fill("#editor-text", `"<b>bold</b>" = 1\n${level}`);
  await tab.reads("#editor-messages", /<b>bold<\/b>/);
  await tab.clickButton("Files");
  await tab.reads("#file-list", /<img src=x/);
  assert.deepEqual([await countElements(), before, await tab.page.title()], [3, 3, "Last Known"]);
});

test("a link that is too large, cut short or unknown is refused with its cause", async (t) => {
  const tab = await Tab.open(await newProfile(t));
  for (const [fragment, cause] of [
    [linkTo("level", ".".repeat(20_000_000)), /limit of 1 MiB/],
    [`#level=${"A".repeat(70_000)}`, /limit of 64000 characters/],
    [linkTo("level", HALL).slice(0, -3), /cut short/],
    ["#job=1&tier=9", /tier is from 1 to 6/],
    ["#job=-1", /is not a seed/],
    ["#lesson=nothing", /no lesson/],
    ["#what", /must have one of/],
  ] as const) {
    await tab.page.evaluate((fragment) => (location.hash = fragment), fragment);
    await tab.reads("#trouble", cause);
  }
  await tab.page.evaluate((fragment) => (location.hash = fragment), linkTo("replay", HALL));
  await tab.sees(/is no save/);
});

test("the most deeply nested scripts that load fit in the browser's stack", async (t) => {
  const tab = await Tab.open(await newProfile(t));
  await tab.clickButton("Editor");
  const level = (script: string) => `map = '#@..o.>#'\nlegend.o.routines = ["deep"]\nscripts.deep = '''\n${script}'''`;
  const loads = async (script: string) => {
    await tab.page.fill("#editor-text", level(script));
    await tab.press("Escape");
    return !/error/.test((await tab.page.textContent("#editor-messages")) ?? "");
  };
  for (const [open, close] of [["abs(", ")"], ["{", "}"], ["", " + 1"], ["`${", "}`"]] as const) {
    const deepest = async (script: (nest: string) => string) => {
      const nested = (depth: number) => script(`${open.repeat(depth)}f(1)${close.repeat(depth)}`);
      let depth = 0;
      for (let step = 128; step >= 1; step /= 2) if (await loads(nested(depth + step))) depth += step;
      assert.ok(depth > 5);
      return nested(depth);
    };
    const inner = await deepest((nest) => `fn f(n) { ${nest} }`);
    assert.ok(await loads(await deepest((nest) => `${inner} ${nest}`)));
    await tab.reads("#editor-messages", /more than 8 deep/);
    await tab.press(".", "z");
    assert.ok(await tab.page.isHidden("#trouble"));
  }
});

test("the editor comes back to the level that was changed last, even a broken one, and says when it leaves a game", async (t) => {
  const tab = await Tab.open(await newProfile(t), "#lesson=orc");
  await tab.press(".");
  await tab.clickButton("Editor");
  await tab.reads("#editor-messages", /Your other game is saved/);
  await tab.page.keyboard.type("sigth = 3\n");
  await tab.page.reload();
  await tab.sees(/Continue/);
  await tab.clickButton("Editor");
  await tab.reads("#editor-messages", /^1:1: error: .*sigth/);
});
