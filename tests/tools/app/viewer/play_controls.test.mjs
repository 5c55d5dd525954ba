// The devices, the Debug panel and the minimap of live play.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { fileURLToPath } from "node:url";

import { launch } from "./chromium.mjs";
import { play } from "./lockstep.mjs";
import {
  nextControls, openPlay, order, playerOf, playText, until, untilNotice, untilText,
} from "./play_client.mjs";

const browser = await launch();
after(() => browser.close());

const ON_FOOT = "level = { grid = 2 }\nplayers = [{ on_foot = true, at = [0, 0] }]";
const button = (page, name) => page.getByRole("button", { name, exact: true });
const commandsOf = (page) => page.evaluate(() => window.kept.sent.flatMap((m) => m.command ?? []));

test("a passenger has its own number, HUD and Debug commands", async (t) => {
  const game = await playText(t, "level = { grid = 2 }\nplayers = [{ at = [0, 0] }]");
  const driver = await openPlay(t, browser, game);
  const rider = await openPlay(t, browser, game);
  await rider.keyboard.down("KeyE");
  await untilText(rider, "#vehicle", "on foot");
  await rider.keyboard.up("KeyE");
  await order(rider, { teleport: { player: 2, at: { x: 2, z: 0 } } });
  await rider.keyboard.down("KeyR");
  await untilText(rider, "#vehicle", "Player 2 · sedan · passenger");

  await rider.getByText("Debug").click();
  await button(rider, "Give").click();
  await rider.getByLabel("Invincible").click();
  await untilText(rider, "#counters", /Health ∞.*pistol/);
  await driver.getByText("Debug").click();
  await driver.getByLabel("Maximum health").fill("150");
  await button(driver, "Set health").click();
  await untilText(driver, "#counters", /^Health 150 Car health \d+% $/);
  assert.equal(await driver.textContent("#vehicle"), "Player 1 · sedan");
  assert.equal((await playerOf(rider)).health, 100);
});

test("the trigger follows the left button, whatever the right one does", async (t) => {
  const page = await openPlay(t, browser, await playText(t, ON_FOOT));
  const untilFire = (fire) => until(page, (is) => window.kept.sent.at(-1).fire === is, fire);
  await page.mouse.move(600, 350);
  await page.mouse.down();
  await untilFire(true);
  await page.mouse.down({ button: "right" });
  await page.mouse.up();
  await untilFire(false);
  await page.mouse.down();
  await untilFire(true);
  await page.mouse.up({ button: "right" });
  await page.waitForTimeout(100); // longer than a tap counts
  assert.equal((await nextControls(page)).fire, true);
  await page.mouse.up();
  await untilFire(false);
});

test("the Debug panel shows the truth, and takes typing", async (t) => {
  const page = await openPlay(t, browser, await playText(t, `level = { town = 1 }
    players = [{ invincible = true }]`));
  await page.getByText("Debug").click();
  const box = page.getByLabel("Invincible");
  const untilBox = (checked) =>
    until(page, (is) => document.querySelector("#invincible").checked === is, checked);
  assert.ok(await box.isChecked());
  await box.click();
  await untilBox(false);
  assert.equal((await playerOf(page)).is_invincible, false);
  await order(page, { invincible: { on: true } });
  await untilBox(true);

  await page.getByLabel("Maximum health").fill("9");
  await button(page, "Set health").click();
  await button(page, "Give").click();
  await untilText(page, "#counters", "pistol");
  assert.ok((await commandsOf(page)).every((command) => !command.max_health));

  await page.getByLabel("Time of day").fill("");
  await page.keyboard.type("21:35");
  await page.keyboard.press("Enter");
  await untilText(page, "#counters", /Time of day 2[12]:/);
  assert.deepEqual((await commandsOf(page)).at(-1), { set_clock: { time: "21:35" } });

  const road = await page.locator("#roads option").last().getAttribute("value");
  const { x, z } = await page.evaluate(() => {
    const { focus, observation } = window.kept.message;
    return observation.entities.find(({ id }) => id === focus).position;
  });
  await page.getByLabel("Road").fill(road);
  await button(page, "Go to").click();
  await until(page, (from) => {
    const { focus, observation } = window.kept.message;
    const { position } = observation.entities.find(({ id }) => id === focus);
    return Math.hypot(position.x - from.x, position.z - from.z) > 20;
  }, { x, z });
});

