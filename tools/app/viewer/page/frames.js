// Interpolates between frames.

/** @import { Frame } from "./types.js" */

import { between, clamp, distance, lerp } from "./geometry.js";

const MAX_STEP = 10; // m: an entity that moved more was placed, and is not blended

/**
 * Returns the frame at the fraction `share` between two frames. The screen's refresh rate differs
 * from the tick rate, so motion would stutter without this.
 * @param {Frame} earlier
 * @param {Frame} later
 * @param {number} share
 * @returns {Frame}
 */
export function blend(earlier, later, share) {
  const part = clamp(share, 0, 1);
  const before = new Map(earlier.observation.entities.map((entity) => [entity.id, entity]));
  const entities = later.observation.entities.map((entity) => {
    const { position, heading } = before.get(entity.id) ?? entity;
    const moved = distance(entity.position, position);
    const turn = Math.atan2(Math.sin(entity.heading - heading), Math.cos(entity.heading - heading));
    return moved > MAX_STEP ? entity : {
      ...entity,
      position: between(position, entity.position, part),
      heading: lerp(heading, heading + turn, part),
    };
  });
  return { ...later, observation: { ...later.observation, entities } };
}
