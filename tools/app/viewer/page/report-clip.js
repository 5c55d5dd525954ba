// The clip player of an HTML report.

/** @import { PackedClip } from "./report-data.js" */
/** @import { Stage } from "./stage.js" */
/** @import { Frame } from "./types.js" */
import { blend } from "./frames.js";
import { unpackFrames } from "./report-data.js";

const MAX_BLEND = 0.2; // s: frames farther apart are keyframes, with nothing known between

/**
 * @param {Frame[]} frames
 * @param {number} tick
 * @param {number} rate ticks a second
 */
function frameAt(frames, tick, rate) {
  const reach = Math.max(MAX_BLEND * rate, 1);
  const next = frames.findIndex((frame) => frame.tick >= tick);
  const [earlier, later] = [frames[next - 1], frames[next]];
  if (earlier && later && later.tick - earlier.tick <= reach) {
    return blend(earlier, later, (tick - earlier.tick) / (later.tick - earlier.tick));
  }
  return frames.find((frame) => Math.abs(frame.tick - tick) <= reach / 2);
}

/**
 * Plays a clip, controlled by the button and the slider beside its canvas. It opens paused, at the
 * clip's focus tick.
 * @param {HTMLCanvasElement} canvas
 * @param {Stage} stage
 * @param {PackedClip} clip
 * @returns {() => void} draws it
 */
export function showClip(canvas, stage, clip) {
  const figure = /** @type {HTMLElement} */ (canvas.parentElement);
  const button = /** @type {HTMLButtonElement} */ (figure.querySelector("button"));
  const slider = /** @type {HTMLInputElement} */ (figure.querySelector("input"));
  const output = /** @type {HTMLOutputElement} */ (figure.querySelector("output"));
  const [head, base] = [clip.head, clip.base].map((frames) => unpackFrames(clip, frames));
  const [first, last] = [head[0].tick, head[head.length - 1].tick];
  const { rate } = clip;
  stage.camera.centre = { ...clip.centre };
  Object.assign(slider, { min: first, max: last });
  let tick = Math.min(clip.tick, last);
  let playing = 0; // the pending animation frame

  const draw = () => {
    const frame =
      frameAt(head, tick, rate) ?? head.filter((each) => each.tick <= tick).pop() ?? head[0];
    const subject = frame.observation.entities.find(({ id }) => id === clip.subject);
    if (subject && stage.camera.following) {
      stage.camera.centre = { ...subject.position };
    }
    stage.draw(frame, { ghosts: frameAt(base, tick, rate)?.observation.entities });
    slider.value = String(Math.round(tick));
    output.value = `tick ${Math.round(tick)}${subject ? `, ${subject.speed.toFixed(1)} m/s` : ""}`;
    button.textContent = playing ? "Pause" : "Play";
  };
  const pause = () => {
    cancelAnimationFrame(playing);
    playing = 0;
    draw();
  };
  const play = () => {
    const began = performance.now() - ((tick < last ? tick - first : 0) * 1000) / rate;
    const advance = () => {
      tick = Math.min(first + ((performance.now() - began) * rate) / 1000, last);
      playing = tick < last ? requestAnimationFrame(advance) : 0;
      draw();
    };
    advance();
  };
  button.addEventListener("click", () => (playing ? pause() : play()));
  slider.addEventListener("input", () => {
    tick = slider.valueAsNumber;
    pause();
  });
  return draw;
}
