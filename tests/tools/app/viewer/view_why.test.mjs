// Going to anything in `lockstep view`, and asking why, in a browser.

import assert from "node:assert/strict";
import { after, test } from "node:test";

import { launch, openPage } from "./chromium.mjs";
import { lockstep, POND, record } from "./lockstep.mjs";
import { linesOf, openView, pixelsOf, trace, untilDrawn, untilTick } from "./view_client.mjs";

// The car has to stop for a dummy that appears on its one-way road.
const STREET = `seconds = 24
level.nodes = [{ id = "a", at = [0, -50] }, { id = "b", at = [0, 900] }]
level.roads = [{ from = "a", to = "b", one_way = true }]
vehicles = [{ name = "hero", at = [0, 0], speed = 12, driver = "traffic" }]
commands = [
  { at = 4, do.spawn_dummy = { name = "jaywalker", at = [0, 75] } },
  { at = 12, do.remove = { id = "jaywalker" } },
  { at = 14, do.spawn = { name = "late", class = "van", at = [-30, 300] } },
]`;

const browser = await launch();
after(() => browser.close());

const open = (t, ...rest) => openView(t, browser, ...rest);
const whyOf = (page, topic, hasText) => page.locator(`#why [data-topic=${topic}]`, { hasText });
const titled = (page, hasText) => page.locator("#entity-name", { hasText }).waitFor();
const rowOf = (page, name) => page.locator(`#fields tr:has(td:text-is('${name}'))`).last();

test("the look line of metrics names the cause, and its address reopens the picture", async (t) => {
  const file = record(t, STREET);
  const words = /look: +\S+ view (.*)/.exec(lockstep("metrics", file).stdout)[1].split(" ");
  const { time, entity } =
    JSON.parse(lockstep("metrics", file, "--json").stdout).traffic.worst.decel_max;
  const page = await open(t, words);
  await untilTick(page, Math.round(time * 60));
  await titled(page, `traffic sedan ${entity}`);
  await whyOf(page, "limit", /^person: .* ahead/).waitFor();
  await whyOf(page, "route", /planned the next \d+ m/).waitFor();
  await whyOf(page, "mode", /^giveway since 0:0.*was drive.*on foot/).waitFor();
  await page.locator("#causes[aria-busy=false]").waitFor();
  assert.deepEqual(await page.locator("#cause-key li").allTextContents(), ["open road", "person"]);

  await page.keyboard.press("-");
  await page.waitForFunction(() => location.hash.includes("zoom=6&follow=1"));
  const again = await openPage(t, browser, await page.evaluate(() => location.href));
  await whyOf(again, "mode", "on foot").waitFor();
  await again.getByText("Identical to the recording").waitFor();
  // The first picture at a zoom is not made of tiles, so each page draws once more.
  for (const each of [page, again]) {
    await each.keyboard.press("c");
    await untilDrawn(each);
  }
  assert.ok(await pixelsOf(again) === await pixelsOf(page), "the pictures differ");

  await again.keyboard.press("s");
  assert.ok((await again.textContent("#share-command")).endsWith(` view ${words.join(" ")}`));
});

test("the line on the map leads to the cause, and the panel links to it", async (t) => {
  const page = await open(t, [record(t, STREET), "--time", "0:09", "--entity", "hero"]);
  await untilTick(page, 540);
  await whyOf(page, "limit", "person").waitFor();
  await page.waitForFunction(() => {
    const canvas = document.querySelector("#view");
    const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height / 2);
    return data.some((red, at) => at % 4 === 0 && red === 255 && data[at + 1] === 45);
  });
  const since = whyOf(page, "mode", "since").locator("button").first();
  const time = await since.textContent();
  await since.click();
  await page.locator("#clock", { hasText: time }).waitFor();
  await whyOf(page, "limit", "person").locator("button").click();
  await titled(page, "dummy person 3");
  assert.equal(await page.textContent("#given-name"), "jaywalker");
});

