// Live play in Chromium. LOCKSTEP_KEEP_DRIVE=FILE keeps the recording of the keyboard's drive, and
// LOCKSTEP_KEEP_CHASE=FILE that of the police chase.

import assert from "node:assert/strict";
import { copyFileSync } from "node:fs";
import { after, test } from "node:test";
import { fileURLToPath } from "node:url";

import { launch, openPage } from "./chromium.mjs";
import { lockstep, play, playerTrack, replay, scratch } from "./lockstep.mjs";

const browser = await launch();
after(() => browser.close());

const GRID = `level = { name = "Grid", grid = 6, block = 110, lanes = 2 }
seconds = 60
traffic = { cars = 120, everywhere = true }`;

async function open(t, game, prepare = () => {}) {
  const page = await openPage(t, browser, game.address, (each) => each.addInitScript(prepare));
  await page.locator("#vehicle", { hasText: "Player" }).waitFor();
  return page;
}

/** Waits until the speedometer shows a speed in km/h that satisfies `done`. */
async function untilSpeed(page, done) {
  while (!done(Number(await page.textContent("#speed")))) {
    await page.waitForTimeout(10);
  }
}

async function stopAndReplay(game) {
  assert.equal((await game.stop()).status, 0);
  const { status, verdict, complete } = replay(game.file);
  assert.deepEqual([status, verdict, complete], [0, "identical", true]);
  const track = playerTrack(game.file);
  const [first, last] = [track[0], track.at(-1)];
  return {
    metres: Math.hypot(last.x - first.x, last.z - first.z),
    rightTurn: Math.max(...track.map(({ heading }) => Math.sin(heading - first.heading))),
  };
}

test("a drive with the keyboard replays identical", async (t) => {
  const game = await play(t, scratch(t, "s.toml", GRID));
  const page = await open(t, game);
  await page.keyboard.down("ArrowUp");
  await untilSpeed(page, (speed) => speed >= 25);
  await page.keyboard.press("KeyD", { delay: 150 });
  await page.keyboard.press("KeyA", { delay: 150 });
  await page.keyboard.up("ArrowUp");
  await page.keyboard.down("Space");
  await untilSpeed(page, (speed) => speed === 0);

  const { metres, rightTurn } = await stopAndReplay(game);
  assert.ok(metres > 5, `the car moved ${metres} m`);
  assert.ok(rightTurn > 0.02, `the car turned ${rightTurn} rad to the right`);
  await page.locator("#status", { hasText: "Saved" }).waitFor();
  if (process.env.LOCKSTEP_KEEP_DRIVE) {
    copyFileSync(game.file, process.env.LOCKSTEP_KEEP_DRIVE);
  }
});

test("a gamepad drives a page whose frames are uneven, and that replays identical", async (t) => {
  const game = await play(t, scratch(t, "s.toml", GRID));
  const page = await open(t, game, () => {
    const buttons = Array.from({ length: 16 }, (_, index) => ({ value: index === 7 ? 0.8 : 0 }));
    navigator.getGamepads = () => [null, { mapping: "standard", axes: [0.3, 0], buttons }];
    setInterval(() => {
      const until = performance.now() + Math.random() * 250;
      while (performance.now() < until) {
        // The page hangs.
      }
    }, 300);
  });
  await untilSpeed(page, (speed) => speed >= 15);
  const { metres, rightTurn } = await stopAndReplay(game);
  assert.ok(metres > 1 && rightTurn > 0.01, `${metres} m and ${rightTurn} rad`);
});

test("the page draws the level, and shows its name and credit as text", async (t) => {
  const name = "<script>alert(1)</script>";
  const level = `{ grid = 3, name = "${name}", credit = "© <b>Us</b>" }`;
  const page = await open(t, await play(t, scratch(t, "s.toml", `level = ${level}\nseconds = 1`)));
  assert.equal(await page.textContent("#name"), name);
  assert.equal(await page.textContent("#credit"), "© <b>Us</b>");
  await page.locator("#clock", { hasText: /:(?!00)/ }).waitFor();
  await page.evaluate(async () => {
    const { COLOURS } = await import("./palette.js");
    const canvas = document.querySelector("canvas");
    const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
    const pixels = new DataView(data.buffer);
    const seen = new Set();
    for (let at = 0; at < data.length; at += 4) {
      seen.add(pixels.getUint32(at) >>> 8);
    }
    const shown = (colour) => seen.has(parseInt(colour.slice(1), 16));
    if (![COLOURS.ground, COLOURS.asphalt, COLOURS.focus].every(shown)) {
      throw new Error("the ground, a road or the player's car is not drawn");
    }
  });
});

