// The server of `lockstep play`, without a browser.

import assert from "node:assert/strict";
import { on, once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { get } from "node:http";
import { test } from "node:test";

import { lockstep, play, replay, scratch, socketOf } from "./lockstep.mjs";

const RELEASED = { forward: 0, right: 0, hold: false, boost: false };

async function statusOf(address, headers = {}) {
  const [response] = await once(get(address, { headers, agent: false }), "response");
  response.resume();
  return response.statusCode;
}

/** Acts as a tab that holds `controls` until a frame satisfies `done`, and returns that frame. */
async function watch(address, controls, done) {
  const socket = socketOf(address);
  for await (const [data] of on(socket, "message")) {
    const frame = JSON.parse(data);
    if (frame.observation && done(frame)) {
      socket.terminate();
      return frame;
    }
    socket.send(JSON.stringify(controls));
  }
}

const untilTick = (address, tick) => watch(address, RELEASED, (frame) => frame.tick >= tick);
const speedIn = (frame) => frame.observation.entities.find(({ id }) => id === frame.focus)?.speed;

test("only our page, with the token, is let in", async (t) => {
  const { address } = await play(t);
  const { origin } = new URL(address);
  const wrongToken = `${origin}/${"0".repeat(32)}/`;
  assert.equal(await statusOf(address), 200);
  assert.equal(await statusOf(`${address}play.js`, { origin }), 200);
  assert.equal(await statusOf(`${address}nothing.js`), 404);
  assert.equal(await statusOf(`${origin}/`), 403);
  assert.equal(await statusOf(wrongToken), 403);
  assert.equal(await statusOf(address, { origin: "http://other.invalid" }), 403);
  assert.equal(await statusOf(address, { host: "other.invalid" }), 403);
  await assert.rejects(once(socketOf(wrongToken), "open"), /403/);
  await assert.rejects(once(socketOf(address, { origin: "http://other.invalid" }), "open"), /403/);
  await assert.rejects(once(socketOf(address, { origin: "null" }), "open"), /403/);
  assert.notEqual(new URL((await play(t)).address).pathname, new URL(address).pathname);
});

test("a tab that sends nonsense is dropped, and the run goes on", async (t) => {
  const game = await play(t);
  const tooLong = JSON.stringify({ ...RELEASED, padding: "x".repeat(2000) });
  for (const message of ["{", '{"forward":"yes"}', Buffer.of(1), tooLong]) {
    const socket = socketOf(game.address);
    await once(socket, "open");
    socket.send(message);
    await once(socket, "close");
  }
  await untilTick(game.address, 30);
  assert.equal((await game.stop()).status, 0);
  assert.equal(replay(game.file).verdict, "identical");
});

test("a tab that never reads does not hold up the run", async (t) => {
  const game = await play(t, "--json");
  const frozen = socketOf(game.address);
  await once(frozen, "open");
  frozen.pause();
  t.after(() => frozen.terminate());
  await untilTick(game.address, 90);
  const { status, stdout } = await game.stop("SIGTERM");
  assert.equal(status, 0);
  const result = replay(game.file);
  assert.deepEqual([result.verdict, result.complete], ["identical", true]);
  assert.equal(JSON.parse(stdout).ticks, result.ticks);
});

test("a closed tab takes its car away, and the next gets a new one", async (t) => {
  const { address } = await play(t);
  const moving = await watch(address, { ...RELEASED, forward: 1 }, (frame) => speedIn(frame) > 3);
  const isGone = ({ observation }) => observation.entities.every(({ id }) => id !== moving.focus);
  const next = await watch(address, RELEASED, (frame) => frame.focus !== 0 && isGone(frame));
  assert.equal(next.observation.entities.filter(({ kind }) => kind === "player").length, 1);
});

test("the first tab drives the scenario's first player, and no tab its second", async (t) => {
  const scenario = `level = { grid = 3 }\nseconds = 1
    players = [{ vehicle = "bus" }, { vehicle = "taxi" }]`;
  const { address } = await play(t, scratch(t, "s.toml", scenario));
  const first = socketOf(address);
  t.after(() => first.terminate());
  const frames = on(first, "message");
  await frames.next(); // the scenery
  const numberIn = ({ focus, observation }) =>
    observation.counters.find(({ owner }) => owner === focus)?.value;
  assert.equal(numberIn(JSON.parse((await frames.next()).value[0])), 1);
  assert.equal(numberIn(await watch(address, RELEASED, numberIn)), 3);
});

test("a flood of messages is taken at a bounded rate", async (t) => {
  const game = await play(t);
  const socket = socketOf(game.address);
  await once(socket, "open");
  const before = await untilTick(game.address, 1);
  for (let count = 0; count < 500; count++) {
    socket.send(JSON.stringify(RELEASED));
  }
  socket.send("the end");
  await once(socket, "close");
  // They take a second at least, so the run has had its turn many times meanwhile.
  assert.ok((await untilTick(game.address, 1)).tick - before.tick >= 30);
});

test("SIGKILL loses at most the last second", async (t) => {
  const game = await play(t);
  const seen = await watch(game.address, { ...RELEASED, forward: 1 }, ({ tick }) => tick >= 170);
  await game.stop("SIGKILL");
  const result = replay(game.file);
  assert.deepEqual([result.status, result.verdict, result.complete], [3, "identical", false]);
  assert.ok(result.ticks >= seen.tick - 60, `${result.ticks} of ${seen.tick} ticks survived`);
});

test("a taken port or an existing file is an error that changes nothing", async (t) => {
  const { port } = new URL((await play(t)).address);
  const unwritten = scratch(t, "new.replay");
  const taken = lockstep("play", "-o", unwritten, "--no-open", "--port", port);
  assert.equal(taken.status, 2);
  assert.match(taken.stderr, new RegExp(`port ${port}: Address already in use`));
  assert.ok(!existsSync(unwritten));

  const precious = scratch(t, "old.replay", "precious");
  assert.equal(lockstep("play", "-o", precious, "--no-open").status, 2);
  assert.equal(readFileSync(precious, "utf8"), "precious");
});
