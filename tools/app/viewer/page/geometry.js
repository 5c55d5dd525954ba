// Helpers for 2D bounds and polygons.

/** @import { Bounds, Vec2 } from "./types.js" */

/** @type {(from: number, to: number, share: number) => number} */
export const lerp = (from, to, share) => from + (to - from) * share;

/** @type {(value: number, low: number, high: number) => number} */
export const clamp = (value, low, high) => Math.min(Math.max(value, low), high);

/** @type {(from: Vec2, to: Vec2, share: number) => Vec2} */
export const between = (from, to, share) => ({
  x: lerp(from.x, to.x, share),
  z: lerp(from.z, to.z, share),
});

/** @type {(a: Vec2, b: Vec2) => number} */
export const distance = (a, b) => Math.hypot(a.x - b.x, a.z - b.z);

/** @returns {Bounds} */
export function emptyBounds() {
  return { low: { x: Infinity, z: Infinity }, high: { x: -Infinity, z: -Infinity } };
}

/**
 * Grows `bounds` until it holds all within `margin` of `points`.
 * @param {Bounds} bounds
 * @param {Vec2[]} points
 * @param {number} margin
 */
export function include(bounds, points, margin) {
  for (const { x, z } of points) {
    bounds.low = { x: Math.min(bounds.low.x, x - margin), z: Math.min(bounds.low.z, z - margin) };
    bounds.high = {
      x: Math.max(bounds.high.x, x + margin),
      z: Math.max(bounds.high.z, z + margin),
    };
  }
}

/** @type {(a: Bounds, b: Bounds) => boolean} */
export const overlap = (a, b) =>
  a.low.x <= b.high.x && b.low.x <= a.high.x && a.low.z <= b.high.z && b.low.z <= a.high.z;

/** @type {(bounds: Bounds, point: Vec2, margin?: number) => boolean} */
export const contains = ({ low, high }, { x, z }, margin = 0) =>
  x + margin >= low.x && x - margin <= high.x && z + margin >= low.z && z - margin <= high.z;

/**
 * The same polygon, anticlockwise. Polygons that share a path cancel where they wind differently.
 * @param {Vec2[]} points
 */
export function anticlockwise(points) {
  const twiceArea = points.reduce((sum, point, index) => {
    const next = points[(index + 1) % points.length];
    return sum + point.x * next.z - next.x * point.z;
  }, 0);
  return twiceArea < 0 ? [...points].reverse() : points;
}
