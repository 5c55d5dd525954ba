// Live play: draws the frames that the server sends, and sends it the controls.

/** @import { Frame } from "./types.js" */

import { connect } from "./connection.js";
import { blend } from "./frames.js";
import { Input } from "./input.js";
import { showLevel, showProgress, showStatus } from "./panels.js";
import { Stage } from "./stage.js";
import { TICKS_PER_SECOND } from "./types.js";

/** @type {Stage | undefined} */
let stage;
/** @type {{earlier: Frame, later: Frame, arrival: number} | undefined} */
let frames;
let lastDrawn = 0;

const input = new Input(() => send(input.read()));
const send = connect({
  onScenery(scenery) {
    stage = new Stage(/** @type {HTMLCanvasElement} */ (document.getElementById("view")), scenery);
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
  stage.draw(frame);
  showProgress(frame.tick, player?.speed ?? 0);
}

draw();
