// A labelled grid, which gives scale and motion to a picture without scenery.

/** @import { Palette } from "./palette.js" */
/** @import { Bounds } from "./types.js" */

const MIN_CELL = 56; // pixels
const MAX_LINES = 200;

/**
 * The least of 1, 2 or 5 times a power of ten that is at least `amount`.
 * @param {number} amount
 */
export function roundUp(amount) {
  const power = 10 ** Math.floor(Math.log10(amount));
  return power * ([1, 2, 5].find((factor) => factor * power >= amount) ?? 10);
}

/**
 * @param {number} low
 * @param {number} high
 * @param {number} step
 */
function multiples(low, high, step) {
  const first = Math.ceil(low / step);
  const length = Math.min(Math.floor(high / step) - first + 1, MAX_LINES);
  return Array.from({ length }, (_, index) => Number(((first + index) * step).toPrecision(12)));
}

/**
 * Draws it over the whole canvas, whatever the context's transform.
 * @param {CanvasRenderingContext2D} context
 * @param {Bounds} view what the canvas shows, with z upward
 * @param {number} scale pixels a unit of length
 * @param {Palette} palette
 */
export function drawGrid(context, { low, high }, scale, palette) {
  const step = roundUp(MIN_CELL / scale);
  const [width, height] = [(high.x - low.x) * scale, (high.z - low.z) * scale];
  context.save();
  context.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
  context.font = "10px system-ui, sans-serif";
  for (const x of multiples(low.x, high.x, step)) {
    const left = Math.round((x - low.x) * scale);
    context.fillStyle = palette.grid;
    context.fillRect(left, 0, 1, height);
    context.fillStyle = palette.gridText;
    context.fillText(left > 30 ? String(x) : "", left + 4, height - 4);
  }
  for (const z of multiples(low.z, high.z, step)) {
    const top = Math.round((high.z - z) * scale);
    context.fillStyle = palette.grid;
    context.fillRect(0, top, width, z === 0 ? 2 : 1);
    context.fillStyle = palette.gridText;
    context.fillText(String(z), 4, top - 4);
  }
  context.restore();
}
