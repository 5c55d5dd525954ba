// An entity as a box in space, projected for the side view.

/** @import { Entity, Rotation } from "./types.js" */

import { MARKER_PIXELS } from "./entities.js";
import { COLOURS, ghostColour } from "./palette.js";

/** @typedef {{x: number, y: number, z: number}} Vec3 */
/** @typedef {{left: number, top: number, depth: number}} ScreenPoint in pixels */
/**
 * @typedef {object} Box
 * @property {Entity} entity
 * @property {ScreenPoint} centre
 * @property {ScreenPoint[]} corners none for an entity that is only a point
 */

const MIN_PIXELS = 3;
const MAST_PIXELS = 12;
/** The height of an entity that gives none, as a multiple of its width. */
const HEIGHT_BY_FORM = { vehicle: 0.8, character: 2.5, object: 1 };

/**
 * The corners of each face, in order around it. A corner's bits say right, top and front.
 * @type {{corners: number[], tint: string}[]}
 */
const FACES = [
  { corners: [0, 2, 6, 4], tint: "rgb(0 0 0 / 6%)" },
  { corners: [1, 3, 7, 5], tint: "rgb(0 0 0 / 6%)" },
  { corners: [0, 1, 5, 4], tint: "rgb(0 0 0 / 50%)" },
  { corners: [2, 3, 7, 6], tint: "rgb(255 255 255 / 35%)" },
  { corners: [0, 1, 3, 2], tint: "rgb(0 0 0 / 24%)" },
  { corners: [4, 5, 7, 6], tint: "rgb(0 0 0 / 14%)" },
];

/** @type {(rotation: Rotation, vector: Vec3) => Vec3} */
function rotate({ x, y, z, w }, vector) {
  const twice = 2 / (x * x + y * y + z * z + w * w || 1);
  const cross = {
    x: twice * (y * vector.z - z * vector.y),
    y: twice * (z * vector.x - x * vector.z),
    z: twice * (x * vector.y - y * vector.x),
  };
  return {
    x: vector.x + w * cross.x + y * cross.z - z * cross.y,
    y: vector.y + w * cross.y + z * cross.x - x * cross.z,
    z: vector.z + w * cross.z + x * cross.y - y * cross.x,
  };
}

/**
 * An entity stands at its `y`, and turns about the centre of its box.
 * @param {Entity} entity
 * @param {number} scale pixels a metre
 * @param {(point: Vec3) => ScreenPoint} project
 * @returns {Box}
 */
export function boxOf(entity, scale, project) {
  const { position, heading, rotation, form } = entity;
  const given = Math.max(entity.height ?? 0, 0);
  const height = given || entity.width * (rotation ? 1 : HEIGHT_BY_FORM[form]);
  const middle = { x: position.x, y: entity.y + height / 2, z: position.z };
  if (!(rotation || height > 0 || entity.length > 0)) {
    return { entity, centre: project(middle), corners: [] };
  }
  const turn = rotation ?? { x: 0, y: Math.sin(heading / 2), z: 0, w: Math.cos(heading / 2) };
  /** @type {(size: number, bit: number) => number} */
  const half = (size, bit) =>
    (bit ? 0.5 : -0.5) * Math.max(size, (size > 0 ? MIN_PIXELS : 1.5 * MARKER_PIXELS) / scale);
  const corners = Array.from({ length: 8 }, (_, bits) => {
    const { x, y, z } = rotate(turn, {
      x: half(entity.width, bits & 1),
      y: half(height, bits & 2),
      z: half(entity.length, bits & 4),
    });
    return project({ x: middle.x + x, y: middle.y + y, z: middle.z + z });
  });
  return { entity, centre: project(middle), corners };
}

/**
 * How far the box reaches from its centre on the screen, in pixels.
 * @param {Box} box
 */