test("search finds a name, a kind or an id, at a tick when it is there", async (t) => {
  const page = await open(t, [record(t, STREET)]);
  await page.getByText("Identical to the recording").waitFor();
  const find = async (text) => {
    await page.keyboard.press("/");
    await page.keyboard.type(text);
  };
  await find("late");
  await page.keyboard.press("Enter");
  await titled(page, "parked van 4");
  await untilTick(page, 841);
  await find("dum");
  await page.locator("#found li", { hasText: "jaywalker: dummy person 3" }).click();
  await untilTick(page, 720);
  await find("1");
  await page.keyboard.press("Enter");
  await titled(page, "traffic sedan 1");
  await find("nobody");
  await page.getByText("Nothing matches.").waitFor();
  await page.keyboard.press("Escape");

  for (const [text, tick] of [["2.5", 150], ["0:07", 420], ["3s", 180], ["77", 77]]) {
    await page.fill("#tick", text);
    await page.keyboard.press("Enter");
    await untilTick(page, tick);
  }
});

test("an unknown --entity is named on the page", async (t) => {
  const page = await open(t, [record(t, STREET), "--entity", "<b>villain"]);
  await page.locator("#caption", { hasText: 'the name "<b>villain"' }).waitFor();
});

test("an id in a field is a link, and any field leads to its last change", async (t) => {
  const page = await open(t, [record(t, STREET), "--time", "20", "--entity", "1"]);
  const lastChange = (name) => rowOf(page, name).locator(".last-change");
  await lastChange("held_by").click();
  await untilTick(page, 722);
  await page.locator("#caption", { hasText: "held_by changed here, from 3 to 0" }).waitFor();
  await lastChange("held_by").click();
  await page.locator("#caption", { hasText: "from 0 to 3" }).waitFor();
  const tick = Number(await page.inputValue("#tick"));
  assert.ok(tick > 241 && tick < 720, String(tick));

  await lastChange("class").click();
  await page.locator("#caption", { hasText: "does not change before this tick" }).waitFor();
  await page.keyboard.down("Shift");
  await lastChange("mode").click();
  await page.keyboard.up("Shift");
  await page.locator("#caption", { hasText: "mode changed here, from giveway to drive" }).waitFor();
  await page.fill("#tick", String(tick));
  await page.keyboard.press("Enter");
  await rowOf(page, "held_by").locator("button.link").click();
  await titled(page, "dummy person 3");
});

test("a trace has search, links, modes and last changes", async (t) => {
  const file = trace(t, linesOf(300, (tick) => ({
    tick: 2 * tick,
    units: [
      { id: "hero", x: tick, y: 0, mode: tick < 100 ? "walk" : "run", target: "orc",
        tag: tick < 40 ? "a" : "b" },
      { id: "orc", x: 50, y: 9 },
    ],
  })));
  const page = await open(t, [file, "--tick", "500", "--entity", "hero"]);
  await whyOf(page, "mode", /^run since 0:03.33 \(was walk\)/).waitFor();
  await rowOf(page, "tag").locator(".last-change").click();
  await untilTick(page, 80);
  await rowOf(page, "target").locator("button.link").click();
  await titled(page, "orc");
});

test("another game gives explanations of its own", async (t) => {
  const file = record(t, "seconds = 5", [], POND);
  const page = await open(t, [file, "--tick", "120", "--entity", "3"], POND);
  await whyOf(page, "goal", "It paddles to the bread.").waitFor();
});

test("under Differences, a change in the ghost counts too", async (t) => {
  const files = [Infinity, 70].map((from) =>
    trace(t, linesOf(300, (tick) => ({ tick, ammo: tick < from ? 5 : 6 }))));
  const page = await open(t, [...files, "--tick", "290"]);
  await page.locator("#change-rows .last-change").click();
  await page.locator("#caption", { hasText: "from 5 (ghost 5) to 5 (ghost 6)" }).waitFor();
  await untilTick(page, 70);
});

test("an edited address may name an entity, and cannot put the camera out of reach", async (t) => {
  const page = await open(t, [record(t, STREET)]);
  await page.evaluate(() => (location.hash = "tick=9&entity=hero&x=1e30&z=0&zoom=9"));
  await untilTick(page, 9);
  await titled(page, "traffic sedan 1");
});

test("an edit of the address is not overwritten before the page has read it", async (t) => {
  const page = await open(t, [record(t, STREET)]);
  const hash = await page.evaluate(() => {
    location.hash = "tick=9";
    document.body.dispatchEvent(new KeyboardEvent("keydown", { key: "s", bubbles: true }));
    return location.hash; // sharing writes the address at once, ahead of "hashchange"
  });
  assert.equal(hash, "#tick=9");
  await page.locator("#share[open]").waitFor();
  await untilTick(page, 9);
});
