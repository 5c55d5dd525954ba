// Completes frames, and interpolates between them.

/** @import { Frame, Moment } from "./types.js" */

import { between, clamp, distance, lerp } from "./geometry.js";

/** The focus of a frame that has none. An entity may have the id 0. */
export const NOBODY = -1;

const MAX_STEP = 10; // m: an entity that moved more was placed, and is not blended

/**
 * Gives each entity of a moment the rotation and the height of its pose.
 * @param {Moment} moment
 */
export function addPoses({ observation, poses }) {
  const byEntity = new Map(poses.map((pose) => [pose.id, pose]));
  observation.entities.forEach((entity) => Object.assign(entity, byEntity.get(entity.id)));
}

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
    const { position, heading, y } = before.get(entity.id) ?? entity;
    const moved = distance(entity.position, position);
    const turn = Math.atan2(Math.sin(entity.heading - heading), Math.cos(entity.heading - heading));
    return moved > MAX_STEP ? entity : {
      ...entity,
      position: between(position, entity.position, part),
      y: lerp(y, entity.y, part),
      heading: lerp(heading, heading + turn, part),
    };
  });
  return { ...later, observation: { ...later.observation, entities } };
}
