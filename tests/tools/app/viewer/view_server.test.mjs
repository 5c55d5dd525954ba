// What `lockstep view` answers, without a browser.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, statSync, truncateSync, writeFileSync } from "node:fs";
import { test } from "node:test";
import { fileURLToPath } from "node:url";

import { lockstep, POND, record, scratch, serve, socketOf, TOY } from "./lockstep.mjs";
import { buildOf, view } from "./view_client.mjs";

const CARS = "seconds = 20\nplayer = true";

/** Seeks both ways, and expects what `inspect` finds by running from tick 0. */
async function assertSeeksExactly(page, file, program, field) {
  for (const tick of [1111, 77, 700, 699, 1200, 0, 301]) {
    const { group, name, run } = (await page.details(tick, 2)).state.find(field);
    const state = execFileSync(program, ["inspect", file, "--tick", tick]);
    assert.ok(String(state).includes(`${group}.${name} = ${run}\n`), `${name} at ${tick}: ${run}`);
  }
}

const carPlace = ({ group, name }) => group.startsWith("sim.") && name === "z";

test("a recording that replays identical has no ghost, and seeks exactly", async (t) => {
  const file = record(t, CARS, [], TOY);
  const page = await view(t, [file, "--tick", "77"]);
  await assertSeeksExactly(page, file, TOY, carPlace);
  const { ghost, notes, divergence, first_shown: first, events, marks } = await page.outline();
  assert.deepEqual([ghost, notes, divergence.tick, first], [null, [], null, 77]);
  assert.deepEqual([events[0].count, marks[0].tick], [30, 119]);
  const { state, speeds } = await page.details(300, 2);
  assert.deepEqual([...new Set(state.map(({ group }) => group))],
    ["observation.entities[id=2]", "sim.world.cars[id=2]", "ai.drivers[id=2]"]);
  const { speed } = (await page.frame(300)).run.observation.entities[1];
  assert.equal(speeds.values[speeds.ticks.indexOf(300)], speed);
  assert.equal((await page.stop()).status, 0);
});

test("once this build diverges, the recording is a ghost at its keyframes alone", async (t) => {
  const file = record(t, CARS, [], TOY);
  const build = buildOf({ fault_at: 200 });
  const page = await view(t, [file], TOY, build);
  const { divergence, keyframes, notes } = await page.outline();
  assert.deepEqual([divergence, keyframes], [{ tick: 200, visible: 201 }, [300, 600, 1200]]);
  assert.match(notes[0], /ghost is known only at keyframes/);
  assert.equal((await page.frame(299)).ghost, null);
  const { run, ghost } = await page.frame(300);
  assert.notEqual(run.observation.entities[1].speed, ghost.observation.entities[1].speed);
  assert.deepEqual((await page.details(300, 0)).differing, [2]);
  assert.equal((await page.details(200, 0)).compared, false);
  const place = async (tick) => (await page.frame(tick)).run.observation.entities[1].position.z;
  assert.ok(Math.abs((await place(600)) - (await place(599))) < 0.5, "no leap to a keyframe");
});

test("a golden has a ghost after a change of tuning, but not of code", async (t) => {
  const root = scratch(t, "project");
  mkdirSync(`${root}/scenarios`, { recursive: true });
  writeFileSync(`${root}/scenarios/a.toml`, CARS);
  execFileSync(TOY, ["accept", "--root", root]);
  const file = `${root}/goldens/a.replay`;

  const same = await view(t, [file]);
  await assertSeeksExactly(same, file, TOY, carPlace);
  assert.equal((await same.outline()).ghost, null);

  const tuned = await view(t, [file], TOY, buildOf({ other_default: true }));
  assert.deepEqual((await tuned.outline()).divergence, { tick: 2, visible: 2 });
  assert.equal((await tuned.frame(777)).ghost.tick, 777);

  const edited = await view(t, [file], TOY, buildOf({ fault_at: 200 }));
  const { divergence, notes } = await edited.outline();
  assert.equal(divergence.tick, 200);
  assert.match(notes[0], /ghost is not known/);
  assert.equal((await edited.frame(300)).ghost, null);
});

