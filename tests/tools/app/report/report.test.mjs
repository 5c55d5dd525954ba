// The reports of gate, diff and metrics: opened from the disk in Chromium, and read as text.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";

import { launch, openPage } from "../viewer/chromium.mjs";
import { LOCKSTEP, lockstep, scratch, TOY } from "../viewer/lockstep.mjs";

const TRAFFIC = "level = { grid = 3 }\nseconds = 12\ntraffic = { cars = 16, everywhere = true }\n";
const CHANGE = ["--set", "drive.max_accel=4.5"];
const HOSTILE = "=1+1 <script>window.ran=1</script><img src=x> \"q\" 'q' a|b ``` [x](y) @team";

const browser = await launch();
after(() => browser.close());

/** A folder with accepted goldens of these scenarios, by name. */
function project(t, scenarios) {
  const root = scratch(t, "project");
  mkdirSync(join(root, "scenarios"), { recursive: true });
  for (const [name, text] of Object.entries(scenarios)) {
    writeFileSync(join(root, "scenarios", `${name}.toml`), text);
  }
  assert.equal(lockstep("accept", "--root", root).status, 0);
  return root;
}

function gate(root, ...words) {
  const [html, markdown, junit] = ["r.html", "r.md", "r.xml"].map((name) => join(root, name));
  const { status } = lockstep(
    "gate", "--root", root, "--html", html, "--markdown", markdown, "--junit", junit, ...words);
  return { status, html, markdown: readFileSync(markdown, "utf8"), junit };
}

/** Opens a report, which may ask for nothing but itself. */
async function open(t, file) {
  const requests = [];
  const page = await openPage(t, browser, pathToFileURL(file).href, (each) =>
    each.on("request", (request) => requests.push(request.url())));
  t.after(() => assert.equal(requests.filter((url) => !url.startsWith("data:")).length, 1));
  return page;
}

const picture = (canvas) => canvas.evaluate((element) => element.toDataURL());

