// The entry point of `lockstep view`: connects the playhead, the panels, the buttons and the keys.

import { evidenceOf, showOutline, showPosition } from "./captions.js";
import { Server } from "./connection.js";
import { EventList } from "./event_list.js";
import { clamp } from "./geometry.js";
import { Inspector, TABS } from "./inspector.js";
import { COLOURS, DARK_COLOURS } from "./palette.js";
import { byId, offerHelp, show, showLevel } from "./panels.js";
import { Playhead } from "./playhead.js";
import { Scene } from "./scene.js";
import { Timeline } from "./timeline.js";
import { TICKS_PER_SECOND } from "./types.js";

const RATES = [0.1, 0.25, 0.5, 1, 2, 4, 8, 16, 64];
const MAX_FRAME = 0.5; // s: after a longer one, as in a hidden tab, playing does not leap ahead

const server = new Server(() => {
  show("verdict", "Disconnected: run lockstep view again");
  show("progress", "");
});
const scenery = await server.scenery;
const playhead = new Playhead(server, await server.ask("outline", {}));
let changed = true;
const redraw = () => (changed = true);

const scene = new Scene(byId("view"), scenery, playhead, (entity) => {
  camera.following = false;
  select(entity);
});
const { camera } = scene.stage;
const inspector = new Inspector(playhead, (entity) => {
  select(entity);
  scene.closeIn();
});
const events = new EventList(playhead, ({ tick, event }) => {
  stopAt(tick);
  playhead.select(event.subject);
  scene.closeIn(event.position);
}, redraw);
const timeline = new Timeline(byId("timeline"), playhead, events);

/** @param {number} entity */
function select(entity) {
  playhead.select(entity);
  inspector.open("entity");
}

/** @param {number | null | undefined} tick */
function stopAt(tick) {
  if (typeof tick === "number") {
    playhead.play(false);
    playhead.seek(tick);
  }
}

/** @param {number | null | undefined} tick */
async function compareAt(tick) {
  if (typeof tick === "number") {
    stopAt(tick);
    inspector.open("changes");
    const { selected } = playhead;
    const suspect = await playhead.suspectAt(tick);
    if (suspect && playhead.selected === selected) {
      playhead.select(suspect);
      scene.closeIn();
    }
  }
}

/** @type {(items: number[], from: number, direction: number) => number | undefined} */
const beyond = (items, from, direction) =>
  items.filter((each) => (each - from) * direction > 0).at(direction > 0 ? 0 : -1);

/** @param {number} direction */
function selectNext(direction) {
  const ids = scene.entities.map(({ id }) => id).sort((a, b) => a - b);
  select(beyond(ids, playhead.selected, direction) ?? ids.at(direction > 0 ? 0 : -1) ?? 0);
  scene.closeIn();
}

/** @param {number} index in `RATES` */
function setRate(index) {
  byId("rate").selectedIndex = clamp(index, 0, RATES.length - 1);
  playhead.rate = RATES[byId("rate").selectedIndex];
}

/** @param {boolean} dark */
function setTheme(dark) {
  document.documentElement.classList.toggle("dark", dark);
  scene.stage.usePalette(dark ? DARK_COLOURS : COLOURS);
  redraw();
}

function toggleFollowing() {
  if (playhead.selected === 0) {
    selectNext(1);
  } else if (camera.following) {
    camera.following = false;
  } else {
    scene.closeIn();
  }
}

/**
 * What each key does, without Shift and with it.
 * @type {Record<string, ((shift: boolean) => unknown) | undefined>}
 */
const KEYS = {
  " ": () => playhead.play(!playhead.playing),
  arrowleft: (shift) => stopAt(playhead.tick - (shift ? TICKS_PER_SECOND : 1)),
  arrowright: (shift) => stopAt(playhead.tick + (shift ? TICKS_PER_SECOND : 1)),
  arrowup: () => setRate(RATES.indexOf(playhead.rate) + 1),
  arrowdown: () => setRate(RATES.indexOf(playhead.rate) - 1),
  home: () => stopAt(0),
  end: () => stopAt(playhead.outline.last_tick),
  d: (shift) => compareAt(shift ? evidenceOf(playhead)?.tick : playhead.outline.divergence.tick),
  e: (shift) => events.step(shift ? -1 : 1),
  k: (shift) => stopAt(beyond(playhead.outline.keyframes, playhead.tick, shift ? -1 : 1)),
  n: (shift) => selectNext(shift ? -1 : 1),
  escape: () => playhead.select(0),
  f: toggleFollowing,
  m: () => scene.fit(),
  g: () => (scene.showsGhost = !byId("ghost").classList.toggle("off")),
  t: () => setTheme(!document.documentElement.classList.contains("dark")),
  "+": () => camera.zoomBy(1.5),
  "=": () => camera.zoomBy(1.5),
  "-": () => camera.zoomBy(1 / 1.5),
  ...Object.fromEntries(TABS.map((tab, index) => [index + 1, () => inspector.open(tab)])),
};

