// What `lockstep view` answers about traces, without a browser.

import assert from "node:assert/strict";
import { appendFileSync, existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { test } from "node:test";
import { gzipSync } from "node:zlib";

import { lockstep, LOCKSTEP, record, scratch } from "./lockstep.mjs";
import { linesOf, trace, view as viewWith } from "./view_client.mjs";

const view = (t, ...words) => viewWith(t, words, LOCKSTEP);
const walk = (length, change = () => ({})) => linesOf(length, (tick) =>
  ({ tick, rng: tick, units: [{ id: 0, x: tick / 4, y: 1, ...change(tick) }] }));
const pathsOf = (rows) => rows.map(({ path }) => path);

test("a trace is read at its own rate and ticks, plain, gzipped or recorded", async (t) => {
  const start = 3_999_990_000;
  const lineAt = (step) => ({ tick: start + 5 * step, units: [{ id: 7, x: step / 1e5, y: 0 }] });
  const plain = trace(t, [{ lockstep: 1, rate: 35 }, ...linesOf(100, lineAt)]);
  writeFileSync(`${plain}.gz`, gzipSync(readFileSync(plain)));
  const script = `touch ${plain}.ran; cat ${plain}`;
  const recorded = record(t, `[run]\nprogram = "sh"\nargs = ["-c", "${script}"]`);
  rmSync(`${plain}.ran`);
  for (const file of [plain, `${plain}.gz`, recorded]) {
    const page = await view(t, file);
    const { rate, first_tick: first, last_tick: last, first_shown: shown } = await page.outline();
    assert.deepEqual([rate, first, shown, last], [35, start, start, start + 495]);
    const { run, previous, next } = await page.frame(start + 52);
    assert.deepEqual([run.tick, previous, next], [start + 50, start + 50, start + 55]);
    assert.equal(run.observation.entities[0].position.x, 0.0001);
    assert.deepEqual(await page.samples("units[id=7].x", start + 1, start + 12),
      [[start + 5, 0.00001, null], [start + 10, 0.00002, null]]);
    assert.equal((await page.stop()).status, 0);
  }
  assert.ok(!existsSync(`${plain}.ran`), "the program was not run");
});

test("any tick of a trace that fills many blocks is found, with its neighbours", async (t) => {
  const page = await view(t, trace(t, linesOf(400, (step) =>
    ({ tick: 2 * step, step, padding: "x".repeat(20_000) }))));
  await page.outline();
  for (let step = 398; step > 0; step--) {
    const { run, previous, next } = await page.frame(2 * step);
    assert.deepEqual([previous, run.tick, next], [2 * step - 2, 2 * step, 2 * step + 2]);
  }
  assert.deepEqual(await page.samples("step", 0, 798), linesOf(400, (at) => [2 * at, at, null]));
});

test("the divergence and the fields are those of diff, under --ignore and --epsilon", async (t) => {
  const files = [trace(t, walk(50)), trace(t, walk(50, (tick) =>
    ({ y: tick < 10 ? 1 : 1.001, ...(tick >= 20 && { x: 99 }), ...(tick >= 30 && { hp: 1 }) })))];
  for (const [options, tick, paths] of [
    [[], 10, ["hp", "x", "y"]],
    [["--epsilon", "0.01"], 20, ["hp", "x"]],
    [["--epsilon", "0.01", "--ignore", "units[].x"], 30, ["hp"]],
  ]) {
    const found = JSON.parse(lockstep("diff", ...files, ...options, "--json").stdout);
    const page = await view(t, ...files, ...options);
    assert.deepEqual([(await page.outline()).divergence.tick, found.first_divergence.tick],
      [tick, tick]);
    assert.equal((await page.details(tick - 1)).change_count, 0);
    const { changes, differing, state } = await page.details(40, 0);
    const expected = paths.map((name) => `units[id=0].${name}`);
    assert.deepEqual([pathsOf(changes), differing], [expected, [0]]);
    assert.deepEqual(pathsOf(state.filter(({ differs }) => differs)).sort(), expected);
  }
});

test("a shorter trace diverges where it ends, unless it was cut", async (t) => {
  const [whole, short] = [trace(t, walk(20)), trace(t, walk(10))];
  assert.equal((await (await view(t, whole, short)).outline()).divergence.tick, 10);
  appendFileSync(short, '{"tick": 10, "un');
  const page = await view(t, whole, short);
  const { divergence, notes } = await page.outline();
  assert.deepEqual([divergence.tick, notes],
    [null, [`${short} is cut short in line 11, and is shown up to tick 9.`]]);
  assert.equal((await page.frame(10)).ghost, null);
});

test("a bad line is named, and the ticks before it are shown", async (t) => {
  const lines = walk(10);
  lines[6] = '{"tick":6,"x":nan}';
  const page = await view(t, trace(t, lines));
  assert.match((await page.outline()).notes[0], /run\.jsonl:7: .*nan.* shown up to tick 5/i);
  assert.equal((await page.frame(9)).run.tick, 5);
});

test("entities and events are named by the ids that the trace gives", async (t) => {
  const units = [{ id: 0, x: 1, y: 1 }, { id: "hero", kind: "knight", x: 5, y: 6 }];
  const events = [{ type: "hit", subject: "hero" }, { type: "hit", subject: 0 }, { type: "dawn" }];
  const page = await view(t, trace(t, [{ tick: 0, units, events }]));
  const { marks } = await page.outline();
  assert.deepEqual(marks.map(({ subject }) => subject), ["hero", "0", null]);
  assert.deepEqual(marks[0].event.position, { x: 5, z: 6 });
  assert.equal((await page.details(0, marks[0].event.subject)).name, "knight hero");
  assert.equal((await page.details(0, 0)).name, "units 0");
  assert.deepEqual((await page.details(0)).state, []);
});

test("an entity without a speed has it measured, and each has a trail", async (t) => {
  for (const [change, speed, isMeasured] of [[{}, 15, true], [{ speed: 2 }, 2, false]]) {
    const page = await view(t, trace(t, walk(50, () => change)));
    await page.outline();
    const { speeds } = await page.details(20, 0);
    assert.deepEqual([...new Set(speeds.values.map(Math.round))], [speed]);
    assert.deepEqual([speeds.is_measured, speeds.trail[1]], [isMeasured, { x: 0.75, z: 1 }]);
  }
});

test("what does not suit a trace is refused", (t) => {
  const file = trace(t, walk(5).slice(2));
  const own = record(t, "level = { grid = 2 }\nseconds = 1");
  for (const [words, message] of [
    [[file, "--set", "drive.time_gap=2"], /--set needs a game to run/],
    [[file, "--base", "old"], /--base needs a game to run/],
    [[file, own], /run\.jsonl is a trace, and .*run\.replay a recording/],
    [[own, file], /run\.jsonl is a trace, and .*run\.replay a recording/],
    [[file, scratch(t, "absent.replay")], /absent\.replay: .*[Nn]o such file/],
    [[own, "--epsilon", "1"], /are for traces/],
    [[file, "--tick", "1"], /from 2 to 4/],
    [[trace(t, ['{"tick":0,"x":}', { tick: 1 }])], /run\.jsonl:1: /],
    [[file, trace(t, ["Loading"])], /it has no tick/],
  ]) {
    const { status, stderr } = lockstep("view", ...words, "--no-open");
    assert.equal(status, 2);
    assert.match(stderr, message);
  }
});
