// What `lockstep view` must not get wrong on screen, in a browser.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { fileURLToPath } from "node:url";

import { launch, openPage } from "./chromium.mjs";
import { record, serve, TOY } from "./lockstep.mjs";
import { buildOf, linesOf, openView, pixelsOf, trace, untilTick } from "./view_client.mjs";

const TOWN = "level = { grid = 3 }\nseconds = 8\ntraffic = { cars = 12, everywhere = true }";

const browser = await launch();
after(() => browser.close());

const open = (t, ...rest) => openView(t, browser, ...rest);
const cameraOf = async (page, tick) => {
  await page.waitForFunction((start) => location.hash.startsWith(start), `#tick=${tick}&`);
  return new URLSearchParams(await page.evaluate(() => location.hash.slice(1)));
};

test("following goes on when a player gets into a car, and ends when it is gone", async (t) => {
  const file = record(t, `level = {}\nseconds = 8\nvehicles = [{ at = [0, 0] }]
    commands = [{ at = 7, do.leave = { player = 1 } }]
    [[players]]\non_foot = true\nat = [-1.6, 0]
    script = [{ at = 0.5, action = "get_in" }, { at = 2, throttle = 1 }]`);
  const page = await open(t, [file, "--entity", "1", "--tick", "5"]);
  await page.locator("#follow[aria-pressed=true]").waitFor();
  await page.fill("#tick", "360");
  await page.keyboard.press("Enter");
  await page.locator("#why", { hasText: "It drives this." }).waitFor();
  await page.waitForFunction(() => Number(/z=([^&]*)/.exec(location.hash)?.[1]) > 30);
  assert.ok((await cameraOf(page, 360)).has("follow"));
  await page.keyboard.press("End");
  await page.locator("#follow[aria-pressed=false]").waitFor();
});

test("fields that an older layout lacks are not counted as differences", async (t) => {
  const old = fileURLToPath(new URL("../../../fixtures/version-2/city.replay", import.meta.url));
  const page = await open(t, [old]);
  await page.locator("#changes-tab").click();
  await page.locator("#changes-hint", { hasText: /at tick 0.*The layouts differ/ }).waitFor();
  const hint = await page.textContent("#changes-hint");
  const rows = (selector) => page.locator(`#change-rows ${selector}`).count();
  assert.equal(Number(/^\d+/.exec(hint)?.[0] ?? 0), await rows("tr.differs"));
  assert.ok(await rows("tbody:has-text('one layout only') tr:not(.differs) td") > 0);
});

test("files of another level, seed or tuning get a warning, and like files none", async (t) => {
  const file = record(t, TOWN);
  const other = record(t, TOWN.replace("grid = 3", "grid = 4"),
    ["--seed", "7", "--set", "drive.time_gap=2"]);
  const page = await open(t, [file, other]);
  assert.match(await page.textContent("#notes"),
    /scenarios \(level\).*seeds \(1 and 7\).*tuning \(drive.time_gap [\d.]+ and 2\)/);
  const alike = await open(t, [file, record(t, TOWN)]);
  await alike.getByText("The runs are identical").waitFor();
});

test("a ghost from a second build is drawn at every tick, and its fields differ", async (t) => {
  const file = record(t, "seconds = 10", [], TOY);
  const base = `env TOY_BUILD='${buildOf({ other_default: true }).TOY_BUILD}' ${TOY}`;
  const page = await open(t, [file, "--base", base, "--tick", "455"], TOY);
  await page.getByText("Diverges at tick").waitFor();
  await page.locator("#changes-hint", { hasText: /differ at tick 455/ }).waitFor();
  await page.locator("#change-rows th button").first().click();
  await page.locator("#fields tr.differs").first().waitFor();
  const haunted = await pixelsOf(page);
  await page.keyboard.press("g");
  await page.waitForFunction((old) => document.querySelector("#view").toDataURL() !== old, haunted);
});

