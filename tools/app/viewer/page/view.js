// The entry point of `lockstep view`: connects the playhead, the panels, the buttons and the keys.

import { evidenceOf, showDisconnected, showOutline, showPosition } from "./captions.js";
import { Server } from "./connection.js";
import { EventList } from "./event_list.js";
import { Fetcher } from "./fetcher.js";
import { clamp } from "./geometry.js";
import { Inspector, TABS } from "./inspector.js";
import { Address } from "./investigate/address.js";
import { ChangeFinder } from "./investigate/change_finder.js";
import { Search } from "./investigate/search.js";
import { bindTickBox } from "./investigate/tick_box.js";
import { bindKeys } from "./keys.js";
import { COLOURS, DARK_COLOURS } from "./palette.js";
import { byId, offerHelp, showLevel } from "./panels.js";
import { Playhead } from "./playhead.js";
import { Scene } from "./scene.js";
import { Timeline } from "./timeline.js";

const SPEEDS = [0.1, 0.25, 0.5, 1, 2, 4, 8, 16, 64];
const TURN = Math.PI / 12; // of the side view, for each press
const MAX_FRAME = 0.5; // s: after a longer one, as in a hidden tab, playing does not leap ahead

/** @type {() => void} */
let onDisconnect = showDisconnected;
const server = new Server(() => onDisconnect());
const scenery = await server.scenery;
const playhead = new Playhead(await server.ask("outline", {}));
onDisconnect = () => {
  showDisconnected();
  playhead.disconnect();
};
const fetcher = new Fetcher(server, playhead);
let changed = true;
const redraw = () => (changed = true);

const scene = new Scene(byId("view"), scenery, playhead, (entity) => {
  camera.following = false;
  select(entity);
});
const { camera } = scene.stage;
const { framing, side } = scene;
const changes = new ChangeFinder(server, playhead);
/** @type {Inspector} */
const inspector = new Inspector(playhead, {
  goTo,
  goToChange: (path, direction) => changes.goToChange(path, direction, inspector.tab === "changes"),
});
const search = new Search(server, playhead, goTo);
const address = new Address(playhead, scene, inspector, search);
const events = new EventList(playhead, ({ tick, event, subject }) => {
  playhead.stopAt(tick);
  playhead.select(subject === null ? null : event.subject);
  if (subject !== null || event.position.x !== 0 || event.position.z !== 0) {
    framing.closeIn(event.position);
  }
}, redraw);
const timeline = new Timeline(byId("timeline"), playhead, events);

/** @param {number | null} entity */
function select(entity) {
  playhead.select(entity);
  inspector.open("entity");
}

/** @param {number} entity */
function goTo(entity) {
  select(entity);
  framing.closeIn();
}

/** @type {(direction: 1 | -1, bySecond: boolean) => void} */
const step = (direction, bySecond) => playhead.stopAt(bySecond
  ? playhead.tick + direction * Math.max(playhead.outline.rate, 1)
  : playhead.tickBeside(direction));

/** @param {number | null | undefined} tick */
async function compareAt(tick) {
  if (typeof tick === "number") {
    playhead.stopAt(tick);
    inspector.open("changes");
    const { selected } = playhead;
    const suspect = await fetcher.suspectAt(tick);
    if (suspect !== null && [selected, suspect].includes(playhead.selected)) {
      playhead.select(suspect);
      framing.closeIn();
    }
  }
}

/** @type {(items: number[], from: number, direction: number) => number | undefined} */
const beyond = (items, from, direction) =>
  items.filter((each) => (each - from) * direction > 0).at(direction > 0 ? 0 : -1);

/** @param {number} direction */
function selectNext(direction) {
  const ids = scene.entities.map(({ id }) => id).sort((a, b) => a - b);
  const next = playhead.selected === null ? undefined : beyond(ids, playhead.selected, direction);
  select(next ?? ids.at(direction > 0 ? 0 : -1) ?? null);
  framing.closeIn();
}

/** @param {number} index in `SPEEDS` */
function setSpeed(index) {
  byId("speed").selectedIndex = clamp(index, 0, SPEEDS.length - 1);
  playhead.speed = SPEEDS[byId("speed").selectedIndex];
}

