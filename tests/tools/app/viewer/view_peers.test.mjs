// `lockstep view` on the files of several peers.

import assert from "node:assert/strict";
import { basename } from "node:path";
import { after, test } from "node:test";

import { launch } from "./chromium.mjs";
import { lockstep, LOCKSTEP, POND, record } from "./lockstep.mjs";
import { linesOf, openView, trace, untilTick, view } from "./view_client.mjs";

const browser = await launch();
after(() => browser.close());

/** From tick 20, its unit is `offset` away from where it should be. */
const peer = (t, name, first, last, offset = 0) => trace(t, linesOf(last - first + 1, (step) => {
  const tick = first + step;
  return { tick, units: [{ id: 1, x: tick, y: tick >= 20 ? offset : 0 }, { id: 2, x: 0, y: 9 }] };
}), name);
const placeIn = (moment) => moment?.observation.entities[0].position.z ?? null;

test("the command that diff --peers suggests overlays every peer", async (t) => {
  const files = [peer(t, "a.jsonl", 0, 40), peer(t, "b.jsonl", 5, 30),
    peer(t, "c.jsonl", 9, 50, 3)];
  const [, look] = lockstep("diff", "--peers", ...files).stdout.match(/look: +\S+ view (.*)/);
  const page = await view(t, look.split(" "), LOCKSTEP);
  const outline = await page.outline();
  const names = [outline.run, outline.ghost, ...outline.more_ghosts];
  assert.deepEqual(names.map((each) => basename(each)), ["c.jsonl", "a.jsonl", "b.jsonl"]);
  assert.deepEqual([outline.first_shown, outline.divergence.tick, outline.notes], [20, 20, []]);
  for (const [tick, places] of [[20, [3, 0, 0]], [35, [3, 0, null]], [45, [3, null, null]]]) {
    const { run, ghost, more_ghosts: more } = await page.frame(tick);
    assert.deepEqual([run, ghost, ...more].map(placeIn), places);
  }
  assert.deepEqual((await page.details(20)).changes.map(({ path }) => path), ["units[id=1].y"]);
});

test("two peers differ only in the ticks that they share", async (t) => {
  const [early, late] = [peer(t, "a.jsonl", 0, 40), peer(t, "b.jsonl", 5, 50)];
  const outlineOf = async (...words) => (await view(t, words, LOCKSTEP)).outline();
  assert.equal((await outlineOf(early, late)).divergence.tick, 0);
  assert.equal((await outlineOf("--peers", early, late)).divergence.tick, null);
  const { notes } = await outlineOf("--peers", early, peer(t, "c.jsonl", 41, 50));
  assert.match(notes[0], /share no tick/);
  assert.match(lockstep("view", "--peers", early).stderr, /two or more/);
});

test("recordings are overlaid too, and a difference in the last is found", async (t) => {
  const scenario = "level = { grid = 2 }\nseconds = 2\n[traffic]\ncars = 4\neverywhere = true\n";
  const files = [[], ["--seconds", "1"], ["--set", "drive.max_accel=0.5"]]
    .map((words) => record(t, scenario, words));
  const page = await view(t, files, LOCKSTEP);
  const found = JSON.parse(lockstep("diff", "--peers", ...files, "--json").stdout);
  assert.equal((await page.outline()).divergence.tick, found.first_divergence.tick);
  const { run, ghost, more_ghosts: [odd] } = await page.frame(60);
  assert.deepEqual(ghost.observation, run.observation);
  assert.notDeepEqual(odd.observation, run.observation);
});

test("a saved ring is read from its own first tick, and cannot be run", async (t) => {
  const ring = new URL("../../../fixtures/version-3/pond-ring.replay", import.meta.url).pathname;
  const page = await view(t, [ring], POND);
  const { first_tick: first, last_tick: last, notes } = await page.outline();
  assert.deepEqual([first, last, notes], [296, 315, []]);
  const [{ id }] = (await page.frame(300)).run.observation.entities;
  const { path, run } = (await page.details(300, id)).state
    .find((row) => row.path.startsWith("sim.") && row.path.endsWith(".x"));
  const [[, sampled]] = await page.samples(path, 300, 300);
  assert.equal(Math.fround(sampled), Math.fround(Number(run)));
  assert.match(lockstep("view", ring, "--base", "old").stderr, /is only read/);
});

test("each ghost has a colour of its own, in the legend and in the picture", async (t) => {
  const files = [peer(t, "a.jsonl", 0, 40, 3), peer(t, "b.jsonl", 0, 40),
    peer(t, "<b>c.jsonl", 0, 30), peer(t, "d.jsonl", 0, 40)];
  const page = await openView(t, browser, [...files, "--tick", "15"], LOCKSTEP);
  const rows = page.locator("#peers li");
  await rows.nth(3).waitFor();
  assert.match(await rows.nth(2).textContent(), /<b>c\.jsonl$/);
  const colours = await page.locator("#peers li > b:not(.solid)")
    .evaluateAll((swatches) => swatches.map(({ style }) => style.color));
  assert.equal(new Set(colours).size, 3);

  // The first ghost's white is also the picture's, so only the others are looked for.
  const drawnAt = async (tick) => {
    await page.locator("#tick").fill(String(tick));
    await page.keyboard.press("Enter");
    await untilTick(page, tick);
    return page.locator("#view").evaluate((canvas, wanted) => {
      const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
      return wanted.map((colour) => {
        const parts = colour.match(/\d+/g).map(Number);
        return data.some((_, at) =>
          at % 4 === 0 && parts.every((part, index) => Math.abs(data[at + index] - part) < 20));
      });
    }, colours.slice(1));
  };
  assert.deepEqual(await drawnAt(10), [false, false]);
  assert.deepEqual(await drawnAt(25), [true, true]);
  assert.deepEqual(await drawnAt(35), [false, true]);
  assert.match(await rows.nth(2).textContent(), /not at this tick/);
});
