// The browser plays the very same game as the terminal.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { bodyOf, native, newProfile, recording, ROOT, scratchFile, Tab } from "./support";

/** Has both play the moves, and compares the checksum after each move and the hash of the last. */
async function compare(tab: Tab, name: string, level: string, moves: string): Promise<string | undefined> {
  // The page plays a level's `moves` as it opens, and the trace ignores them.
  const file = scratchFile(`${name}.toml`, `moves = "${moves}"\n${level}`);
  const save = scratchFile(`${name}.save`);
  native(["trace", file, "--moves", moves, "--save", save]);
  await tab.page.setInputFiles("#file-picker", file);
  await tab.page.waitForFunction(() => (document.getElementById("file-picker") as HTMLInputElement).value === "");
  const [ours, theirs] = [bodyOf(await tab.download()), bodyOf(readFileSync(save, "utf8"))];
  assert.deepEqual([ours.moves, ours.pulses, ours.hash], [theirs.moves, theirs.pulses, theirs.hash], name);
  return ours.hash;
}

test("every recording gives the hashes that it gives natively", async (t) => {
  const tab = await Tab.open(await newProfile(t));
  const names = readdirSync(join(ROOT, "tests/recordings")).map((file) => file.replace(".txt", ""));
  assert.ok(names.length > 45);
  for (const name of names) {
    const { moves, lastHash } = recording(name);
    assert.equal(await compare(tab, name, native(["source", name]), moves.join(" ")), lastHash, name);
  }
});

test("a job of each tier is the same level, and its solution gives the same hashes", async (t) => {
  for (const tier of ["1", "2", "3", "4", "5", "6"]) {
    const seed = `1844674407370955160${tier}`;
    const tab = await Tab.open(await newProfile(t), `#job=${seed}&tier=${tier}`);
    const level = native(["generate", "--seed", seed, "--tier", tier]);
    await tab.sees(/Turn 0/);
    assert.equal(await tab.download("Its level"), level);
    const moves = native(["solve", "--unseen", "--budget", "100000", scratchFile("job.toml", level)]).trim();
    assert.match((await compare(tab, `job-${tier}`, level, moves)) ?? "", /^[0-9a-f]{16}$/);
  }
});