/** The key that each button presses. A trailing ! adds Shift. */
const BUTTONS = {
  "play": " ", "back": "arrowleft", "forward": "arrowright", "follow": "f", "fit": "m",
  "to-divergence": "d", "to-evidence": "d!", "next-event": "e", "previous-event": "e!",
  "next-keyframe": "k", "previous-keyframe": "k!", "theme": "t",
  "entity-tab": "1", "changes-tab": "2", "events-tab": "3",
};

addEventListener("keydown", (event) => {
  const action = KEYS[event.key.toLowerCase()];
  const target = /** @type {HTMLElement} */ (event.target);
  const itsOwn = target.matches("#tick, #rate") || (event.key === " " && target.matches(
    ":is(button, input):focus-visible"));
  const plain = !event.ctrlKey && !event.metaKey && !event.altKey;
  if (action && plain && !itsOwn && !byId("help").open) {
    event.preventDefault();
    action(event.shiftKey);
    redraw();
  }
});
for (const [id, key] of Object.entries(BUTTONS)) {
  byId(id).addEventListener("click", () => KEYS[key.replace("!", "")]?.(key.endsWith("!")));
}
addEventListener("click", ({ target, detail }) => {
  // After a mouse click, Space should toggle playback and not press that button again.
  if (detail > 0 && target instanceof HTMLElement) {
    target.closest("button")?.blur();
  }
  redraw();
});
byId("show-help").addEventListener("click", offerHelp());
byId("rate").append(...RATES.map((rate) => new Option(`${rate}×`)));
byId("rate").addEventListener("change", () => {
  setRate(byId("rate").selectedIndex);
  byId("rate").blur();
});
byId("tick").addEventListener("change", () => stopAt(Number(byId("tick").value)));
byId("tick").addEventListener("keydown", (/** @type {KeyboardEvent} */ { key }) =>
  key === "Enter" && byId("tick").blur());
byId("view").addEventListener("wheel", redraw);
byId("view").addEventListener("pointermove", (/** @type {PointerEvent} */ { buttons }) =>
  buttons !== 0 && redraw());
new ResizeObserver(redraw).observe(byId("view"));

let justOpened = true;
function takeOutline() {
  showOutline(playhead);
  events.update();
  const { divergence, first_shown: first } = playhead.outline;
  if (justOpened && divergence.tick !== null) {
    justOpened = false;
    if (first >= divergence.tick && playhead.tick === first && !playhead.playing) {
      compareAt(first);
    }
  }
}
playhead.addEventListener("outline", takeOutline);
playhead.addEventListener("details", () => inspector.update());
// A game without scenery can be fitted only now.
playhead.addEventListener("picture", () => playhead.selected || scene.fit(), { once: true });
for (const what of ["outline", "picture", "details", "change"]) {
  playhead.addEventListener(what, redraw);
}

let lastDrawn = performance.now();
function draw() {
  requestAnimationFrame(draw);
  const now = performance.now();
  playhead.advance(Math.min((now - lastDrawn) / 1000, MAX_FRAME));
  lastDrawn = now;
  if (changed) {
    changed = false;
    scene.draw();
    timeline.draw();
    inspector.drawCharts();
    if (inspector.tab === "events") {
      events.list();
    }
    showPosition(playhead);
    byId("follow").ariaPressed = String(camera.following && playhead.selected !== 0);
  }
}

const prefersDark = matchMedia("(prefers-color-scheme: dark)");
prefersDark.addEventListener("change", () => setTheme(prefersDark.matches));
setTheme(prefersDark.matches);
setRate(RATES.indexOf(1));
showLevel(scenery);
playhead.seek(playhead.outline.first_shown);
takeOutline();
playhead.run();
draw();
