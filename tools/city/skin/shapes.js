// Draws the city's entities that are neither a box nor a standing person.

/** @import { Skin } from "./types.js" */

import { fillOutlined } from "./entities.js";
import { COLOURS } from "./palette.js";

const LYING = new Set(["down", "asleep", "dead"]);

/** @type {NonNullable<Skin["drawShape"]>} */
export function drawShape(context, { form, class: type, mode }, { width, length }, scale) {
  const radius = width / 2;
  context.beginPath();
  if (form === "character" && LYING.has(mode)) {
    context.globalAlpha *= mode === "dead" ? 0.55 : 1;
    context.ellipse(0, 0, 0.7 * radius, 1.9 * radius, 0, 0, 2 * Math.PI);
    fillOutlined(context, scale);
  } else if (form === "character" && type === "dog") {
    context.ellipse(0, -0.2 * radius, 0.45 * radius, (mode === "sit" ? 0.6 : 1) * radius, 0, 0, 7);
    context.moveTo(0.4 * radius, 0.85 * radius);
    context.arc(0, 0.85 * radius, 0.4 * radius, 0, 2 * Math.PI);
    fillOutlined(context, scale);
  } else if (type === "strip") {
    drawLinks(context, width, length);
  } else if (type === "drone") {
    for (const [x, y] of [[-1, -1], [-1, 1], [1, -1], [1, 1]]) {
      context.moveTo((x + 0.8) * radius, y * radius);
      context.arc(x * radius, y * radius, 0.8 * radius, 0, 2 * Math.PI);
    }
    context.rect(-0.6 * radius, -0.6 * radius, 1.2 * radius, 1.2 * radius);
    fillOutlined(context, scale);
  } else {
    return false;
  }
  return true;
}

/**
 * A nail strip's scissor links along y, with a spike at each joint.
 * @param {CanvasRenderingContext2D} context
 * @param {number} width
 * @param {number} length
 */
function drawLinks(context, width, length) {
  const links = Math.max(Math.round(length / width), 1);
  const joints = Array.from({ length: links + 1 }, (_, index) => length * (index / links - 0.5));
  context.beginPath();
  for (const side of [-0.5 * width, 0.5 * width]) {
    context.moveTo(side, joints[0]);
    joints.forEach((along, index) => context.lineTo(index % 2 === 0 ? side : -side, along));
  }
  context.strokeStyle = context.fillStyle;
  context.lineWidth = 0.35 * width;
  context.stroke();
  context.fillStyle = COLOURS.paint;
  for (const along of joints) {
    context.fillRect(-0.15 * width, along - 0.15 * width, 0.3 * width, 0.3 * width);
  }
}