test("with --base the ghost is known at every tick", async (t) => {
  const file = record(t, CARS, [], TOY);
  const page = await view(t, [file, "--base", `env TOY_BUILD='{"fault_at":200}' ${TOY}`]);
  const { divergence, notes } = await page.outline();
  assert.deepEqual([divergence.tick, notes], [200, []]);
  assert.equal((await page.details(199, 0)).change_count, 0);
  const { changes, state } = await page.details(200, 2);
  assert.deepEqual(changes.map(({ group, name }) => `${group} ${name}`),
    ["ai.drivers[id=2] wanted"]);
  assert.deepEqual(state.filter(({ differs }) => differs).map(({ name }) => name), ["wanted"]);
  assert.equal((await page.frame(777)).ghost.tick, 777);
  assert.equal((await page.stop("SIGTERM")).status, 0);
});

test("keyframes of another layout are not restored, and the new field is named", async (t) => {
  const file = record(t, CARS, [], TOY);
  const build = buildOf({ extra_state: true });
  const page = await view(t, [file], TOY, build);
  await assertSeeksExactly(page, file, TOY, carPlace);
  assert.deepEqual((await page.outline()).divergence, { tick: 0, visible: null });
  assert.deepEqual((await page.details(300, 0)).changes.map(({ name }) => name),
    ["ai.drivers[].mood"]);
});

test("a game that does not resume exactly is run from tick 0, and the page is told", async (t) => {
  const fault = ["--set", "fault.undeclared_state=true"];
  const file = record(t, "seconds = 20", fault, POND);
  const page = await view(t, [file], POND);
  await page.outline();
  await assertSeeksExactly(page, file, POND, ({ name }) => name === "velocity.x");
  assert.match((await page.outline()).notes.join(), /does not resume exactly/);
});

test("a game that fails is shown up to there", async (t) => {
  const page = await view(t, [record(t, CARS, [], TOY)], TOY, buildOf({ nan_at: 500 }));
  assert.match((await page.outline()).notes[0], /cannot run .* at tick 500/);
  assert.equal((await page.frame(900)).run.tick, 499);
});

test("a cut file is shown as far as it goes, beside a whole one", async (t) => {
  const [whole, cut] = [1, 2].map(() => record(t, "seconds = 200", [], TOY));
  truncateSync(cut, Math.floor(statSync(cut).size / 2));
  const page = await view(t, [whole, cut]);
  const { notes, divergence } = await page.outline();
  const intact = Number(notes[0].match(/cut short.* up to tick (\d+)/)[1]);
  assert.equal(divergence.tick, null);
  assert.equal((await page.frame(intact)).ghost.tick, intact);
  assert.equal((await page.frame(intact + 1)).ghost, null);
});

test("a tab that sends nonsense is dropped, and the others are served", async (t) => {
  const page = await view(t, [record(t, CARS, [], TOY)]);
  const tooLong = JSON.stringify({ ask: "frame", padding: "x".repeat(2000) });
  for (const message of ["{", "[]", '{"ask":"more"}', '{"ask":"frame","tick":"1"}', tooLong]) {
    const socket = socketOf(page.address);
    await once(socket, "open");
    socket.send(message);
    await once(socket, "close");
  }
  assert.equal((await page.frame(1e30)).tick, 1200);
});

test("what cannot be shown is an error", async (t) => {
  const file = record(t, "level = { grid = 2 }\nseconds = 1");
  const { port } = new URL((await serve(t, ["view", file])).address);
  for (const [words, message] of [
    [[scratch(t, "text.replay", "text")], /text\.replay/],
    [[file, record(t, CARS, [], TOY)], /run\.replay: is a recording of the game 'toy'/],
    [[file, "--tick", "61"], /from 0 to 60/],
    [[file, "--base", "false"], /without sending the RPC handshake/],
    [[file, "--port", port], /already in use/],
  ]) {
    const { status, stderr } = lockstep("view", ...words, "--no-open");
    assert.equal(status, 2);
    assert.match(stderr, message);
  }
});

test("the reports of replay and diff suggest the view of their divergence", () => {
  const file = fileURLToPath(
    new URL("../../../../goldens/traffic/junction-16.replay", import.meta.url));
  for (const command of ["replay", "diff"]) {
    const { stdout } = lockstep(command, file, "--set", "drive.time_gap=3");
    const [, tick] = stdout.match(/at tick (\d+)/);
    assert.ok(stdout.includes(` view ${file} --set drive.time_gap=3 --tick ${tick}\n`), stdout);
  }
});
