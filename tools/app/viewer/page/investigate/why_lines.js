// The lines on the map from the selected entity to what the game's explanations are about.

/** @import { Entity, Explanation, Vec2 } from "../types.js" */

import { distance } from "../geometry.js";
import { COLOURS } from "../palette.js";

const STYLES = {
  cause: { colour: "#ff2d55", width: 2.5, dashes: [], end: 6 },
  route: { colour: "#2f9bff", width: 2, dashes: [], end: 0 },
  other: { colour: "#ffd60a", width: 2, dashes: [6, 4], end: 5 },
};

/**
 * @param {CanvasRenderingContext2D} context
 * @param {number} scale pixels a metre
 * @param {Entity} subject
 * @param {Explanation[]} lines
 * @param {Entity[]} entities
 */
export function drawWhyLines(context, scale, subject, lines, entities) {
  // The first is the most important, and so is drawn on top.
  for (const { topic, other, path, cause } of [...lines].reverse()) {
    const places = path.length > 0 ? path
      : entities.filter(({ id }) => other !== 0 && id === other).map(({ position }) => position);
    if (places.length > 0 && topic !== "mode" && topic !== "inside") {
      const style = STYLES[cause ? "cause" : topic === "route" ? "route" : "other"];
      drawLine(context, scale, [subject.position, ...ahead(subject.position, places)], style);
    }
  }
}

/**
 * Drops the places that an entity has passed since they were fetched.
 * @param {Vec2} from
 * @param {Vec2[]} places
 */
function ahead(from, places) {
  const first = places.findIndex((place, index) => {
    const next = places[index + 1];
    return !next || distance(from, next) > distance(from, place);
  });
  return places.slice(first);
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {number} scale
 * @param {Vec2[]} places
 * @param {typeof STYLES.other} style
 */
function drawLine(context, scale, places, { colour, width, dashes, end }) {
  const last = places[places.length - 1];
  context.save();
  context.lineJoin = "round";
  context.beginPath();
  places.forEach(({ x, z }) => context.lineTo(x, z));
  context.moveTo(last.x + end / scale, last.z);
  context.arc(last.x, last.z, end / scale, 0, 2 * Math.PI);
  context.strokeStyle = COLOURS.glass;
  context.lineWidth = (width + 1.5) / scale;
  context.stroke();
  context.setLineDash(dashes.map((dash) => dash / scale));
  context.strokeStyle = colour;
  context.lineWidth = width / scale;
  context.stroke();
  context.restore();
}
