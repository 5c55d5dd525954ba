// The map of harsh braking in an HTML report.

/** @import { Pictures, Spot } from "./report-data.js" */
/** @import { Stage } from "./stage.js" */
/** @import { Scenery } from "./types.js" */
import { frameOf } from "./report-data.js";

const MAX_SPOT = 18; // pixels of radius
const MARGIN = 30; // m

/**
 * Draws the level, with a disc wherever the head brakes harshly and a ring where the base does.
 * @param {HTMLCanvasElement} canvas
 * @param {Stage} stage
 * @param {Scenery} scenery
 * @param {Pictures} pictures
 * @returns {() => void} draws it
 */
export function showMap(canvas, stage, scenery, { base, head }) {
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  const spots = [...base, ...head];
  const most = Math.max(...spots.map(({ samples }) => samples));

  const low = { x: Infinity, z: Infinity };
  const high = { x: -Infinity, z: -Infinity };
  const points = scenery.shapes.flatMap((shape) => shape.points);
  for (const { x, z } of [...points, ...spots.map(({ position }) => position)]) {
    Object.assign(low, { x: Math.min(low.x, x - MARGIN), z: Math.min(low.z, z - MARGIN) });
    Object.assign(high, { x: Math.max(high.x, x + MARGIN), z: Math.max(high.z, z + MARGIN) });
  }
  stage.camera.fit({ low, high });

  /** @param {Spot} spot */
  const circle = ({ position, samples }) => {
    const radius = (2 + MAX_SPOT * Math.sqrt(samples / most)) / stage.camera.scale;
    context.beginPath();
    context.arc(position.x, position.z, radius, 0, 2 * Math.PI);
  };
  return () => {
    stage.draw(frameOf(0, 0, [], []));
    const style = getComputedStyle(canvas);
    const pixel = 1 / stage.camera.scale;
    context.save();
    stage.camera.apply(context);
    context.fillStyle = style.getPropertyValue("--head");
    context.globalAlpha = 0.6;
    for (const spot of head) {
      circle(spot);
      context.fill();
    }
    context.globalAlpha = 1;
    context.strokeStyle = style.getPropertyValue("--base");
    context.lineWidth = 2 * pixel;
    context.setLineDash([4 * pixel, 2 * pixel]);
    for (const spot of base) {
      circle(spot);
      context.stroke();
    }
    context.restore();
  };
}