export function reachOf({ centre, corners }) {
  /** @type {(key: "left" | "top") => number} */
  const along = (key) =>
    Math.max(MARKER_PIXELS / 2, ...corners.map((corner) => Math.abs(corner[key] - centre[key])));
  return { across: along("left"), up: along("top") };
}

/**
 * The greatest distance on the screen between the same corners of two boxes.
 * @param {Box} a
 * @param {Box} b
 */
export function shiftBetween(a, b) {
  const others = [b.centre, ...b.corners];
  return Math.max(...[a.centre, ...a.corners].map(({ left, top }, index) =>
    Math.hypot(left - (others[index] ?? b.centre).left, top - (others[index] ?? b.centre).top)));
}

/**
 * Makes each face that looks at the viewer the current path in turn, or the circle of a point.
 * @param {CanvasRenderingContext2D} context
 * @param {Box} box
 * @param {(tint: string) => void} paint
 */
function traceFaces(context, { centre, corners }, paint) {
  if (corners.length === 0) {
    context.beginPath();
    context.arc(centre.left, centre.top, MARKER_PIXELS / 2, 0, 2 * Math.PI);
    paint("transparent");
    return;
  }
  for (const { corners: around, tint } of FACES) {
    if (corners[around[0]].depth + corners[around[2]].depth < 2 * centre.depth - 0.01) {
      context.beginPath();
      around.forEach((index) => context.lineTo(corners[index].left, corners[index].top));
      context.closePath();
      paint(tint);
    }
  }
}

/**
 * A mast on the top and a dot on the front tell the turns of a box apart.
 * @param {CanvasRenderingContext2D} context
 * @param {Box} box
 */
function traceBearing(context, { centre, corners }) {
  /** @type {(a: number, b: number) => number[]} */
  const midway = (a, b) => /** @type {const} */ (["left", "top", "depth"])
    .map((key) => (corners[a][key] + corners[b][key]) / 2 - centre[key]);
  const [up, front] = [midway(2, 7), midway(4, 7)];
  context.beginPath();
  for (const share of [1, 1 + MAST_PIXELS / Math.hypot(...up)]) {
    context.lineTo(centre.left + share * up[0], centre.top + share * up[1]);
  }
  if (front[2] < 0.01) {
    context.moveTo(centre.left + front[0] + 2, centre.top + front[1]);
    context.arc(centre.left + front[0], centre.top + front[1], 2, 0, 2 * Math.PI);
  }
}

/**
 * @param {CanvasRenderingContext2D} context in pixels
 * @param {Box} box
 * @param {string} colour
 */
export function drawBox(context, box, colour) {
  const { entity, centre, corners } = box;
  const drawBearing = () => {
    traceBearing(context, box);
    Object.assign(context, { strokeStyle: COLOURS.focus, lineWidth: 2 });
    context.stroke();
  };
  const hidesMast = entity.rotation && corners[2].depth + corners[7].depth > 2 * centre.depth + 1;
  if (hidesMast) {
    drawBearing();
  }
  context.strokeStyle = COLOURS.glass;
  context.lineWidth = reachOf(box).up > MARKER_PIXELS / 2 || corners.length === 0 ? 1 : 0.4;
  traceFaces(context, box, (tint) => {
    for (const paint of [colour, tint]) {
      context.fillStyle = paint;
      context.fill();
    }
    context.stroke();
  });
  if (entity.rotation && !hidesMast) {
    drawBearing();
  }
}

/**
 * A dashed outline, dark and light so that it shows anywhere.
 * @param {CanvasRenderingContext2D} context in pixels
 * @param {Box} box
 */
export function drawGhostBox(context, box) {
  const outline = () => {
    context.lineWidth = 1.6;
    context.strokeStyle = COLOURS.glass;
    context.stroke();
    context.setLineDash([4, 2.5]);
    context.strokeStyle = ghostColour(box.entity);
    context.stroke();
    context.setLineDash([]);
  };
  traceFaces(context, box, outline);
  if (box.entity.rotation) {
    traceBearing(context, box);
    outline();
  }
}