test("once the server has stopped, the clock stands with the picture", async (t) => {
  const server = await serve(t, ["view", record(t, TOWN)]);
  const page = await openPage(t, browser, server.address);
  await untilTick(page, 0);
  await server.stop();
  await page.locator("#caption", { hasText: "The server has stopped" }).waitFor();
  for (const key of ["Space", "End"]) {
    await page.keyboard.press(key);
  }
  await page.evaluate(() => new Promise((done) => setTimeout(done, 200)));
  assert.deepEqual([await page.textContent("#play"), await page.textContent("#clock")],
    ["Play", "0:00.00"]);
  assert.ok(await page.isDisabled("#play"));
});

test("at night, cars on the whole map are as bright as by day", async (t) => {
  const whiteAt = async (time) => {
    const file = record(t, `clock = { time = "${time}" }\n${TOWN.replace("grid = 3", "grid = 6")}`);
    const page = await open(t, [file, "--tick", "60"]);
    return page.locator("#view").evaluate((canvas) => {
      const { data } = canvas.getContext("2d").getImageData(0, 50, canvas.width, canvas.height);
      return data.filter((red, at) => at % 4 === 0 && red === 0xf4 && data[at + 1] === 0xf5).length;
    });
  };
  const byDay = await whiteAt("12:00");
  assert.ok(byDay > 50, String(byDay));
  assert.equal(await whiteAt("01:00"), byDay);
});

test("the legend is off the map and has no empty row, and no title repeats a word", async (t) => {
  const file = record(t, `level = {}\nseconds = 2\nstrays = [{ at = [0, 0] }]
    dummies = [{ at = [9, 9] }]
    commands = [{ at = 1, do.remove = { id = 1 } }]`);
  const page = await open(t, [file, "--entity", "2"]);
  await page.locator("#entity-name", { hasText: /^dog 2$/ }).waitFor();
  await page.locator("#legend", { hasText: "dummy" }).waitFor();
  await page.keyboard.press("End");
  await untilTick(page, 120);
  assert.doesNotMatch(await page.textContent("#legend"), /dummy/);
  const [map, legend] =
    await Promise.all(["#view", "#legend"].map((id) => page.locator(id).boundingBox()));
  assert.ok(legend.y >= map.y + map.height - 1);
});

test("each type of event has its own symbol, and Space plays after a click on one", async (t) => {
  const file = trace(t, linesOf(6400, (tick) =>
    ({ tick, events: tick % 100 ? [] : [{ type: `t${tick / 100}` }] })));
  const page = await open(t, [file, "--tick", "50"]);
  await page.click("#events-tab");
  const labels = page.locator("#event-types label");
  await labels.nth(63).waitFor();
  const symbols = (await labels.allTextContents()).map((text) => text.split(" ")[0]);
  assert.equal(new Set(symbols).size, 64);

  await page.fill("#tick", "");
  await page.keyboard.press("Enter");
  assert.equal(await page.inputValue("#tick"), "50");
  await labels.first().click();
  await page.keyboard.press("Space");
  await page.locator("#play", { hasText: "Pause" }).waitFor();
  assert.ok(!(await labels.first().locator("input").isChecked()));
});

test("a narrow page keeps its header's text, and is no wider than its window", async (t) => {
  const page = await open(t, [record(t, TOWN), "--set", "drive.time_gap=2", "--tick", "300"]);
  await page.locator("#to-divergence").waitFor();
  for (const width of [683, 390]) {
    await page.setViewportSize({ width, height: 800 });
    for (const id of ["#name", "#run", "#ghost", "#to-divergence", "#view", "#search"]) {
      const box = await page.locator(id).boundingBox();
      assert.ok(box.width > 40 && box.x + box.width <= width, `${id} at ${width}`);
    }
    assert.ok((await page.locator("aside").boundingBox()).width > width - 20);
    assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
  }
});
