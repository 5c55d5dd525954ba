// Draws entities, their ghosts and their labels.

/** @import { Entity, Skin, Vec2 } from "./types.js" */

import { distance } from "./geometry.js";
import { COLOURS, ghostColour, ghostMargin, inkOn } from "./palette.js";

const DETAIL = 2.5; // pixels a metre, below which a vehicle is a plain block
const MIN_PIXELS = 4; // pixels across
export const MARKER_PIXELS = 9; // across an entity that has no size
const PLAIN_PIXELS = 7; // across an entity, above which it is never a plain block
const MIN_BODY_SIZE = 1.1; // m: people are drawn larger than life, or nobody would see them

/** @type {(scale: number) => boolean} whether, at so many pixels a metre, vehicles are specks */
export const isFar = (scale) => scale < DETAIL;

/** @param {Entity} entity */
const hasSize = ({ length, width }) => length > 0 || width > 0;

/**
 * Returns an entity's drawn size, enlarged where it would be too small to see.
 * @param {Entity} entity
 * @param {number} scale pixels a metre
 */
function sizeOf(entity, scale) {
  if (!hasSize(entity)) {
    return { width: MARKER_PIXELS / scale, length: MARKER_PIXELS / scale };
  }
  const larger = entity.form === "character" ? Math.min(MIN_BODY_SIZE, 9 / scale) : 0;
  const width = Math.max(entity.width, larger, MIN_PIXELS / scale);
  return { width, length: Math.max(entity.length, width) };
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Entity} entity
 * @param {number} scale pixels a metre
 * @param {string} colour
 * @param {Skin["drawShape"]} drawShape
 */
export function drawEntity(context, entity, scale, colour, drawShape) {
  const { width, length } = sizeOf(entity, scale);
  context.save();
  context.translate(entity.position.x, entity.position.z);
  context.rotate(-entity.heading);
  context.fillStyle = colour;
  if (!hasSize(entity) && !drawShape) {
    context.beginPath();
    context.arc(0, 0, width / 2, 0, 2 * Math.PI);
    if (entity.heading !== 0) {
      context.moveTo(0, 0);
      context.lineTo(0, width);
    }
    fillOutlined(context, scale);
  } else if (isFar(scale) && width * scale < PLAIN_PIXELS) {
    const long = entity.form === "vehicle" ? Math.max(length, PLAIN_PIXELS / scale) : length;
    const rim = 1 / scale;
    context.fillStyle = COLOURS.glass;
    context.fillRect(-width / 2 - rim, -long / 2 - rim, width + 2 * rim, long + 2 * rim);
    context.fillStyle = colour;
    context.fillRect(-width / 2, -long / 2, width, long);
  } else if (drawShape?.(context, entity, { width, length }, scale)) {
    // The skin has drawn it.
  } else if (entity.form === "character") {
    // A teardrop that points ahead.
    context.beginPath();
    context.arc(0, 0, width / 2, 0.75 * Math.PI, 2.25 * Math.PI);
    context.lineTo(0, 0.75 * width);
    context.closePath();
    fillOutlined(context, scale);
  } else {
    context.beginPath();
    context.roundRect(-width / 2, -length / 2, width, length, width / 5);
    fillOutlined(context, scale);
    if (entity.form === "vehicle" && entity.length > 2) {
      drawGlassAndLamps(context, width, length);
    }
  }
  context.restore();
}

/**
 * Where an entity is in another run: a dashed outline, dark and light so that it shows anywhere.
 * @param {CanvasRenderingContext2D} context
 * @param {Entity} entity
 * @param {number} scale pixels a metre
 * @param {Entity} [twin] the same entity in the run that is drawn solid
 */
export function drawGhost(context, entity, scale, twin) {
  const size = sizeOf(entity, scale);
  const margins = (2 * ghostMargin(entity)) / scale;
  const [width, length] = [size.width + margins, size.length + margins];
  context.save();
  context.beginPath();
  if (twin) {
    context.moveTo(twin.position.x, twin.position.z);
    context.lineTo(entity.position.x, entity.position.z);
    context.strokeStyle = "rgb(255 255 255 / 45%)";
    context.lineWidth = 1 / scale;
    context.stroke();
    context.beginPath();
  }
  context.translate(entity.position.x, entity.position.z);
  context.rotate(-entity.heading);
  context.roundRect(-width / 2, -length / 2, width, length, hasSize(entity) ? 0 : width / 2);
  // A further peer is not filled, which would wash out the ghosts inside it.
  if (!entity.peer && (!twin || distance(twin.position, entity.position) > length)) {
    context.fillStyle = "rgb(255 255 255 / 22%)";
    context.fill();
  }
  // A colour needs a wider line than white does to be told apart.
  context.lineWidth = Math.min((entity.peer ? 2.6 : 1.6) / scale, width / 4);
  context.strokeStyle = COLOURS.glass;
  context.stroke();
  context.setLineDash([4 / scale, 2.5 / scale]);
  context.strokeStyle = ghostColour(entity);
  context.stroke();
  context.restore();
}

/**
 * A few letters on an entity, upright whichever way it heads.
 * @param {CanvasRenderingContext2D} context
 * @param {Entity} entity
 * @param {number} scale pixels a metre
 * @param {string} text
 * @param {string} [roof] the entity's colour, to write on it; without it the letters go above it
 */
export function drawLabel(context, { position, length }, scale, text, roof) {
  const raised = roof ? -0.5 : 9 + Math.max(0.8 * length * scale, MARKER_PIXELS);
  context.save();
  context.translate(position.x, position.z);
  context.scale(1 / scale, -1 / scale);
  context.font = `700 ${roof ? 10 : 13}px system-ui, sans-serif`;
  context.textAlign = "center";
  context.textBaseline = "middle";
  context.fillStyle = roof ? inkOn(roof) : "#fff";
  context.strokeStyle = roof ?? COLOURS.glass;
  context.lineWidth = 3.5;
  context.lineJoin = "round";
  context.strokeText(text, 0, -raised);
  context.fillText(text, 0, -raised);
  context.restore();
}

/**
 * Draws a ring that locates an entity from afar, in a tunnel or under a bridge.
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
 * @param {CanvasRenderingContext2D} context
 * @param {Vec2[]} places
 * @param {number} scale pixels a metre
 * @param {boolean} isGhost
 */
export function drawTrail(context, places, scale, isGhost) {
  context.save();
  context.beginPath();
  places.forEach(({ x, z }) => context.lineTo(x, z));
  context.setLineDash(isGhost ? [4 / scale, 3 / scale] : []);
  context.strokeStyle = isGhost ? COLOURS.ghostTrail : COLOURS.trail;
  context.lineWidth = 1.5 / scale;
  context.lineJoin = "round";
  context.stroke();
  context.restore();
}

/**
 * Fills the current path, and outlines it.
 * @param {CanvasRenderingContext2D} context
 * @param {number} scale pixels a metre
 */
export function fillOutlined(context, scale) {
  context.fill();
  context.strokeStyle = COLOURS.glass;
  context.lineWidth = 1 / scale;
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
