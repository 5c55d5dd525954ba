// The city's explanations, as `lockstep view` serves them, without a browser.

import assert from "node:assert/strict";
import { test } from "node:test";
import { fileURLToPath } from "node:url";

import { LOCKSTEP, lockstep, record, scratch } from "./lockstep.mjs";
import { view } from "./view_client.mjs";

const sourceOf = (path) => fileURLToPath(new URL(`../../../../${path}`, import.meta.url));
const lineOf = ({ why }, topic) => why.find(({ line }) => line.topic === topic)?.line;

test("a driver's limit agrees with its mode, however its tick is reached", async (t) => {
  const file = record(t,
    "level = { grid = 3 }\nseconds = 40\ntraffic = { cars = 40, everywhere = true }");
  const page = await view(t, [file], LOCKSTEP);
  await page.outline();
  const kinds = new Set();
  // These ticks have snapshots, from which a seek would need no step.
  for (const tick of [2400, 1200, 600, 1800]) {
    for (const { id, mode, position } of (await page.frame(tick)).run.observation.entities) {
      const limit = lineOf(await page.details(tick, id), "limit");
      kinds.add(limit.cause);
      const expected = { red: /light/, follow: /leader/, giveway: /junction/ }[mode] ?? /./;
      assert.match(limit.cause, expected, `${id} at ${tick}`);
      for (const { x, z } of limit.path) {
        assert.ok(Math.hypot(x - position.x, z - position.z) < 120);
      }
    }
  }
  const usual = ["bend", "junction", "leader", "light", "open_road"];
  assert.deepEqual(usual.filter((each) => !kinds.has(each)), []);
  const { id } = (await page.frame(1200)).run.observation.entities[0];
  const first = (await page.details(1200, id)).why;
  await page.frame(1190);
  assert.deepEqual((await page.details(1200, id)).why, first);
});

test("every kind of NPC has a route or a target, and a reason for its mode", async (t) => {
  const files = [
    "police/five-star-chase", "alife/town-fight", "bots/tag", "stealth/guard-fires",
    "chasers/gang-war", "crowd/frights", "crowd/when-dogs-dodge", "roles/going-home",
  ].map((name) => {
    const file = scratch(t, `${name.replace("/", "-")}.replay`);
    assert.equal(lockstep("record", sourceOf(`scenarios/${name}.toml`), "-o", file).status, 0);
    return file;
  });
  const kinds = ["actor", "bot", "chaser", "dog", "pedestrian", "police", "sentry", "soldier"];
  const [placed, reasoned] = [new Set(), new Set()];
  for (const each of files) {
    const page = await view(t, [each], LOCKSTEP);
    const { last_tick: last } = await page.outline();
    for (const tick of [0.1, 0.3, 0.7].map((share) => Math.round(share * last))) {
      const { entities } = (await page.frame(tick)).run.observation;
      for (const { id, kind } of entities.filter((seen) => kinds.includes(seen.kind))) {
        const details = await page.details(tick, id);
        if (lineOf(details, "route") || lineOf(details, "target")) {
          placed.add(kind);
        }
        if (details.mode_change.from !== null) {
          assert.ok(lineOf(details, "mode")?.text, `${each}: ${kind} ${id} at ${tick}`);
          reasoned.add(kind);
        }
      }
    }
    await page.stop();
  }
  assert.deepEqual(kinds.filter((kind) => !placed.has(kind) || !reasoned.has(kind)), []);
});

test("a crash is a cause, and a link is titled as its entity is at that tick", async (t) => {
  const file = record(t, `level.structures = [{ at = [0, 30], length = 1, width = 30, height = 3 }]
    seconds = 6\nplayers = [{ at = [0, 0], script = [{ throttle = 1 }, { at = 4 },
      { at = 5, action = "get_out" }] }]\nchasers = [{ at = [0, -200] }]`);
  const { time } = JSON.parse(lockstep("metrics", file, "--json").stdout).player.worst.decel_max;
  const page = await view(t, [file], LOCKSTEP);
  await page.outline();
  const causeAt = async (tick) => (await page.details(tick, 1)).why[0].line.cause;
  assert.deepEqual([await causeAt(30), await causeAt(Math.round(time * 60))],
    ["throttle", "collision"]);
  const { why } = await page.details(100, 3);
  assert.equal(why.find(({ line }) => line.topic === "target").other_title, "player sedan 1");
  assert.equal((await page.find("1", 360))[0].title, "parked sedan 1");
});

test("inspect shows one entity, by its id or its name, at a tick or a time", (t) => {
  const file = record(t, `level = {}\nseconds = 3\ndummies = [{ at = [0, 0] }]
    vehicles = [{ at = [20, 20] }, { name = "van", class = "van", at = [30, 20] }]`);
  const { stdout } = lockstep("inspect", file, "--time", "1.5", "--entity", "van");
  assert.equal(stdout, lockstep("inspect", file, "--tick", "90", "--entity", "2").stdout);
  const [heading, ...lines] = stdout.trim().split("\n");
  assert.match(heading, /^tick 90 /);
  const all = lockstep("inspect", file, "--tick", "90").stdout.split("\n");
  assert.deepEqual(lines, all.filter((line) => line.includes("[id=2]")));
  const { state, observation } =
    JSON.parse(lockstep("inspect", file, "--tick", "0", "--entity", "2", "--json").stdout);
  assert.deepEqual([state["sim.vehicles"].length, observation.entities[0].class], [1, "van"]);

  for (const [words, message] of [
    [["--entity", "2"], /say when/],
    [["--tick", "5", "--entity", "999"], /no entity '999' at tick 5/],
    [["--tick", "5", "--entity", "bus"], /the name 'bus'/],
    [["--time", "1:75"], /expected seconds or minutes:seconds/],
    [["--time", "9"], /--time 9: .* ends at/],
    [["--time", "1", "--tick", "60"], /give one of them/],
  ]) {
    const { status, stderr } = lockstep("inspect", file, ...words);
    assert.equal(status, 2);
    assert.match(stderr, message);
  }
});
