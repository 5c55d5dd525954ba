// Live play: draws the frames that the server sends, and sends it the controls.

/** @import { Controls, Frame } from "./types.js" */

import { connect } from "./connection.js";
import { offerDebugPanel } from "./debug_panel.js";
import { blend } from "./frames.js";
import { showHud } from "./hud.js";
import { Devices, isTyped } from "./input.js";
import { Minimap } from "./minimap.js";
import { byId, offerHelp, show, showLevel } from "./panels.js";
import { Stage } from "./stage.js";
import { TICKS_PER_SECOND } from "./tick_rate.js";

/** @type {Stage | undefined} */
let stage;
/** @type {Minimap | undefined} */
let minimap;
/** @type {{earlier: Frame, later: Frame, arrival: number} | undefined} */
let frames;
let lastDrawn = 0;
/** @type {PointerEvent | undefined} */
let pointer;

const AIM_LASTS = 2000; // ms after the pointer last moved

/** @type {HTMLCanvasElement} */
const view = byId("view");
const input = new Devices(view, () => send(controls()));
const send = connect({
  onScenery(scenery) {
    stage = new Stage(view, scenery, TICKS_PER_SECOND);
    stage.camera.button = 2;
    minimap = new Minimap(byId("minimap"), scenery);
    showLevel(scenery);
    showStatus(true);
  },
  onFrame(frame) {
    frames = { earlier: frames?.later ?? frame, later: frame, arrival: performance.now() };
    send(controls());
  },
  onClose: () => showStatus(false),
});

view.addEventListener("pointermove", (event) => (pointer = event));
view.addEventListener("contextmenu", (event) => event.preventDefault());

addEventListener("keydown", (event) => {
  const letter = event.ctrlKey || event.metaKey || isTyped(event) ? "" : event.key.toLowerCase();
  if (letter === "m" && stage?.camera.following) {
    stage.camera.fit(stage.scenery.bounds);
  } else if (letter === "m" || letter === "f") {
    stage?.camera.follow();
  } else if (letter === "t" && pointer && stage) {
    order({ teleport: { player: ownNumber(), at: stage.camera.placeAt(pointer) } });
  }
});

offerHelp();
offerDebugPanel(order, ownNumber);

/** @returns {Controls} */
function controls() {
  const own = frames?.later.observation.entities.find(({ id }) => id === frames?.later.focus);
  const onFoot = own?.form === "character";
  const read = input.read(onFoot);
  const moved = pointer && performance.now() - pointer.timeStamp < AIM_LASTS;
  const aims = read.fire || (onFoot && moved);
  return { ...read, aim: aims && pointer ? stage?.camera.placeAt(pointer) : undefined };
}

/** @param {object} command */
function order(command) {
  send({ ...controls(), command });
}

function ownNumber() {
  const { focus, observation } = frames?.later ?? {};
  return observation?.counters?.find(({ name, owner }) => name === "player" && owner === focus)
    ?.value ?? 1;
}

/** @param {boolean} recording */
function showStatus(recording) {
  show("status", recording ? "Recording" : "Disconnected").classList.toggle("recording", recording);
}

function draw() {
  requestAnimationFrame(draw);
  if (!stage || !frames) {
    return;
  }
  const now = performance.now();
  const { earlier, later, arrival } = frames;
  const frame = blend(earlier, later, ((now - arrival) / 1000) * TICKS_PER_SECOND);
  const player = frame.observation.entities.find(({ id }) => id === frame.focus);
  if (player) {
    stage.camera.track(player, (now - lastDrawn) / 1000);
  }
  lastDrawn = now;
  const players = new Map((frame.observation.counters ?? [])
    .filter(({ name }) => name === "player")
    .map(({ owner, value }) => [owner, value]));
  const others = [...players].filter(([id]) => id !== frame.focus);
  stage.draw(frame, { labels: new Map(others.map(([id, number]) => [id, `P${number}`])) });
  minimap?.draw(frame, player?.position ?? stage.camera.centre, players);
  showHud(frame, player, players);
}

draw();