test("two tabs are two players, who join and leave in the recording", async (t) => {
  const game = await play(t, scratch(t, "s.toml", "level = { grid = 3 }\nseconds = 1"));
  const first = await open(t, game);
  const second = await open(t, game);
  assert.match(await first.textContent("#vehicle"), /^Player 1/);
  assert.match(await second.textContent("#vehicle"), /^Player 2/);
  await first.locator("#players", { hasText: "2 players" }).waitFor();
  await second.keyboard.down("KeyW");
  await untilSpeed(second, (speed) => speed >= 15);
  assert.equal(await first.textContent("#speed"), "0");
  await second.close();
  await first.locator("#players").waitFor({ state: "hidden" });

  assert.equal((await game.stop()).status, 0);
  const { verdict, ticks } = replay(game.file);
  assert.equal(verdict, "identical");
  assert.equal(new Set(playerTrack(game.file).map(({ id }) => id)).size, 2);
  const { stdout } = lockstep("inspect", game.file, "--tick", ticks);
  assert.deepEqual(stdout.match(/ai\.roster.*number = \d+/g), ["ai.roster[0].number = 1"]);
});

test("the help opens and closes, and the minimap shows the player", async (t) => {
  const page = await open(t, await play(t));
  await page.keyboard.press("h");
  assert.ok(await page.getByText("Handbrake").isVisible());
  await page.keyboard.press("Escape");
  assert.ok(await page.getByText("Handbrake").isHidden());
  const beside = await page.locator("#minimap").evaluate((canvas) =>
    [...canvas.getContext("2d").getImageData(canvas.width / 2 - 5, canvas.height / 2, 1, 1).data]);
  assert.deepEqual(beside, [0xff, 0x5a, 0x1f, 0xff]);
});

test("walking, shooting and the debug panel replay identical", async (t) => {
  const game = await play(t, scratch(t, "s.toml", "level = { grid = 3 }\nseconds = 1"));
  const page = await open(t, game);
  const hud = (text) => page.locator("#hud", { hasText: text }).waitFor();
  await page.keyboard.press("KeyE");
  await hud("on foot");
  await page.keyboard.down("KeyW");
  await untilSpeed(page, (speed) => speed >= 10);
  await page.keyboard.up("KeyW");

  await page.getByText("Debug").click();
  await page.getByLabel("Invincible").click();
  await page.getByRole("button", { name: "Give" }).click();
  await hud(/Health ∞\s+▸ 1 pistol 36/);
  await page.mouse.click(800, 350);
  await hud("pistol 35");
  await page.getByRole("button", { name: "Spawn on foot" }).click();
  await hud(/Chasers 1\s+Nearest chaser #\d+ chase/);
  await page.getByRole("button", { name: "Clear" }).click();
  await page.locator("#hud", { hasNotText: "Chasers" }).waitFor();
  await page.keyboard.press("KeyE");
  await hud("sedan");
  await stopAndReplay(game);
});

test("a police chase through the default town replays identical", async (t) => {
  const game = await play(t);
  const page = await open(t, game);
  await page.getByText("Debug").click();
  await page.getByLabel("Stars", { exact: true }).selectOption("2");
  await page.getByRole("button", { name: "Set the stars" }).click();
  await page.locator("#hud", { hasText: /Wanted ★★☆.*Heat 25/ }).waitFor();
  await page.keyboard.down("KeyW");
  await untilSpeed(page, (speed) => speed >= 35);
  await page.keyboard.up("KeyW");
  if (process.env.LOCKSTEP_KEEP_CHASE) {
    await page.locator("#hud", { hasText: "SEEN" }).waitFor();
    await page.keyboard.press("KeyW", { delay: 1200 });
    await page.locator("#clock", { hasText: /0:(2[5-9]|[3-5]\d)/ }).waitFor();
  }
  await stopAndReplay(game);
  if (process.env.LOCKSTEP_KEEP_CHASE) {
    copyFileSync(game.file, process.env.LOCKSTEP_KEEP_CHASE);
  }
});

test("in tag a second tab joins on foot, and takes a bot's seat", async (t) => {
  const scenario = new URL("../../../../scenarios/bots/tag.toml", import.meta.url);
  const game = await play(t, fileURLToPath(scenario));
  let bots = 0;
  const countBots = ({ payload }) => {
    bots = JSON.parse(payload).observation?.counters?.find(({ name }) => name === "bots")?.value;
  };
  const page = await openPage(t, browser, game.address, (each) =>
    each.on("websocket", (socket) => socket.on("framereceived", countBots)));
  const untilBots = async (count) => {
    while (bots !== count) {
      await page.waitForTimeout(10);
    }
  };
  await untilBots(4);
  const second = await open(t, game);
  await second.locator("#vehicle", { hasText: "Player 2 · on foot" }).waitFor();
  await untilBots(3);
  await second.close();
  await untilBots(4);
  await stopAndReplay(game);
});
