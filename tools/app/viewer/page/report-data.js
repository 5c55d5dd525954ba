// Unpacks a report's embedded data (tools/app/report/html_pictures.h) for a stage to draw.

/** @import { Entity, Frame, Lamp, Light, Scenery, Vec2 } from "./types.js" */

import { NOBODY } from "./frames.js";

/** @typedef {{position: Vec2, samples: number}} Spot */
/** @typedef {[string, number, number, number, number]} PackedEvent */
/**
 * @typedef {{tick: number, entities: number[][], lights: string, events: PackedEvent[]}}
 *   PackedFrame
 */
/**
 * @typedef {object} PackedClip
 * @property {number} tick of the moment that it is about
 * @property {number} rate ticks a second
 * @property {number | null} subject
 * @property {Vec2} centre
 * @property {PackedFrame[]} head
 * @property {PackedFrame[]} base
 * @property {(Entity & {counters: string[]})[]} looks without their id, pose and speed
 */
/**
 * @typedef {object} Pictures
 * @property {{shapes: [string, ...number[]][], lamps: Lamp[]}} scenery
 * @property {Spot[]} base
 * @property {Spot[]} head
 * @property {PackedClip | null} clip
 */

/** @type {Record<string, Light>} */
const LIGHT_BY_LETTER = { g: "green", a: "amber", r: "red", f: "flashing" };

/**
 * @param {Pictures} pictures
 * @returns {Scenery}
 */
export function unpackScenery({ scenery }) {
  const shapes = scenery.shapes.map(([layer, width, y, ...numbers]) => {
    const points = [];
    for (let index = 0; index < numbers.length; index += 2) {
      points.push({ x: numbers[index], z: numbers[index + 1] });
    }
    return { layer, width, y, points };
  });
  return { name: "", credit: "", shapes, lamps: scenery.lamps };
}

/**
 * @param {number} tick
 * @param {number} focus
 * @param {Entity[]} entities
 * @param {Light[]} lights
 * @param {object} [more] other parts of the observation
 * @returns {Frame}
 */
export function frameOf(tick, focus, entities, lights, more) {
  return /** @type {Frame} */ ({ tick, focus, observation: { entities, lights, ...more } });
}

/**
 * @param {PackedClip} clip
 * @param {PackedFrame[]} frames
 */
export function unpackFrames({ looks, subject }, frames) {
  return frames.map(({ tick, entities, lights, events }) => frameOf(
    tick,
    subject ?? NOBODY,
    entities.map(([id, look, x, z, y, heading, speed]) =>
      ({ ...looks[look], id, position: { x, z }, y, heading, speed })),
    [...lights].map((letter) => LIGHT_BY_LETTER[letter]),
    {
      counters: entities.flatMap(([owner, look]) =>
        looks[look].counters.map((name) => ({ name, owner }))),
      events: events.map(([type, id, x, z, value]) =>
        ({ type, subject: id, position: { x, z }, value })),
    },
  ));
}
