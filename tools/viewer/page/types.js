// What the server sends: core/contract/scenery.h and observation.h, and tools/viewer/messages.h.
// Lengths are in metres; x is east, z is north and y is up.

/** @typedef {{x: number, z: number}} Vec2 */
/** @typedef {{low: Vec2, high: Vec2}} Bounds */

/** @typedef {{layer: string, points: Vec2[], width: number, y: number}} Shape */
/** @typedef {{from: Vec2, to: Vec2, light: number}} Lamp */
/** @typedef {{name: string, credit: string, shapes: Shape[], lamps: Lamp[]}} Scenery */

/**
 * @typedef {object} Entity
 * @property {number} id
 * @property {"vehicle" | "character" | "object"} form
 * @property {string} kind
 * @property {string} class
 * @property {string} mode
 * @property {Vec2} position
 * @property {number} y
 * @property {number} heading radians from +z toward +x
 * @property {number} speed m/s
 * @property {number} length
 * @property {number} width
 */

/** @typedef {"green" | "amber" | "red" | "flashing"} Light */
/** @typedef {{entities: Entity[], lights: Light[]}} Observation */
/** @typedef {{tick: number, focus: number, observation: Observation}} Frame */

/** @typedef {{forward: number, right: number, hold: boolean, boost: boolean}} Controls */

export const TICKS_PER_SECOND = 60;
