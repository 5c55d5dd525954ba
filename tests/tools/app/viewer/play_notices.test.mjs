// What the page of live play says: the goal, the counters, what happens and what is refused.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { setTimeout as pause } from "node:timers/promises";

import { launch } from "./chromium.mjs";
import { replay } from "./lockstep.mjs";
import {
  joinAsTab, noticesOf, openPlay, order, playerOf, playText, until, untilNotice, untilText,
} from "./play_client.mjs";

const browser = await launch();
after(() => browser.close());

const TAG = `level.spawn_points = [{ role = "player", at = [0, 0] }]
players = [{ on_foot = true }]
tag = { lanterns = [[0, 20]] }
tuning = { tag.countdown = 0.1 }`;

test("the page gives the description, the goal, an escape, an arrest and a death", async (t) => {
  const page = await openPlay(t, browser, await playText(t, `description = "Run <b>far</b>"
    level.spawn_points = [{ role = "police", at = [0, -30] }, { role = "player", at = [0, 500] }]
    police = true
    players = [{ on_foot = true, at = [0, 0] }]
    tuning = { wanted.arrest_after = 0.1, wanted.arrest_within = 20, players.respawn = 0.2 }`));
  assert.equal(await page.textContent("#description"), "Run <b>far</b>");
  await untilText(page, "#goal", "Free play");

  await order(page, { set_wanted: { stars: 2 } });
  await untilNotice(page, "Wanted: 2 stars");
  const [fine] = (await untilNotice(page, "Arrested: fined $")).match(/\d+$/);
  assert.ok(Number(fine) > 0);
  await untilText(page, "#counters", `Arrests 1 Last fine $${fine}`);
  assert.ok((await noticesOf(page)).every((text) => !text.startsWith("Escaped")));

  await order(page, { set_health: { id: (await playerOf(page)).body, health: 0 } });
  await untilNotice(page, "You died");
  await untilNotice(page, "You are back on your feet");
});

test("a player who stays out of sight escapes", async (t) => {
  const page = await openPlay(t, browser, await playText(t, `level = {}
    police = true
    players = [{ on_foot = true, at = [0, 0] }]
    tuning = { wanted.one_star.lose = 1, police.sight = 2 }`));
  await order(page, { set_wanted: { stars: 2 } });
  await untilText(page, "#goal", "Lose the police");
  await order(page, { set_wanted: { stars: 1 } });
  await untilNotice(page, "Escaped");
});

test("the page gives the car's health, and why something was refused", async (t) => {
  const page = await openPlay(t, browser, await playText(t, `level = {}
    players = [{ at = [0, 0] }]
    tuning = { seats.bail_out = 5 }`));
  await untilText(page, "#counters", "Health 100 Car health 100%");
  const car = await page.evaluate(() => window.kept.message.focus);
  await order(page, { set_health: { id: car, health: 300 } });
  await untilText(page, "#counters", "Car health 75%");

  await order(page, { teleport: { road: "Nowhere" } });
  await untilNotice(page, "Refused: no road has that name");
  await order(page, { max_health: { health: 1 } });
  assert.match(await untilNotice(page, "Refused: command"), /25.*250/);
  await page.keyboard.down("KeyW");
  await until(page, () => Number(document.querySelector("#speed").textContent) > 8);
  await page.keyboard.down("KeyE");
  await untilNotice(page, "Cannot get out: the vehicle is going too fast");
});

test("a player on foot is told of no car in reach, and sees labelled counters", async (t) => {
  const page = await openPlay(t, browser, await playText(t, `level = {}
    players = [{ on_foot = true, at = [0, 0], weapons = ["dart_gun"] }]
    sentries = [{ at = [0, 300] }]`));
  await untilText(page, "#counters", /Times seen 0 Alarms 0 Kills 0 ▸ 1 dart gun \d+ Room alert/);
  await untilText(page, "#goal", "Stay unseen");
  await page.keyboard.down("KeyE");
  await untilNotice(page, "Cannot get in: no slow vehicle");
});

/** Runs in the page. `stall` can stop its answers and its drawing; `drawn` keeps its words. */
function allowStalling() {
  Object.assign(window, { stall: { answers: false, drawing: false, held: [] }, drawn: new Set() });
  const { send } = WebSocket.prototype;
  WebSocket.prototype.send = function (text) {
    return window.stall.answers ? window.stall.held.push(text) : send.call(this, text);
  };
  const request = requestAnimationFrame;
  window.requestAnimationFrame = (draw) =>
    request((time) => (window.stall.drawing ? requestAnimationFrame(draw) : draw(time)));
  const { fillText } = CanvasRenderingContext2D.prototype;
  CanvasRenderingContext2D.prototype.fillText = function (text, ...place) {
    window.drawn.add(text);
    fillText.call(this, text, ...place);
  };
}

test("a win in a frame that is neither sent nor drawn is still shown", async (t) => {
  const game = await playText(t, TAG);
  const page = await openPlay(t, browser, game, allowStalling);
  await untilText(page, "#counters", "Lives 3 Lanterns left 1");
  await untilText(page, "#goal", "Gather the lanterns, and");
  await page.evaluate(() => Object.assign(window.stall, { answers: true, drawing: true }));
  await until(page, () => window.stall.held.length >= 4); // the server now skips this tab

  const other = joinAsTab(t, game);
  await other.until(() => true);
  other.send({ command: { teleport: { player: 1, at: { x: 0, z: 20 } } } });
  const { tick } = await other.until(({ missed, observation }) =>
    [...missed, ...observation.events].some(({ type }) => type === "round_won"));
  assert.deepEqual(await noticesOf(page), []);

  await page.evaluate(() => {
    window.stall.answers = false;
    window.stall.held.forEach((text) => window.kept.socket.send(text));
  });
  await untilNotice(page, "Won!");
  await until(page, (won) => window.kept.message.tick > won + 10, tick);
  await page.evaluate(() => (window.stall.drawing = false));
  await until(page, () => window.drawn.has("Won!"));
  const drawn = await page.evaluate(() => [...window.drawn]);
  assert.deepEqual(drawn.filter((text) => /lanterns|bots/i.test(text)), [], "badges on the arena");
});

test("a round of tag waits for its first player", async (t) => {
  const game = await playText(t, TAG);
  await pause(300);
  const { tick, observation } = await joinAsTab(t, game).until(() => true);
  assert.ok(tick <= 5, `the first frame is of tick ${tick}`);
  assert.ok(observation.counters.some(({ name }) => name === "countdown"));
  await game.stop();
  assert.equal(replay(game.file).verdict, "identical");

  const unplayed = await playText(t, TAG);
  assert.doesNotMatch((await unplayed.stop()).stdout, /accept/);
  const { ticks, complete } = replay(unplayed.file);
  assert.deepEqual([ticks, complete], [0, true]);
});
