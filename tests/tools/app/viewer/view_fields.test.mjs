// The fields that `lockstep view` lists and samples, without a browser.

import assert from "node:assert/strict";
import { test } from "node:test";

import { LOCKSTEP, POND, record, TOY } from "./lockstep.mjs";
import { buildOf, linesOf, trace, view } from "./view_client.mjs";

const CARS = "seconds = 20\nplayer = true";
const numberOf = (text) => ({ true: 1, false: 0 })[text] ?? Number(text);

/** Every number that the inspector lists must be sampled with the same value. */
async function assertSamplesMatch(page, tick, rows) {
  const numbers = rows.filter(({ kind }) => kind === "number");
  assert.ok(numbers.length > 0);
  for (const { path, run } of numbers) {
    const [[, value]] = await page.samples(path, tick, tick);
    assert.notEqual(value, null, path);
    assert.equal(Math.fround(value), Math.fround(numberOf(run)), path);
  }
}

test("every number of a car in the city, and of the rest of the state, is sampled", async (t) => {
  const town = "level = { grid = 3 }\nseconds = 3\ntraffic = { cars = 20, everywhere = true }";
  const page = await view(t, [record(t, town)], LOCKSTEP);
  const { id } = (await page.frame(100)).run.observation.entities.at(-1);
  await assertSamplesMatch(page, 100, (await page.details(100, id)).state);
  const { rows } = await page.listing(100, "");
  const inner = await page.listing(100, "observation");
  await assertSamplesMatch(page, 100, [...rows, ...inner.rows]);
});

test("a recording has its own rate, and an entity's details are listed and sampled", async (t) => {
  const build = buildOf({ rate: 20, roll: 0.5 });
  const page = await view(t, [record(t, CARS, [], TOY, build)], TOY, build);
  const { rate, last_tick: last, chart_reach: reach } = await page.outline();
  assert.deepEqual([rate, last, reach], [20, 400, 240]);
  assert.deepEqual((await page.frame(50)).run.poses,
    [{ id: 2, rotation: { x: 0, y: 0, z: 0.5, w: 0.866 }, height: 3 }]);
  const { state, speeds } = await page.details(50, 2);
  assert.deepEqual(speeds.ticks.slice(0, 3), [0, 1, 2]);
  const { path, run } = state.find(({ name }) => name === "values.rpm");
  assert.equal(Number(run), 5000);
  assert.deepEqual(await page.samples(path, 10, 14, 2),
    [[10, 1000, null], [12, 1200, null], [14, 1400, null]]);
});

test("a ghost is sampled at every tick with --base, and else at its keyframes", async (t) => {
  const file = record(t, CARS, [], TOY);
  const path = "ai.drivers[id=2].wanted";
  const based = await view(t, [file, "--base", `env TOY_BUILD='{"fault_at":200}' ${TOY}`]);
  const both = await based.samples(path, 198, 201);
  assert.deepEqual(both.map(([, run, ghost]) => run === ghost), [true, true, false, false]);

  const alone = await view(t, [file], TOY, buildOf({ fault_at: 200 }));
  await alone.outline();
  const known = (await alone.samples(path, 199, 650)).filter(([, , ghost]) => ghost !== null);
  assert.deepEqual(known.map(([tick]) => tick), [199, 300, 600]);
});

test("a game that does not resume exactly is sampled exactly", async (t) => {
  const file = record(t, "seconds = 20", ["--set", "fault.undeclared_state=true"], POND);
  const page = await view(t, [file], POND);
  await page.outline();
  for (const tick of [900, 333]) {
    await assertSamplesMatch(page, tick, (await page.details(tick, 2)).state);
  }
});

test("a record is listed under an entity only if it is that entity", async (t) => {
  const players = [{ id: 1, gold: 50 }];
  const units = [{ id: 1, pos: [3, 4], alive: true, "a.b": 2, turret: { id: 2, x: 3, y: 4 } }];
  const page = await view(t, [trace(t, [{ tick: 0, players, units }])], LOCKSTEP);
  const { state } = await page.details(0, 1);
  assert.deepEqual(state.map(({ group, name, kind }) => `${group} ${name} ${kind}`),
    ["a.b number", "alive number", "pos[0] number", "pos[1] number", "turret parts"]
      .map((each) => `units[id=1] ${each}`));
  await assertSamplesMatch(page, 0, state);
  await assertSamplesMatch(page, 0, (await page.listing(0, "players[id=1]")).rows);
});

test("a long list is listed in pages, and a part that holds a difference is marked", async (t) => {
  const files = [0, 1].map((last) => trace(t, [
    { tick: 0, gold: 5, tiles: linesOf(450, (index) => (index === 449 ? last : index)) }]));
  const page = await view(t, files, LOCKSTEP);
  const rowsOf = ({ rows }) => rows.map(({ name, run, differs }) => [name, run, differs]);
  assert.deepEqual(rowsOf(await page.listing(0, "")),
    [["gold", "5", false], ["tiles", "450 items", true]]);
  const third = await page.listing(0, "tiles", 400);
  assert.deepEqual([third.count, third.rows.length, rowsOf(third).at(-1)],
    [450, 50, ["[449]", "0", true]]);
  assert.deepEqual((await page.listing(0, "absent")).rows, []);
  assert.deepEqual(await page.samples("tiles[450]", 0, 0), [[0, null, null]]);
});
