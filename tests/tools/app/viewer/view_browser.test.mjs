// `lockstep view` in Chromium.

import assert from "node:assert/strict";
import { renameSync } from "node:fs";
import { after, test } from "node:test";
import { fileURLToPath } from "node:url";

import { IS_FIREFOX, launch } from "./chromium.mjs";
import { lockstep, POND, record, TOY } from "./lockstep.mjs";
import { openView, pixelsOf, untilDrawn, untilTick } from "./view_client.mjs";

const TOWN = "level = { grid = 3 }\nseconds = 20\ntraffic = { cars = 20, everywhere = true }";

const browser = await launch();
after(() => browser.close());

const open = (t, ...rest) => openView(t, browser, ...rest);

test("scrubbing goes both ways, and a tick looks the same however it is reached", async (t) => {
  const page = await open(t, [record(t, TOWN), "--tick", "300"]);
  await page.getByText("Identical to the recording").waitFor();
  const { x, y, width } = await page.locator("#timeline").boundingBox();
  const dragTo = (share) => page.mouse.move(x + 22 + (width - 44) * share, y + 30, { steps: 4 });
  const pictureAt = async (share) => {
    await dragTo(share);
    await untilTick(page, 1200 * share);
    return pixelsOf(page);
  };
  await dragTo(0.1);
  await page.mouse.down();
  const early = await pictureAt(0.25);
  assert.notEqual(await pictureAt(0.75), early);
  assert.equal(await pictureAt(0.25), early);
  await page.mouse.up();

  await page.keyboard.press("ArrowLeft");
  await untilTick(page, 299);
  await page.keyboard.press("Shift+ArrowRight");
  await untilTick(page, 359);
  await page.fill("#tick", "1150");
  await page.keyboard.press("Enter");
  await untilTick(page, 1150);
  await page.keyboard.press("Space");
  await untilTick(page, 1200);
  assert.deepEqual([await page.textContent("#play"), await page.textContent("#clock")],
    ["Play", "0:20.00"]);
});

test("a click selects an entity, and shows its fields of every section", async (t) => {
  const file = record(t, TOWN);
  const page = await open(t, [file, "--tick", "500"]);
  await page.keyboard.press("n"); // which puts one in the middle
  await page.locator("#entity-name", { hasText: "traffic" }).waitFor();
  const name = await page.textContent("#entity-name");
  await page.keyboard.press("Escape");
  await page.getByText("Click an entity").waitFor();
  await page.click("#view");
  await page.locator("#entity-name", { hasText: name }).waitFor();

  const id = name.split(" ").at(-1);
  const groups = await page.locator("#fields tbody th").allTextContents();
  assert.ok(groups.includes(`sim.vehicles[id=${id}]`), String(groups));
  const value = await page.innerText("#fields td:text-is('accel_command') + td");
  const { stdout } = lockstep("inspect", file, "--tick", "500");
  assert.ok(stdout.includes(`[id=${id}].accel_command = ${value}\n`), value);
  assert.ok(await page.locator("#acceleration-chart").isVisible());
});

test("the jump to a divergence lands where diff says, and marks the field", async (t) => {
  const files = [record(t, TOWN, ["--set", "drive.time_gap=2"]), record(t, TOWN)];
  const { tick, fields } = JSON.parse(lockstep("diff", ...files, "--json").stdout).first_divergence;
  const page = await open(t, files);
  await page.click("#to-divergence");
  await untilTick(page, tick);
  await page.locator("#changes-hint", { hasText: `at tick ${tick}` }).waitFor();
  assert.equal(await page.locator("#change-rows tr.differs").count(), fields.length);
  await page.locator("#change-rows button").first().click();
  const marked = await page.locator("#fields tr.differs td:first-child").first().innerText();
  assert.ok(fields.some(({ path }) => path.endsWith(`.${marked}`)), marked);

  await page.keyboard.press("m");
  await page.keyboard.press("End");
  await page.locator("#changes-hint", { hasText: "at tick 1200" }).waitFor({ state: "attached" });
  const drawn = async (key) => {
    await page.keyboard.press(key);
    await untilDrawn(page);
    return pixelsOf(page);
  };
  const haunted = await drawn("c"); // which only draws again
  assert.ok(haunted !== await drawn("g"), "the ghost was drawn");
});

test("opened at a divergence whose build is not at hand, it leads to the keyframe", async (t) => {
  const file = record(t, "seconds = 20", [], TOY);
  const page = await open(t, [file, "--tick", "200"], TOY, { TOY_BUILD: '{"fault_at":200}' });
  await page.locator("#notes", { hasText: "known only at keyframes" }).waitFor();
  await page.locator("#entity-name", { hasText: "traffic bus 2" }).waitFor({ state: "attached" });
  await page.getByText("Only one run's state is known at tick 200").waitFor();
  await page.getByText("Compare at keyframe 300").click();
  await page.locator("#change-rows", { hasText: "sim.world.cars[id=2]" }).waitFor();
  await page.keyboard.press("ArrowRight");
  await page.locator("#caption", { hasText: "next keyframe, tick 600" }).waitFor();
});

test("the next event is a key away", async (t) => {
  const crash = fileURLToPath(new URL("../../../../goldens/sim/crash.replay", import.meta.url));
  const page = await open(t, [crash]);
  await page.getByText("Identical to the recording").waitFor();
  await page.click("#events-tab");
  await page.keyboard.press("e");
  const current = page.locator("#event-list [aria-current=true]", { hasText: "collision" });
  assert.equal(await current.locator("span").first().innerText(), await page.innerText("#clock"));
});

test("a game without scenery is shown, with its own legend", async (t) => {
  const page = await open(t, [record(t, "seconds = 5", [], POND)], POND);
  assert.match(await page.innerText("#legend"), /duck[^]*8/);
  const light = await pixelsOf(page);
  // Playwright cannot emulate the system's theme in Firefox.
  await (IS_FIREFOX ? page.keyboard.press("t") : page.emulateMedia({ colorScheme: "dark" }));
  await page.waitForFunction((old) => document.querySelector("#view").toDataURL() !== old, light);
});

test("names stay text", async (t) => {
  const name = "<script>alert(1)</script>";
  const file = record(t, `level = { grid = 2, name = "${name}" }\nseconds = 1`);
  const renamed = file.replace("run.replay", `<img src=x>"|'.replay`);
  renameSync(file, renamed);
  const page = await open(t, [renamed]);
  assert.equal(await page.textContent("#name"), name);
  assert.equal(await page.textContent("#run"), `${renamed} on this build`);
});
