// The types of what the server sends: see core/contract/scenery.h and observation.h, and the
// viewer's messages.h. Lengths are in metres; x is east, z is north and y is up.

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
 * @property {string} role
 * @property {string} mode
 * @property {Vec2} position
 * @property {number} y
 * @property {number} heading radians from +z toward +x
 * @property {number} speed m/s
 * @property {number} length
 * @property {number} width
 */

/** @typedef {"green" | "amber" | "red" | "flashing"} Light */
/**
 * @typedef {object} GameEvent
 * @property {string} type
 * @property {number} subject
 * @property {string} kind
 * @property {Vec2} position
 * @property {number} value
 */
/** @typedef {{name: string, owner: number, value: number}} Counter */
/**
 * @typedef {object} Observation
 * @property {Entity[]} entities
 * @property {Light[]} lights
 * @property {GameEvent[]} [events]
 * @property {Counter[]} [counters]
 */
/** @typedef {{tick: number, focus: number, observation: Observation}} Frame */

/**
 * @typedef {object} Controls
 * @property {number} forward
 * @property {number} right
 * @property {boolean} hold
 * @property {boolean} boost
 * @property {boolean} fire
 * @property {number} slot
 * @property {string} action
 * @property {Vec2} [aim]
 * @property {object} [command]
 */

// tools/app/viewer/view_responses.h says what these hold.

/** @typedef {{tick: number, event: GameEvent}} Mark */

/**
 * @typedef {object} Outline
 * @property {string} run
 * @property {string | null} ghost
 * @property {string[]} notes
 * @property {number} first_shown
 * @property {number} last_tick
 * @property {number} ready
 * @property {{tick: number | null, visible: number | null}} divergence
 * @property {number | null} keyframes_from
 * @property {number[]} keyframes
 * @property {Mark[]} marks
 * @property {{type: string, count: number}[]} events
 */

/** @typedef {{tick: number, observation: Observation}} Moment */
/** @typedef {{tick: number, run: Moment, ghost: Moment | null}} Picture */
/** @typedef {{first: number, period: number, values: number[]}} Speeds */

/**
 * @typedef {object} FieldRow
 * @property {string} group
 * @property {string} name
 * @property {number} entity
 * @property {string | null} run
 * @property {string | null} ghost
 * @property {boolean} differs
 */

/**
 * @typedef {object} Details
 * @property {number} tick
 * @property {number} entity
 * @property {FieldRow[]} state
 * @property {Speeds} speeds
 * @property {Speeds} ghost_speeds
 * @property {boolean} compared
 * @property {FieldRow[]} changes
 * @property {number} change_count
 * @property {number[]} differing
 */

/**
 * What a game adds to the picture. Every part is optional.
 * @typedef {object} Skin
 * @property {(entity: Entity) => string | undefined} [colourOf]
 * @property {(entity: Entity) => {detail: string, colour?: string}} [legendEntryOf] what follows
 *   the kind in the legend, which is the mode by default
 * @property {(context: CanvasRenderingContext2D, entity: Entity,
 *   size: {width: number, length: number}, scale: number) => boolean} [drawShape] draws an entity
 *   at the origin, facing +y, in the current fill; returns false to get the plain shape
 * @property {string[]} [routineEvents] types of event that are marked only on request
 * @property {Record<string, string>} [eventSymbols] the marks of types of event on the timeline
 * @property {() => Overlay} [createOverlay] called once for each canvas
 */

/**
 * @typedef {object} Overlay
 * @property {(context: CanvasRenderingContext2D, frame: Frame, scale: number) => void} drawWorld
 *   over the entities, in metres
 * @property {(context: CanvasRenderingContext2D, frame: Frame) => void} drawScreen over everything
 */

export const TICKS_PER_SECOND = 60;
