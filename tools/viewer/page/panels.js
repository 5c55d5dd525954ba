// The text around the view. A level's words are only ever set as text.

/** @import { Scenery } from "./types.js" */

import { TICKS_PER_SECOND } from "./types.js";

/**
 * @param {string} id
 * @param {string} text
 */
function show(id, text) {
  const element = /** @type {HTMLElement} */ (document.getElementById(id));
  if (element.textContent !== text) {
    element.textContent = text;
  }
  return element;
}

/** @param {Scenery} scenery */
export function showLevel({ name, credit }) {
  document.title = name ? `${name} · Lockstep` : "Lockstep";
  show("name", name || "Lockstep");
  show("credit", credit);
}

/** @param {boolean} recording */
export function showStatus(recording) {
  show("status", recording ? "Recording" : "Disconnected").classList.toggle("recording", recording);
}

/**
 * @param {number} tick
 * @param {number} speed m/s
 */
export function showProgress(tick, speed) {
  const seconds = Math.floor(tick / TICKS_PER_SECOND);
  show("clock", `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`);
  show("speed", Math.abs(speed * 3.6).toFixed(0));
}
