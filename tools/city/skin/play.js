// Live play: draws the frames that the server sends, and sends it the controls.

/** @import { CityEvent, LiveFrame, Player, Session } from "./play_types.js" */
/** @import { Controls, Scenery, Vec2 } from "./types.js" */

import { connect } from "./connection.js";
import { offerDebugPanel, offerRoads, updateDebugPanel } from "./debug_panel.js";
import { showEnding } from "./ending.js";
import { blend } from "./frames.js";
import { clamp } from "./geometry.js";
import { showHud } from "./hud.js";
import { Devices, isControlKey } from "./input.js";
import { Minimap } from "./minimap.js";
import { noticesOf, showNotice } from "./notices.js";
import { COLOURS, DARK_COLOURS } from "./palette.js";
import { keepKeysIn } from "./panel_focus.js";
import { byId, keyOf, offerHelp, show, showLevel } from "./panels.js";
import { Stage } from "./stage.js";
import { TICKS_PER_SECOND } from "./tick_rate.js";

const AIM_LASTS = 2000; // ms after the pointer last moved
const MAX_UNDRAWN = 2000; // events: a hidden tab gets frames and draws none
const MAX_OFF_CENTRE = 0.26; // of the picture, for the player in a small arena
const DARK = matchMedia("(prefers-color-scheme: dark)");

/** @type {Session | undefined} */
let session;
/** @type {Stage | undefined} */
let stage;
/** @type {Minimap | undefined} */
let minimap;
/** @type {{earlier: LiveFrame, later: LiveFrame, arrival: number} | undefined} */
let frames;
/** @type {CityEvent[]} since the last frame that was drawn */
let undrawn = [];
let lastDrawn = 0;
/** @type {PointerEvent | undefined} */
let pointer;

/** @type {HTMLCanvasElement} */
const view = byId("view");
const input = new Devices(view, {
  onChange: () => send(controls()),
  onMark: mark,
  onUnknownPad: () =>
    showNotice({ text: "A gamepad without the standard mapping is ignored", tone: "plain" }),
});
const send = connect({ onStart, onFrame, onEnd: (ending) => showEnding(session, ending) });

view.addEventListener("pointermove", (event) => (pointer = event));
view.addEventListener("contextmenu", (event) => event.preventDefault());
byId("mark").addEventListener("click", mark);
DARK.addEventListener("change", usePalette);

addEventListener("keydown", (event) => {
  const isPlain = !event.ctrlKey && !event.metaKey && !event.altKey && !event.repeat;
  const letter = isPlain && !isControlKey(event) ? keyOf(event) : "";
  if (letter === "m" && stage?.camera.following) {
    stage.camera.fit(stage.scenery.bounds);
  } else if (letter === "m" || letter === "f") {
    stage?.camera.follow();
  } else if (letter === "t" && pointer && stage) {
    const at = stage.camera.placeAt(pointer);
    order(({ number }) => ({ teleport: { player: number, at } }));
  } else if (letter === "b") {
    mark();
  }
});

offerHelp();
offerDebugPanel(order);
keepKeysIn(byId("panels"));

/**
 * @param {Scenery} scenery
 * @param {Session} started
 */
function onStart(scenery, started) {
  session = started;
  stage = new Stage(view, scenery, TICKS_PER_SECOND);
  stage.camera.button = 2;
  usePalette();
  minimap = new Minimap(byId("minimap"), scenery);
  showLevel(scenery);
  show("description", session.description);
  offerRoads(session.roads);
  show("status", "Recording").classList.add("recording");
}

/** @param {LiveFrame} frame */
function onFrame(frame) {
  frames = { earlier: frames?.later ?? frame, later: frame, arrival: performance.now() };
  const events = [...frame.missed, ...frame.observation.events];
  undrawn = [...undrawn, ...events].slice(-MAX_UNDRAWN);
  noticesOf(frame, events).forEach(showNotice);
  updateDebugPanel(frame.status.player);
  input.pollPads();
  send(controls());
}

function usePalette() {
  stage?.usePalette(DARK.matches ? DARK_COLOURS : COLOURS);
}

/** @returns {Controls} */
function controls() {
  const own = frames?.later.observation.entities.find(({ id }) => id === frames?.later.focus);
  const onFoot = own?.form === "character";
  const read = input.read(onFoot);
  const moved = pointer && performance.now() - pointer.timeStamp < AIM_LASTS;
  const aims = read.fire || (onFoot && moved);
  return { ...read, aim: aims && pointer ? stage?.camera.placeAt(pointer) : undefined };
}

/** @param {(player: Player) => object} commandFor */
function order(commandFor) {
  const player = frames?.later.status.player;
  if (player) {
    send({ ...controls(), command: commandFor(player) });
  } else {
    showNotice({ text: "Refused: you have not joined yet", tone: "bad" });
  }
}

function mark() {
  send({ ...controls(), mark: true });
}

/**
 * Keeps the arena of tag in the middle, clear of the panels, as far as the player stays in view.
 * @param {Stage} shown
 * @param {Vec2} player
 */
function centreArena({ camera, scenery: { bounds } }, player) {
  const { low, high } = camera.view(0);
  for (const axis of /** @type {const} */ (["x", "z"])) {
    const reach = MAX_OFF_CENTRE * (high[axis] - low[axis]);
    if (bounds.high[axis] - bounds.low[axis] < 2 * (high[axis] - low[axis])) {
      const middle = (bounds.low[axis] + bounds.high[axis]) / 2 || 0; // a bare level has none
      camera.centre[axis] = clamp(middle, player[axis] - reach, player[axis] + reach);
    }
  }
}

function draw() {
  requestAnimationFrame(draw);
  if (!stage || !frames) {
    return;
  }
  const now = performance.now();
  const { earlier, later, arrival } = frames;
  const frame = blend(earlier, later, ((now - arrival) / 1000) * TICKS_PER_SECOND);
  frame.observation.events = undrawn.splice(0);
  const own = frame.observation.entities.find(({ id }) => id === frame.focus);
  if (own) {
    stage.camera.track(own, (now - lastDrawn) / 1000);
    if (stage.camera.following && frame.observation.counters?.some((c) => c.name === "lives")) {
      centreArena(stage, own.position);
    }
  }
  lastDrawn = now;
  const players = (frame.observation.counters ?? []).filter(({ name }) => name === "player");
  /** @type {Map<number, number[]>} the players' numbers, by the entity that shows them */
  const numbers = new Map();
  players.forEach(({ owner, value }) => numbers.set(owner, [...(numbers.get(owner) ?? []), value]));
  const labelled = [...numbers].filter(([id, all]) => id !== frame.focus || all.length > 1);
  const labels = new Map(labelled.map(([id, all]) => [id, `P${all.join(" P")}`]));
  stage.draw(frame, { labels });
  minimap?.draw(frame, own?.position ?? stage.camera.centre, numbers);
  showHud(later, own, players.length);
}

draw();
