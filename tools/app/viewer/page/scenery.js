// Draws a level's static geometry.

/** @import { Bounds, Scenery, Shape } from "./types.js" */
/** @import { Palette } from "./palette.js" */

import { anticlockwise, emptyBounds, include, overlap } from "./geometry.js";
import { COLOURS } from "./palette.js";

const STOREY_HEIGHT = 6; // m
const CELL = 120; // m: shapes that start in one cell share a path
const MAX_COAT = 6; // m that paint reaches past its shape
const DETAIL = 1.6; // pixels a metre, below which markings and shadows are left out

/**
 * One coat of paint over the shapes of some layers.
 * @typedef {object} Coat
 * @property {string[]} layers
 * @property {keyof Palette} colour
 * @property {number} [grow] m added on every side
 * @property {number} [drop] m that it falls to the south-east, as a shadow does
 * @property {number[]} [dash] m
 * @property {boolean} [round] whether its lines end in half circles, which close the seams
 * @property {boolean} [detail] whether it is left out from afar
 */

const PAVED = ["road", "junction"];

/** @type {Coat[]} */
const SURFACE = [
  { layers: ["track"], colour: "dirt", round: true },
  { layers: PAVED, colour: "asphalt", round: true },
  { layers: ["lane_line"], colour: "paint", dash: [3, 5], detail: true },
  { layers: ["centre_line"], colour: "centreLine", detail: true },
  { layers: ["arrow", "stop_line"], colour: "paint", detail: true },
  { layers: ["crossing"], colour: "asphalt", detail: true },
  { layers: ["crossing"], colour: "paint", dash: [0.5, 0.5], detail: true },
];

/** @type {Coat[]} */
const FURNITURE = [
  { layers: ["door", "bench"], colour: "timber", detail: true },
  { layers: ["counter"], colour: "awning", detail: true },
  { layers: ["post"], colour: "block", round: true, detail: true },
  { layers: ["hydrant"], colour: "tailLight", round: true, detail: true },
  { layers: ["tree"], colour: "shadow", drop: 0.7, round: true, detail: true },
  { layers: ["tree"], colour: "tree", round: true },
];

/** @type {Coat[]} */
const STRUCTURES = [
  { layers: ["floor", "slope", "block"], colour: "shadow", drop: 0.4, detail: true },
  { layers: ["floor", "slope"], colour: "deck" },
  { layers: ["tread"], colour: "wall", detail: true },
  { layers: ["block"], colour: "block" },
  { layers: ["parapet"], colour: "wall", detail: true },
  { layers: ["ladder"], colour: "timber", round: true, detail: true },
];

/** @type {Record<"tunnel" | "ground" | "bridge", Coat[]>} */
const COATS = {
  tunnel: [...SURFACE, ...STRUCTURES],
  ground: [
    { layers: ["field"], colour: "field" },
    { layers: ["square"], colour: "square" },
    { layers: ["park"], colour: "park" },
    { layers: ["water"], colour: "water" },
    { layers: PAVED, colour: "pavement", grow: 3.4, round: true, detail: true },
    ...SURFACE,
    { layers: ["garage"], colour: "busStop", round: true },
    { layers: ["building"], colour: "shadow", drop: 1.6, detail: true },
    { layers: ["building"], colour: "roof" },
    ...STRUCTURES,
    ...FURNITURE,
    { layers: ["stop"], colour: "busStop", detail: true },
  ],
  bridge: [
    { layers: PAVED, colour: "shadow", grow: 2.8, drop: 2.2, detail: true },
    { layers: PAVED, colour: "parapet", grow: 2.8 },
    { layers: PAVED, colour: "pavement", grow: 2.4, detail: true },
    ...SURFACE,
    ...STRUCTURES,
  ],
};

/**
 * Returns the storey that a height is drawn in: below 0 for tunnels, above 0 for bridges.
 * @param {number} y
 */
export const storeyOf = (y) => Math.floor(y / STOREY_HEIGHT + 0.5);

/** @typedef {{layer: string, width: number, path: Path2D, bounds: Bounds}} Batch */

/** A level's shapes, gathered into few paths so that a frame draws only those in view. */
export class SceneryPainter {
  bounds = emptyBounds();
  palette = COLOURS;
  /** @type {Map<number, Map<string, Batch>>} */
  #storeys = new Map();

  /** @param {Scenery} scenery */
  constructor(scenery) {
    for (const shape of scenery.shapes.filter(({ points }) => points.length > 0)) {
      const { path, bounds } = this.#batchOf(shape);
      const points = shape.width > 0 ? shape.points : anticlockwise(shape.points);
      path.moveTo(points[0].x, points[0].z);
      points.slice(1).forEach(({ x, z }) => path.lineTo(x, z));
      if (shape.width === 0) {
        path.closePath();
      }
      include(bounds, points, shape.width + MAX_COAT);
      include(this.bounds, points, 20);
    }
  }

  get storeys() {
    return [...this.#storeys.keys()];
  }

  /**
   * @param {CanvasRenderingContext2D} context
   * @param {Bounds} view
   * @param {number} scale pixels a metre
   * @param {number} storey
   * @returns {boolean} whether anything was in view
   */
  draw(context, view, scale, storey) {
    const all = this.#storeys.get(storey)?.values() ?? [];
    const batches = [...all].filter(({ bounds }) => overlap(bounds, view));
    const detailed = scale >= DETAIL;
    for (const coat of COATS[storey < 0 ? "tunnel" : storey > 0 ? "bridge" : "ground"]) {
      if (detailed || !coat.detail) {
        const covered = batches.filter(({ layer }) => coat.layers.includes(layer));
        context.fillStyle = context.strokeStyle = this.palette[coat.colour];
        paint(context, coat, covered, 1 / scale);
      }
    }
    if (detailed) {
      context.strokeStyle = this.palette.wall;
      context.lineWidth = 1 / scale;
      batches.filter(({ layer }) => layer === "building").forEach((b) => context.stroke(b.path));
    }
    return batches.length > 0;
  }

  /** @param {Shape} shape */
  #batchOf({ layer, width, y, points: [start] }) {
    const storey = layer === "building" ? 0 : storeyOf(y);
    const batches = this.#storeys.get(storey) ?? new Map();
    this.#storeys.set(storey, batches);
    const key = [layer, width, Math.floor(start.x / CELL), Math.floor(start.z / CELL)].join();
    if (!batches.has(key)) {
      batches.set(key, { layer, width, path: new Path2D(), bounds: emptyBounds() });
    }
    return /** @type {Batch} */ (batches.get(key));
  }
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Coat} coat
 * @param {Batch[]} batches
 * @param {number} pixel m
 */
function paint(context, { grow = 0, drop = 0, dash = [], round = false }, batches, pixel) {
  context.save();
  context.translate(drop, -drop);
  context.lineJoin = "round";
  context.lineCap = round ? "round" : "butt";
  context.setLineDash(dash);
  for (const { path, width } of batches) {
    if (width === 0) {
      context.fill(path);
    }
    if (width + grow > 0) {
      context.lineWidth = Math.max(width + 2 * grow, 0.6 * pixel);
      context.stroke(path);
    }
  }
  context.restore();
}
