// Drawing helpers for the AI's state: view cones and badges.

/** @import { Entity } from "./types.js" */

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Entity} watcher
 * @param {number} range m
 * @param {number} angle degrees, from edge to edge
 * @param {string} colour
 */
export function fillCone(context, { position: { x, z }, heading }, range, angle, colour) {
  const half = (angle * Math.PI) / 360;
  const ahead = Math.PI / 2 - heading;
  context.fillStyle = colour;
  context.beginPath();
  context.moveTo(x, z);
  context.arc(x, z, Math.max(range, 0), ahead - half, ahead + half);
  context.fill();
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {number} row under the clock, from 0
 * @param {string} text
 * @param {string} colour
 */
export function drawBadge(context, row, text, colour) {
  const top = 44 + 30 * row;
  context.save();
  context.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, context.canvas.width / 2, 0);
  context.font = "700 14px system-ui, sans-serif";
  const width = Math.max(context.measureText(text).width + 24, 124);
  context.fillStyle = colour;
  context.beginPath();
  context.roundRect(-width / 2, top, width, 26, 8);
  context.fill();
  context.textAlign = "center";
  context.fillStyle = "rgb(22 26 33)";
  context.fillText(text, 0, top + 18);
  context.restore();
}
