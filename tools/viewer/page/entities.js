/** @import { Entity } from "./types.js" */

import { COLOURS, colourOf } from "./palette.js";

const DETAIL = 2.5; // pixels a metre, below which a vehicle is a plain block
const SMALLEST = 3; // pixels across

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Entity} entity
 * @param {number} scale pixels a metre
 */
export function drawEntity(context, entity, scale) {
  const grown = Math.max(1, SMALLEST / (scale * Math.max(entity.width, 0.1)));
  const width = entity.width * grown;
  const length = Math.max(entity.length, width);
  context.save();
  context.translate(entity.position.x, entity.position.z);
  context.rotate(-entity.heading);
  context.fillStyle = colourOf(entity);
  if (scale < DETAIL) {
    context.fillRect(-width / 2, -length / 2, width, length);
  } else {
    context.beginPath();
    const corner = entity.form === "character" ? width / 2 : width / 5;
    context.roundRect(-width / 2, -length / 2, width, length, corner);
    context.fill();
    context.strokeStyle = COLOURS.glass;
    context.lineWidth = 1 / scale;
    context.stroke();
    if (entity.form === "vehicle") {
      drawGlassAndLamps(context, width, length);
    }
  }
  context.restore();
}

/**
 * A ring that finds an entity from afar, in a tunnel and under a bridge.
 * @param {CanvasRenderingContext2D} context
 * @param {Entity} entity
 * @param {number} scale pixels a metre
 */
export function drawRing(context, { position, length }, scale) {
  context.beginPath();
  context.arc(position.x, position.z, Math.max(0.8 * length, 9 / scale), 0, 2 * Math.PI);
  context.strokeStyle = COLOURS.focus;
  context.lineWidth = 1.5 / scale;
  context.stroke();
}

/**
 * The vehicle's nose points along +y.
 * @param {CanvasRenderingContext2D} context
 * @param {number} width
 * @param {number} length
 */
function drawGlassAndLamps(context, width, length) {
  const nose = length / 2;
  const hasBonnet = length < 5.2;
  context.fillStyle = COLOURS.glass;
  context.fillRect(-0.38 * width, hasBonnet ? 0.1 * length : nose - 1.2, 0.76 * width, 0.65);
  if (hasBonnet) {
    context.fillRect(-0.36 * width, -0.34 * length, 0.72 * width, 0.42);
  }
  for (const left of [-0.42 * width, 0.17 * width]) {
    context.fillStyle = COLOURS.headlight;
    context.fillRect(left, nose - 0.28, 0.25 * width, 0.22);
    context.fillStyle = COLOURS.tailLight;
    context.fillRect(left, 0.04 - nose, 0.25 * width, 0.2);
  }
}
