// `lockstep view` in Chromium: other tick rates, traces, the side view and charts of fields.

import assert from "node:assert/strict";
import { after, test } from "node:test";

import { launch } from "./chromium.mjs";
import { record, TOY } from "./lockstep.mjs";
import { buildOf, linesOf, openView, trace, untilTick } from "./view_client.mjs";

const browser = await launch();
after(() => browser.close());

const open = (t, ...rest) => openView(t, browser, ...rest);
const rowOf = (page, table, name) => page.locator(`#${table} td:first-child:text-is("${name}")`);
const untilChart = (page, text) =>
  page.locator(`#charted[aria-busy=false] #field-chart[aria-label$="${text}"]`).waitFor();

/** The box around the blue pixels of a canvas: those of the first kind of entity. */
function bluePart(page, canvas) {
  return page.locator(canvas).evaluate(async (element) => {
    await new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn)));
    const { data, width, height } =
      element.getContext("2d").getImageData(0, 0, element.width, element.height);
    const [low, high] = [[Infinity, Infinity], [-Infinity, -Infinity]];
    for (let at = 0; at < width * height; at++) {
      if (data[4 * at + 2] > data[4 * at] + 30) {
        [at % width, Math.floor(at / width)].forEach((value, axis) => {
          low[axis] = Math.min(low[axis], value);
          high[axis] = Math.max(high[axis], value);
        });
      }
    }
    return { x: (low[0] + high[0]) / 2, y: (low[1] + high[1]) / 2,
      width: high[0] - low[0], height: high[1] - low[1] };
  });
}

test("times, keys and playback go by the run's rate, and a further value is charted", async (t) => {
  const build = buildOf({ rate: 20, roll: 0.5 });
  const file = record(t, "seconds = 20", [], TOY, build);
  const page = await open(t, [file, "--tick", "30"], TOY, build);
  await page.keyboard.press("Shift+ArrowRight");
  await untilTick(page, 50);
  assert.deepEqual([await page.textContent("#clock"), await page.textContent("#length")],
    ["0:02.50", "of 400 (0:20)"]);

  await page.keyboard.press("n");
  await page.keyboard.press("n");
  await rowOf(page, "fields", "values.rpm").click();
  await untilChart(page, "from 0 to 30000, now 5000");
  await page.keyboard.press("c");
  await page.locator("#charted").waitFor({ state: "hidden" });

  await page.fill("#tick", "385");
  await page.keyboard.press("Enter");
  const began = performance.now();
  await page.keyboard.press("Space");
  await untilTick(page, 400);
  assert.ok(performance.now() - began > 650, "15 ticks take 0.75 s");
});

test("a trace opens at its divergence, on the entity 0, and charts both runs", async (t) => {
  const files = [0, 7].map((loss) => trace(t, linesOf(60, (step) => ({
    tick: 1000 + 10 * step,
    units: [{ id: 0, kind: "<b>orc</b>", x: 30 * step, y: 400, hp: step < 20 ? 40 : 40 - loss }],
  }))));
  const page = await open(t, [...files, "--tick", "1200"]);
  await page.locator("#entity-name", { hasText: "<b>orc</b> 0" }).waitFor({ state: "attached" });
  await rowOf(page, "change-rows", "hp").click();
  await untilChart(page, "from 33 to 40, now 40   ghost 33");
  await page.keyboard.press("ArrowLeft");
  await untilTick(page, 1190);
  await untilChart(page, "now 40   ghost 40");
  const skin = await page.evaluate(async () => Object.keys((await import("./skin.js")).skin));
  assert.deepEqual(skin, []);
});

test("a trace without entities opens on its state, any part of which is charted", async (t) => {
  const page = await open(t, [trace(t, linesOf(50, (tick) => ({
    tick,
    players: linesOf(20, (id) => ({ id, "<i>gold</i>": tick * id, is_out: tick >= 10 })),
  }))), "--tick", "10"]);
  await page.getByText("Nothing to draw").waitFor();
  await rowOf(page, "state-rows", "players").click();
  await rowOf(page, "state-rows", "[id=2]").click();
  await rowOf(page, "state-rows", "<i>gold</i>").click();
  await untilChart(page, "from 0 to 100, now 20");
  assert.equal(await page.textContent("#charted-path"), "players[id=2].<i>gold</i>");
  await rowOf(page, "state-rows", "is_out").click();
  await untilChart(page, "from 0 to 1, now 1");
  await page.getByText("All state").click();
  await rowOf(page, "state-rows", "players").waitFor();
});

test("the camera fits a trace of any scale, and a point can be clicked", async (t) => {
  for (const unit of [1e-4, 1e5]) {
    const units = [{ id: 1, kind: "far", x: 9 * unit, y: unit }, { id: 2, x: 0, y: 0 }];
    const page = await open(t, [trace(t, [{ tick: 0, units }])]);
    await page.keyboard.press("m");
    const { x, y, width } = await bluePart(page, "#view");
    assert.ok(width >= 4 && width <= 12, `a marker of ${width} pixels`);
    assert.ok(x > 500, `near the edge, at ${x}`);
    await page.click("#view", { position: { x, y } });
    await page.locator("#entity-name", { hasText: "far 1" }).waitFor();
  }
});

test("the side view shows height and roll along a chosen axis, with the ghost", async (t) => {
  const half = Math.SQRT1_2;
  const crateAt = (tick, lift) => ({ id: 2, kind: "crate", form: "object", x: 6, z: 0,
    y: tick === 1 ? 5 + lift : 0, length: 2, width: 1, height: 4,
    rotation: tick === 2 ? [0, 0, half, half] : [0, 0, 0, 1] });
  const page = await open(t, [0, 2].map((lift) => trace(t, linesOf(3, (tick) =>
    ({ tick, things: [{ id: 3, kind: "post", x: 0, y: 0, z: 0 }, crateAt(tick, lift)] })))));
  await page.locator("#to-divergence").waitFor();
  await page.click("#show-side");
  const assertShape = async (ratio) => {
    const box = await bluePart(page, "#side");
    assert.ok(Math.abs(box.height / box.width / ratio - 1) < 0.2, JSON.stringify(box));
    return box;
  };
  const standing = await assertShape(4);
  await page.selectOption("#axis", "z");
  await assertShape(2);
  for (let turn = 0; turn < 6; turn++) {
    await page.keyboard.press("]");
  }
  await assertShape(4);

  await page.keyboard.press("ArrowRight");
  await untilTick(page, 1);
  await page.locator("#changes-tab", { hasText: "(1)" }).waitFor();
  const haunted = await page.locator("#side").screenshot();
  await page.keyboard.press("g");
  assert.ok(!haunted.equals(await page.locator("#side").screenshot()), "the ghost was drawn");
  assert.ok((await bluePart(page, "#side")).y < standing.y - standing.height);

  await page.keyboard.press("ArrowRight");
  await untilTick(page, 2);
  const { x, y } = await assertShape(1 / 4);
  await page.click("#side", { position: { x, y } });
  await page.locator("#entity-name", { hasText: "crate 2" }).waitFor();
  await page.keyboard.press("f");
  const followed = await bluePart(page, "#side");
  const pane = await page.locator("#side").boundingBox();
  assert.ok(Math.hypot(followed.x - pane.width / 2, followed.y - pane.height / 2) < 4);
  await page.keyboard.press("v");
  assert.ok(await page.locator("#side").isHidden());
});
