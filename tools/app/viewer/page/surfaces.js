// The parts of a level that can be stood on, as the side view draws them.

/** @import { ScreenPoint, Vec3 } from "./boxes.js" */
/** @import { Palette } from "./palette.js" */
/** @import { Bounds, Scenery, Shape } from "./types.js" */

import { distance, emptyBounds, include, lerp, overlap } from "./geometry.js";

const LAYERS = ["road", "track", "junction", "floor", "slope", "block"];
const THICKNESS = 0.4; // m
const SEAM = 0.5; // m between the ends of two pieces of one ramp, at most
const SHADES = 4;

/** @typedef {{points: Vec3[], width: number, bounds: Bounds}} Surface */

/**
 * A shape has one height, so a ramp is a row of pieces. Returns the height where two of them meet.
 * @param {Shape | undefined} before
 * @param {Shape | undefined} after
 */
function seamBetween(before, after) {
  const meet = before && after && before.width > 0 && before.layer === after.layer &&
    before.layer !== "junction" &&
    distance(before.points[before.points.length - 1], after.points[0]) < SEAM;
  return meet ? (before.y + after.y) / 2 : undefined;
}

export class Surfaces {
  /** @type {Surface[]} */
  #surfaces;

  /** @param {Scenery} scenery */
  constructor(scenery) {
    const shapes =
      scenery.shapes.filter(({ layer, points }) => LAYERS.includes(layer) && points.length > 1);
    this.#surfaces = shapes.map((shape, index) => {
      const before = seamBetween(shapes[index - 1], shape);
      const after = seamBetween(shape, shapes[index + 1]);
      const start = before ?? 2 * shape.y - (after ?? shape.y);
      const end = after ?? 2 * shape.y - start;
      const first = shape.points[0];
      const length = distance(first, shape.points[shape.points.length - 1]) || 1;
      const points = shape.points.map((point) =>
        ({ ...point, y: lerp(start, end, Math.min(distance(first, point) / length, 1)) }));
      const bounds = emptyBounds();
      include(bounds, points, shape.width);
      const closed = shape.width > 0 ? points : [...points, points[0]];
      return { points: closed, width: shape.width, bounds };
    });
  }

  /**
   * @param {CanvasRenderingContext2D} context in pixels
   * @param {Bounds} view
   * @param {number} scale pixels a metre
   * @param {Palette} palette
   * @param {(point: Vec3) => ScreenPoint} project
   * @param {(depth: number) => number} opacityAt
   */
  draw(context, view, scale, palette, project, opacityAt) {
    const thickness = Math.max(THICKNESS * scale, 1.5);
    const paths = Array.from({ length: SHADES + 1 }, () => new Path2D());
    for (const { points, width } of this.#surfaces.filter(({ bounds }) => overlap(bounds, view))) {
      const projected = points.map(project);
      projected.slice(1).forEach((to, index) => {
        const from = projected[index];
        const nearest = from.depth * to.depth <= 0 ? 0
          : Math.min(Math.abs(from.depth), Math.abs(to.depth));
        // A road that runs away from the viewer shows its width.
        const [sideways, away] = [to.left - from.left, to.depth - from.depth];
        const spread = (width * scale * Math.abs(away)) / (2 * Math.hypot(sideways, away) || 1);
        const [left, right] = sideways > 0 ? [from, to] : [to, from];
        const path = paths[Math.round(SHADES * opacityAt(nearest))];
        path.moveTo(left.left - spread, left.top);
        path.lineTo(right.left + spread, right.top);
        path.lineTo(right.left + spread, right.top + thickness);
        path.lineTo(left.left - spread, left.top + thickness);
        path.closePath();
      });
    }
    context.fillStyle = palette.gridText;
    paths.forEach((path, shade) => {
      context.globalAlpha = lerp(0.12, 1, (shade / SHADES) ** 2);
      context.fill(path);
    });
    context.globalAlpha = 1;
  }
}
