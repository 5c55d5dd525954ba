// Live play: draws the frames that the server sends, and sends it the controls.

/** @import { Entity, Frame } from "./types.js" */

import { connect } from "./connection.js";
import { blend } from "./frames.js";
import { Input } from "./input.js";
import { Minimap } from "./minimap.js";
import { byId, clockText, offerHelp, show, showLevel } from "./panels.js";
import { Stage } from "./stage.js";
import { TICKS_PER_SECOND } from "./types.js";

/** @type {Stage | undefined} */
let stage;
/** @type {Minimap | undefined} */
let minimap;
/** @type {{earlier: Frame, later: Frame, arrival: number} | undefined} */
let frames;
let lastDrawn = 0;

const input = new Input(() => send(input.read()));
const send = connect({
  onScenery(scenery) {
    stage = new Stage(byId("view"), scenery);
    minimap = new Minimap(byId("minimap"), scenery);
    showLevel(scenery);
    showStatus(true);
  },
  onFrame(frame) {
    frames = { earlier: frames?.later ?? frame, later: frame, arrival: performance.now() };
    send(input.read());
  },
  onClose: () => showStatus(false),
});

addEventListener("keydown", ({ key, ctrlKey, metaKey }) => {
  const letter = ctrlKey || metaKey ? "" : key.toLowerCase();
  if (letter === "m" && stage?.camera.following) {
    stage.camera.fit(stage.scenery.bounds);
  } else if (letter === "m" || letter === "f") {
    stage?.camera.follow();
  }
});

offerHelp();

/** @param {boolean} recording */
function showStatus(recording) {
  show("status", recording ? "Recording" : "Disconnected").classList.toggle("recording", recording);
}

/**
 * @param {Frame} frame
 * @param {Entity | undefined} own
 * @param {Map<number, number>} players each one's number, by the entity that it moves
 */
function showHud({ tick, focus, observation }, own, players) {
  show("clock", clockText(tick));
  show("players", players.size > 1 ? `${players.size} players` : "");
  show("speed", Math.abs((own?.speed ?? 0) * 3.6).toFixed(0));
  const reversing = own && own.speed < -0.1 ? " · reverse" : "";
  const who = players.has(focus) ? `Player ${players.get(focus)} · ` : "";
  show("vehicle", own ? who + own.class + reversing : "Waiting for room to join");
  const counters = (observation.counters ?? []).filter(
    ({ name, owner }) => name !== "player" && (owner === 0 || owner === focus));
  show("counters", counters.map(({ name, value }) => `${name} ${value}`).join("\n"));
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