test("the keys belong to the panel or to the game, and never to both", async (t) => {
  const page = await openPlay(t, browser, await playText(t, ON_FOOT));
  await page.getByText("Debug").click();
  await page.keyboard.down("KeyW");
  assert.equal((await nextControls(page)).forward, 1);

  const weapon = page.getByLabel("Weapon");
  await weapon.focus();
  assert.equal((await nextControls(page)).forward, 0);
  await page.keyboard.up("KeyW");
  const before = await page.evaluate(() => window.kept.sent.length);
  for (const key of ["ArrowDown", "ArrowDown", "h", "b", "Tab", "Enter"]) {
    await page.keyboard.press(key);
  }
  await untilText(page, "#counters", "shotgun");
  const sent = await page.evaluate((from) => window.kept.sent.slice(from), before);
  assert.ok(sent.every(({ forward, fire, mark }) => forward === 0 && !fire && !mark));
  assert.ok(await page.locator("#help").isHidden());

  await page.getByLabel("People").focus();
  assert.ok(await page.getByText("The panel has the keys").isVisible());
  await page.keyboard.press("Escape");
  await page.keyboard.down("ArrowUp");
  assert.equal((await nextControls(page)).forward, 1);
});

test("a gamepad without the standard mapping is ignored, and a standard one marks", async (t) => {
  const page = await openPlay(t, browser, await playText(t, "level = { grid = 2 }"), () => {
    const buttons = Array.from({ length: 16 }, (_, index) => ({ value: Number(index === 8) }));
    window.pad = { mapping: "", axes: [-1, -1], buttons };
    navigator.getGamepads = () => [window.pad];
  });
  await untilNotice(page, "A gamepad without the standard mapping is ignored");
  assert.equal((await nextControls(page)).right, 0);
  await page.evaluate(() => (window.pad.mapping = "standard"));
  await untilNotice(page, "Marked");
  assert.equal((await nextControls(page)).right, -1);
  assert.equal(await page.evaluate(() => window.kept.sent.filter(({ mark }) => mark).length), 1);
});

test("the letter keys work on a Cyrillic layout", async (t) => {
  const page = await openPlay(t, browser, await playText(t, ON_FOOT));
  const press = (key, code) => page.evaluate((init) =>
    document.body.dispatchEvent(new KeyboardEvent("keydown", { ...init, bubbles: true })),
  { key, code });
  await page.evaluate(async () => {
    const { prototype } = (await import("./camera.js")).Camera;
    window.cameraCalls = [];
    for (const name of ["fit", "follow"]) {
      prototype[name] = () => window.cameraCalls.push(name);
    }
  });
  await press("ь", "KeyM");
  await press("а", "KeyF");
  await press("m", "Semicolon"); // AZERTY: a Latin letter counts wherever it is
  await press(",", "KeyM");
  assert.deepEqual(await page.evaluate(() => window.cameraCalls), ["fit", "follow", "fit"]);

  await page.mouse.move(600, 350);
  await press("е", "KeyT");
  assert.deepEqual((await commandsOf(page)).flatMap(Object.keys), ["teleport"]);
  await press("и", "KeyB");
  await untilNotice(page, "Marked");
  await press("ц", "KeyW");
  assert.equal((await nextControls(page)).forward, 1);
  await press("р", "KeyH");
  assert.ok(await page.locator("#help").isVisible());
});

test("a small level fills the minimap, and no panel covers the arena's middle", async (t) => {
  const tag = fileURLToPath(new URL("../../../../scenarios/bots/tag.toml", import.meta.url));
  const page = await openPlay(t, browser, await play(t, tag));
  const paintedShare = await page.locator("#minimap").evaluate((canvas) => {
    const { data } = canvas.getContext("2d").getImageData(0, canvas.height / 2, canvas.width, 1);
    const opacities = [...data].filter((_, index) => index % 4 === 3);
    return (opacities.findLastIndex(Boolean) - opacities.findIndex(Boolean)) / canvas.width;
  });
  assert.ok(paintedShare > 0.75, `the level spans ${paintedShare} of the minimap`);

  await page.setViewportSize({ width: 390, height: 800 });
  for (const id of ["header", "#brief", "#debug", "#hud", "#minimap", "#keys"]) {
    const { x, y, width, height } = await page.locator(id).boundingBox();
    assert.ok(x >= 0 && x + width <= 390 && (y + height < 300 || y > 500), `${id} is in the way`);
  }
});