/** @param {boolean} dark */
function setTheme(dark) {
  document.documentElement.classList.toggle("dark", dark);
  scene.stage.usePalette(dark ? DARK_COLOURS : COLOURS);
  redraw();
}

function toggleFollowing() {
  if (playhead.selected === null) {
    selectNext(1);
  } else if (scene.isFollowing) {
    camera.following = false;
  } else {
    framing.closeIn();
  }
}

/**
 * What each key does, without Shift and with it.
 * @type {Record<string, ((shift: boolean) => unknown) | undefined>}
 */
const KEYS = {
  " ": () => playhead.play(!playhead.playing),
  arrowleft: (shift) => step(-1, shift),
  arrowright: (shift) => step(1, shift),
  arrowup: () => setSpeed(SPEEDS.indexOf(playhead.speed) + 1),
  arrowdown: () => setSpeed(SPEEDS.indexOf(playhead.speed) - 1),
  home: () => playhead.stopAt(0),
  end: () => playhead.stopAt(playhead.outline.last_tick),
  d: (shift) => compareAt(shift ? evidenceOf(playhead)?.tick : playhead.outline.divergence.tick),
  e: (shift) => events.step(shift ? -1 : 1),
  k: (shift) => playhead.stopAt(beyond(playhead.outline.keyframes, playhead.tick, shift ? -1 : 1)),
  n: (shift) => selectNext(shift ? -1 : 1),
  escape: () => (playhead.message ? changes.cancel() : playhead.select(null)),
  "/": () => search.focus(),
  s: () => address.share(),
  f: toggleFollowing,
  m: () => scene.fit(),
  v: () => side.toggle(),
  "[": () => side.turn(-TURN),
  "]": () => side.turn(TURN),
  c: () => playhead.chart(null),
  g: () => (scene.showsGhost = !byId("ghost").classList.toggle("off")),
  t: () => setTheme(!document.documentElement.classList.contains("dark")),
  "+": () => camera.zoomBy(1.5),
  "=": () => camera.zoomBy(1.5),
  "-": () => camera.zoomBy(1 / 1.5),
  ...Object.fromEntries(TABS.map((tab, index) => [index + 1, () => inspector.open(tab)])),
};

bindKeys(KEYS, redraw);
byId("show-help").addEventListener("click", offerHelp());
byId("speed").append(...SPEEDS.map((speed) => new Option(`${speed}×`)));
byId("speed").addEventListener("change", () => {
  setSpeed(byId("speed").selectedIndex);
  byId("speed").blur();
});
bindTickBox(playhead);
byId("close-share").addEventListener("click", () => byId("share").close());
for (const canvas of [byId("view"), byId("side")]) {
  canvas.addEventListener("wheel", redraw);
  canvas.addEventListener("pointermove", (/** @type {PointerEvent} */ { buttons }) =>
    buttons !== 0 && redraw());
}
byId("axis").addEventListener("change", redraw);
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
// A trace with one entity or none opens on what there is to see.
playhead.addEventListener("picture", () => {
  const [first] = scene.entities;
  if (playhead.outline.is_trace && inspector.tab === "entity" && playhead.selected === null) {
    if (!first) {
      inspector.open("state");
    } else if (scene.entities.every(({ id }) => id === first.id)) {
      playhead.select(first.id);
    }
  }
}, { once: true });
for (const what of ["wanted", "outline", "picture", "details", "change"]) {
  playhead.addEventListener(what, redraw);
}
playhead.addEventListener("samples", () => changed || inspector.drawCharts());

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
    byId("follow").ariaPressed = String(scene.isFollowing);
    address.update();
  }
}

const prefersDark = matchMedia("(prefers-color-scheme: dark)");
prefersDark.addEventListener("change", () => setTheme(prefersDark.matches));
setTheme(prefersDark.matches);
setSpeed(SPEEDS.indexOf(1));
showLevel(scenery);
showOutline(playhead); // which offers the tabs that the address may name
const { first_shown: firstShown, first_entity: firstEntity } = playhead.outline;
if (address.restore()) {
  justOpened = false;
} else {
  playhead.seek(firstShown);
  if (firstEntity !== null) {
    justOpened = false;
    search.goToNamed(firstEntity, firstShown === playhead.outline.first_tick);
  }
}
takeOutline();
fetcher.run();
draw();
