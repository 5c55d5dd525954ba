// Draws the time of day: a clock at the top of the picture, and darkness at night.

/** @import { Observation } from "./types.js" */

import { clamp } from "./geometry.js";

const DARKEST = 0.38; // opacity of the night

/** @param {Observation} observation */
const minuteOf = ({ counters = [] }) => counters.find(({ name }) => name === "clock")?.value;

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Observation} observation
 */
export function drawDusk(context, observation) {
  const fromNoon = Math.abs((minuteOf(observation) ?? 13 * 60) / 60 - 13); // hours
  const darkness = clamp((fromNoon - 6.5) / 2, 0, 1);
  if (darkness > 0) {
    context.save();
    context.resetTransform();
    context.fillStyle = `rgb(10 20 60 / ${DARKEST * darkness})`;
    context.fillRect(0, 0, context.canvas.width, context.canvas.height);
    context.restore();
  }
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Observation} observation
 */
export function drawClock(context, observation) {
  const minute = minuteOf(observation);
  if (minute === undefined) {
    return;
  }
  const parts = [Math.floor(minute / 60), Math.floor(minute % 60)];
  context.save();
  context.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, context.canvas.width / 2, 0);
  context.fillStyle = "rgb(22 26 33 / 85%)";
  context.beginPath();
  context.roundRect(-32, 12, 64, 26, 8);
  context.fill();
  context.font = "600 15px system-ui, sans-serif";
  context.textAlign = "center";
  context.fillStyle = "#f2f4f7";
  context.fillText(parts.map((part) => String(part).padStart(2, "0")).join(":"), 0, 30);
  context.restore();
}
