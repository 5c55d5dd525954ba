// Draws the view cones and awareness of sentries, cameras and chasers, and the room's alert phase.

/** @import { Entity, Observation } from "./types.js" */

import { drawBadge, fillCone } from "./signs.js";

/** By the value of the counter `room_alert`. */
const PHASES = [
  { name: "normal", colour: "70 150 235", sign: "" },
  { name: "caution", colour: "175 120 230", sign: "" },
  { name: "suspicious", colour: "240 195 40", sign: "?" },
  { name: "search", colour: "245 135 35", sign: "?" },
  { name: "alert", colour: "235 55 45", sign: "!" },
];

const CHASER_CONE = "245 135 35";

/** @param {number} level the counter `room_alert` */
export const roomAlertOf = (level) => PHASES[level]?.name;

/**
 * A camera has no phases of its own: its awareness stands in.
 * @param {Entity} watcher
 * @param {number} awareness 0 to 100
 */
function phaseOf({ form, kind, mode }, awareness) {
  if (kind === "chaser") {
    return { colour: CHASER_CONE, sign: "" };
  }
  const ofCamera = awareness >= 100 ? "alert" : awareness > 0 ? "suspicious" : "normal";
  return PHASES.find(({ name }) => name === (form === "object" ? ofCamera : mode));
}

/**
 * Each cone fills from its tip as the awareness rises.
 * @param {CanvasRenderingContext2D} context
 * @param {Observation} observation
 * @param {number} scale pixels a metre
 */
export function drawWatchers(context, { entities, counters = [] }, scale) {
  const byOwner = (/** @type {string} */ wanted) => new Map(counters
    .filter(({ name }) => name === wanted).map(({ owner, value }) => [owner, value]));
  const ranges = byOwner("sight");
  if (ranges.size === 0) {
    return;
  }
  const [angles, levels] = [byOwner("sight_angle"), byOwner("awareness")];
  for (const watcher of entities.filter(({ id }) => ranges.has(id))) {
    const level = levels.get(watcher.id) ?? 0;
    const phase = phaseOf(watcher, level);
    if (!phase) {
      continue;
    }
    const { x, z } = watcher.position;
    const range = ranges.get(watcher.id) ?? 0;
    for (const reach of [range, (range * level) / 100]) {
      fillCone(context, watcher, reach, angles.get(watcher.id) ?? 0, `rgb(${phase.colour} / 16%)`);
    }
    context.save();
    context.translate(x, z);
    context.scale(1 / scale, -1 / scale);
    context.font = "800 20px system-ui, sans-serif";
    context.textAlign = "center";
    context.lineWidth = 4;
    context.lineJoin = "round";
    context.strokeStyle = "rgb(22 26 33)";
    context.fillStyle = `rgb(${phase.colour})`;
    context.strokeText(phase.sign, 0, -6 - 0.5 * scale);
    context.fillText(phase.sign, 0, -6 - 0.5 * scale);
    context.restore();
  }
}

/**
 * A badge under the clock, while the room is not calm.
 * @param {CanvasRenderingContext2D} context
 * @param {Observation} observation
 */
export function drawRoomAlert(context, { counters = [] }) {
  const level = counters.find(({ name }) => name === "room_alert")?.value ?? 0;
  const phase = PHASES[level];
  if (level !== 0 && phase) {
    drawBadge(context, 0, phase.name.toUpperCase(), `rgb(${phase.colour})`);
  }
}
