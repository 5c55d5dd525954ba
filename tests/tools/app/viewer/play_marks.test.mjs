// Marks, and the end of a session of live play.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { existsSync, statSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { after, test } from "node:test";

import { launch, openPage } from "./chromium.mjs";
import { LOCKSTEP, lockstep, record, replay, scratch, serve } from "./lockstep.mjs";
import { joinAsTab, openPlay, playText, until, untilNotice, untilText } from "./play_client.mjs";
import { openView, untilTick } from "./view_client.mjs";

const browser = await launch();
after(() => browser.close());

const GRID = "level = { grid = 2 }";
const marksOf = (file) => JSON.parse(lockstep("inspect", file, "--json").stdout).marks;
const commandsOn = (page) => page.locator("#ending code").allTextContents();
const shell = (command, cwd) => spawnSync("sh", ["-c", command], { cwd, encoding: "utf8" });

async function pressMark(page) {
  await page.keyboard.press("b");
  return Number((await untilNotice(page, "Marked")).match(/tick (\d+)/)[1]);
}

/** Plays into a file whose name means something to a shell and to HTML. */
async function playIntoOddFile(t, text = GRID, program = resolve(LOCKSTEP), before = []) {
  const scenario = scratch(t, "s.toml", `seconds = 1\n${text}`);
  const folder = dirname(scenario);
  const file = join(folder, "it's <b> $HOME.replay");
  return { folder, file, ...(await serve(t, [...before, "play", scenario, "-o", file], program)) };
}

test("a mark is in the file and in the viewer, and the file becomes a golden", async (t) => {
  const game = await playIntoOddFile(t);
  const page = await openPlay(t, browser, game);
  const tick = await pressMark(page);
  const { status, stdout } = await game.stop();
  assert.equal(status, 0);
  assert.deepEqual(marksOf(game.file), [tick]);
  assert.match(lockstep("inspect", game.file).stdout, new RegExp(`marks +\\[${tick}\\]`));
  assert.equal(replay(game.file).verdict, "identical");

  await untilText(page, "#ending", `${game.file} is whole`);
  assert.match(stdout, /the file is whole, with 1 mark\n/);
  const commands = await commandsOn(page);
  assert.deepEqual(commands, [...stdout.matchAll(/^ {2}(?:check|view|keep) [^:]+: (.*)$/gm)]
    .map(([, command]) => command));
  assert.equal(shell(`printf '%s\\n' ${commands[1]}`).stdout.split("\n")[2], game.file);
  assert.equal(shell(commands[2], game.folder).status, 0);
  assert.ok(existsSync(join(game.folder, "goldens/my-drive.replay")));

  const viewer = await openView(t, browser, [game.file]);
  await viewer.locator("#event-types label", { hasText: "mark" }).waitFor({ state: "attached" });
  // E, for the next event, on a Cyrillic layout.
  await viewer.locator("body").dispatchEvent("keydown", { key: "у", code: "KeyE" });
  await untilTick(viewer, tick);
});

test("after a kill the page says how to recover the file, and the mark survives", async (t) => {
  const game = await playIntoOddFile(t);
  const page = await openPlay(t, browser, game);
  const tick = await pressMark(page);
  await until(page, (marked) => window.kept.message.tick > marked, tick);
  await game.stop("SIGKILL");
  await untilText(page, "#ending", `If it was killed, ${game.file} is cut short`);
  assert.equal(await page.textContent("#status"), "Disconnected");
  assert.equal(replay(game.file).complete, false);

  assert.equal(shell((await commandsOn(page)).at(-1)).status, 0);
  const recovered = game.file.replace(".replay", "-recovered.replay");
  const { verdict, complete } = replay(recovered);
  assert.deepEqual([verdict, complete, marksOf(recovered)], ["identical", true, [tick]]);
});

test("when a write fails, the page says that the file is cut short", async (t) => {
  // Tag writes nothing more until the page is there.
  const tag = `${GRID}\ntag = { lanterns = [[0, 20]] }`;
  const blocks = Math.ceil(statSync(record(t, `seconds = 1\n${tag}`)).size / 512) + 1;
  const limited = ["-c", `trap "" XFSZ; ulimit -f ${blocks}; exec "$0" "$@"`, resolve(LOCKSTEP)];
  const game = await playIntoOddFile(t, tag, "sh", limited);
  const page = await openPage(t, browser, game.address);
  await untilText(page, "#ending", `${game.file} is cut short`);
  assert.equal((await game.stop()).status, 2);
  assert.equal(shell((await commandsOn(page)).at(-1)).status, 0);
});

test("--json lists the marks of every tab, and a scripted recording has none", async (t) => {
  const game = await playText(t, GRID, "--json");
  const ticks = [];
  for (const tab of [joinAsTab(t, game), joinAsTab(t, game)]) {
    await tab.until(() => true);
    tab.send({ mark: true });
    ticks.push((await tab.until(({ status }) => status.replies.length > 0)).status.replies[0].tick);
  }
  const { complete, marks } = JSON.parse((await game.stop()).stdout);
  assert.deepEqual([complete, marks, marksOf(game.file)], [true, ticks, ticks]);
  assert.deepEqual(marksOf(record(t, `seconds = 1\n${GRID}`)), []);
});
