import assert from "node:assert/strict";
import { cpSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";

// The program serves the skin on top of the viewer's page, as one folder.
const served = mkdtempSync(join(tmpdir(), "lockstep-page-"));
for (const folder of ["app/viewer/page", "city/skin"]) {
  cpSync(new URL(`../../../../tools/${folder}`, import.meta.url), served, { recursive: true });
}
writeFileSync(join(served, "package.json"), '{"type": "module"}');
const load = (name) => import(pathToFileURL(join(served, name)));
const { Animator, clipFor, compassOf } = await load("animation.js");
const { Voice } = await load("voices.js");
rmSync(served, { recursive: true });

const degrees = (angle) => (angle * Math.PI) / 180;

test("a heading gives one of eight directions, which does not flicker at an edge", () => {
  const headings = [0, 45, 90, 135, 180, -180, -135, -90, -45];
  assert.deepEqual(headings.map((each) => compassOf(degrees(each))),
    ["N", "NE", "E", "SE", "S", "S", "SW", "W", "NW"]);
  assert.equal(compassOf(degrees(25)), "NE");
  assert.equal(compassOf(degrees(25), "N"), "N");
  assert.equal(compassOf(degrees(30), "N"), "NE");
});

test("a key names the clip, the weapon and, for most states, the direction", () => {
  assert.equal(clipFor("combat", "rifle", "SE").key, "combat_rifle_SE");
  assert.equal(clipFor("dead", "rifle", "SE").key, "death_rifle");
  assert.equal(clipFor("hunt", "unarmed", "W").key, "hunt_unarmed_W");
});

test("a clip is started once, and the torso's keeps the legs' out for a while", () => {
  const animator = new Animator();
  const [walk, aim] = [clipFor("patrol", "rifle", "N"), clipFor("combat", "rifle", "N")];
  assert.equal(animator.request(walk, 0), true);
  assert.equal(animator.request(walk, 1), false);
  assert.equal(animator.request(aim, 2), true);
  assert.equal(animator.request(walk, 31), false);
  assert.equal(animator.request(walk, 32), true);
  animator.request(aim, 33);
  animator.force(clipFor("dead", "rifle", "N"), 34);
  assert.equal(animator.playing.key, "death_rifle");
});

test("each call has a cooldown of its own", () => {
  const voice = new Voice();
  assert.equal(voice.call("patrol", 0), undefined);
  assert.equal(voice.call("combat", 0), "Contact!");
  assert.equal(voice.call("wounded", 1), "I'm hit!");
  assert.equal(voice.call("combat", 599), undefined);
  assert.equal(voice.call("combat", 600), "Contact!");
});