test("a failed gate's page has its verdicts first, and a clip that plays", async (t) => {
  const root = project(t, { empty: "level = { grid = 2 }\nseconds = 1", traffic: TRAFFIC });
  const { status, html, markdown } = gate(root, ...CHANGE);
  assert.equal(status, 1);
  const page = await open(t, html);
  assert.match(await page.textContent("h1"), /1 passed, 1 failed: 1 changed/);
  assert.deepEqual(await page.locator(".verdicts .badge").allTextContents(),
    ["✗ diverged"]);
  assert.match(await page.textContent(".details"), /drive.max_accel 2.5 -> 4.5/);
  assert.equal(await page.locator(".distribution .base, .distribution .head").count(), 2);
  assert.match(await page.textContent("figcaption"), /Dashed outlines are the base/);
  assert.match(await page.textContent(".changes .metrics"), /traffic.accel_p99/);
  assert.match(markdown, /### What changed[^]*`traffic.accel_p99` \| 2\.\d+ \| 4\.\d+/);

  const clip = page.locator("canvas.clip");
  await clip.scrollIntoViewIfNeeded();
  await page.locator("output", { hasText: "tick" }).waitFor();
  const before = await picture(clip);
  await page.getByRole("button", { name: "Play" }).click();
  await page.locator("output", { hasText: /tick [1-9]\d\d/ }).waitFor();
  await page.getByRole("slider").press("End");
  assert.equal(await page.textContent("button"), "Play");
  assert.notEqual(await picture(clip), before);

  assert.match(markdown, /```sh\n\S+ gate traffic --root \S+ --set drive.max_accel=4.5\n```\n$/);
});

test("a clip plays at the game's own rate", async (t) => {
  const scenario = scratch(t, "cars.toml", "seconds = 10");
  const html = scenario.replace("cars.toml", "r.html");
  spawnSync(TOY, ["diff", scenario, "--set", "drive.accel=4", "--seeds", "2", "--html", html],
    { env: { ...process.env, TOY_BUILD: '{"rate":20}' } });
  const page = await open(t, html);
  await page.locator("canvas.clip").scrollIntoViewIfNeeded();
  await page.locator("output", { hasText: "tick" }).waitFor();
  const last = Number(await page.getByRole("slider").getAttribute("max"));
  await page.getByRole("slider").fill(String(last - 15));
  const began = performance.now();
  await page.getByRole("button", { name: "Play" }).click();
  await page.locator("output", { hasText: `tick ${last}` }).waitFor();
  assert.ok(performance.now() - began > 650, "15 ticks take 0.75 s");
});

test("a narrow page keeps each verdict in sight, and breaks no word", async (t) => {
  const root = project(t, { first: TRAFFIC, second: TRAFFIC });
  const html = join(root, "diff.html");
  lockstep("diff", "--root", root, "--base", LOCKSTEP, "--seeds", "3", ...CHANGE, "--html", html);
  const page = await open(t, html);
  for (const width of [683, 390]) {
    await page.setViewportSize({ width, height: 800 });
    const ends = await page.locator(".metrics .verdict:visible")
      .evaluateAll((cells) => cells.map((cell) => cell.getBoundingClientRect().right));
    assert.ok(ends.length > 2 && Math.max(...ends) <= width, `${ends} at ${width}`);
    assert.deepEqual(await page.evaluate(() => {
      const texts = document.createTreeWalker(document.querySelector("main"), NodeFilter.SHOW_TEXT);
      const broken = [];
      while (texts.nextNode()) {
        const words = texts.currentNode.data.matchAll(/(?<=^| )\w{2,12}(?= |$)/g);
        for (const { 0: word, index } of words) {
          const range = new Range();
          range.setStart(texts.currentNode, index);
          range.setEnd(texts.currentNode, index + word.length);
          broken.push(...(range.getClientRects().length > 1 ? [word] : []));
        }
      }
      return broken;
    }), []);
    assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
  }
});

test("the summary ends with the commands that reproduce and accept", (t) => {
  const root = project(t, { traffic: TRAFFIC });
  assert.match(gate(root).markdown, /^## ✓ Lockstep gate: 1 passed, 0 failed, 720 ticks.*\n$/);
  writeFileSync(join(root, "scenarios/traffic.toml"), `seed = 2\n${TRAFFIC}`);
  const [reproduce, accept] = gate(root).markdown.split("\n").slice(-4, -2);
  const run = (command) => lockstep(...command.split(" ").slice(1)).status;
  assert.deepEqual([run(reproduce), run(accept), run(reproduce)], [1, 0, 0]);
});

test("a diff's page has intervals, and follows the entity that diverged first", async (t) => {
  const scenario = scratch(t, "traffic.toml", TRAFFIC);
  const html = scratch(t, "diff.html");
  assert.equal(lockstep("diff", scenario, "--seeds", "6", ...CHANGE, "--html", html).status, 1);
  const page = await open(t, html);
  assert.match(await page.textContent("h1"), /✗ regressed/);
  const row = page.locator(".metrics tr", { hasText: "traffic.accel_p99" });
  assert.match(await row.textContent(), /\+[\d.]+ to \+[\d.]+.*✗ regressed/);
  const title = await page.textContent("figure h3");
  const [, id, seed, tick] =
    title.match(/Following traffic \w+ (\d+) .* seed (\d+), at tick (\d+)/);
  const [base, head] = [[], CHANGE].map((change) => {
    const file = scratch(t, "run.replay");
    lockstep("record", scenario, "--seed", seed, "-o", file, ...change);
    return [tick - 1, tick].map((each) => JSON.parse(
      lockstep("inspect", file, "--tick", `${each}`, "--json", ...change).stdout,
    ).observation.entities);
  });
  assert.deepEqual(head[0], base[0]);
  assert.notDeepEqual(...[base, head].map((run) => run[1].find((each) => `${each.id}` === id)));
});

test("recordings and speed traces get a page too", async (t) => {
  const root = project(t, { a: TRAFFIC, b: `tuning.drive.time_gap = 2\n${TRAFFIC}` });
  const [a, b] = ["a", "b"].map((name) => join(root, "goldens", `${name}.replay`));
  const trace = scratch(t, "trace.csv", "time,speed\n0,9\n1,5\n2,6\n");
  for (const [status, clips, ...words] of [
    [1, 1, "diff", a, b],
    [1, 1, "diff", a, ...CHANGE],
    [0, 1, "metrics", a],
    [0, 0, "metrics", trace],
  ]) {
    const html = scratch(t, "report.html");
    assert.equal(lockstep(...words, "--html", html).status, status);
    const page = await open(t, html);
    assert.equal(await page.locator("canvas.clip").count(), clips, words.join(" "));
    assert.equal(await page.locator(".distribution").count(), 1);
    assert.doesNotMatch(await page.textContent("main"), /no picture|not available/);
  }
});

test("names and descriptions stay text", async (t) => {
  const name = HOSTILE.replaceAll("/", "");
  const quoted = JSON.stringify(HOSTILE);
  const level = `level = { grid = 3, name = ${quoted}, credit = ${quoted} }`;
  const root = project(t, { ok: "level = { grid = 2 }\nseconds = 1",
    [name]: `description = ${quoted}\n${TRAFFIC.replace(/level.*/, level)}` });
  const { html, markdown, junit } = gate(root, ...CHANGE);

  const page = await open(t, html);
  assert.equal(await page.textContent(".verdicts a"), name);
  assert.equal(await page.textContent("#item-0 .quiet"), HOSTILE);
  assert.equal(await page.evaluate(() => window.ran ?? document.images.length), 0);

  const names = await page.evaluate((xml) => {
    const cases = new DOMParser().parseFromString(xml, "text/xml").querySelectorAll("testcase");
    return [...cases].map((each) => each.getAttribute("name"));
  }, readFileSync(junit, "utf8"));
  assert.deepEqual(names.sort(), [name, "ok"]);

  const row = markdown.split("\n").find((line) => line.includes("✗ changed: diverged |"));
  assert.equal(row.split(/(?<!\\)\|/).length, 5, "three cells");
  assert.doesNotMatch(markdown.replace(/(`+)[^`][^]*?(?<!`)\1(?!`)/g, ""), /script|img|@team|\]\(/);
});

test("five failures are small, and any number is capped", (t) => {
  const town = TRAFFIC.replace("grid = 3", "grid = 9, lanes = 2").replace("16", "150");
  const many = Object.fromEntries(Array.from({ length: 300 }, (_, index) => [
    `${index < 13 ? "a" : "b".repeat(150)}-${index}`,
    index < 13 ? town : `description = "${"long ".repeat(400)}"\n${TRAFFIC.replace("12", "1")}`,
  ]));
  const root = project(t, many);
  const five = statSync(gate(root, "a-[0-4]", ...CHANGE).html).size;
  assert.ok(five < 5e6, `${five}`);
  const { html, markdown } = gate(root, ...CHANGE);
  assert.match(markdown, /0 passed, 300 failed/);
  assert.match(markdown, /and \d+ more/);
  assert.ok(markdown.length < 60_000, `${markdown.length}`);
  assert.ok(statSync(html).size < 25e6);
  t.diagnostic(`bytes: five ${five}, all ${statSync(html).size}, Markdown ${markdown.length}`);
  assert.equal(readFileSync(html, "utf8").match(/<canvas class="clip">/g).length, 12);
});
