// The types of what the server sends: see core/contract/scenery.h and observation.h, and the
// viewer's messages.h. Lengths are in metres, or in a trace's own unit; x is east, z is north and
// y is up.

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
 * @property {Rotation | null} [rotation] in full, from its `Pose`
 * @property {number} [height] its size upward, likewise; 0 if it is not known
 * @property {number} [peer] which ghost it belongs to, from 0
 */
/** @typedef {{x: number, y: number, z: number, w: number}} Rotation */
/** @typedef {{id: number, rotation: Rotation | null, height: number}} Pose */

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
 * @property {boolean} [mark]
 */

// tools/app/viewer/view_responses.h says what these hold.

/** @typedef {{tick: number, event: GameEvent, subject: string | null}} Mark */
/** @typedef {Bounds & {bottom: number, top: number}} Extent */

/**
 * @typedef {object} Outline
 * @property {string} run
 * @property {string | null} ghost
 * @property {string[]} more_ghosts
 * @property {string[]} notes
 * @property {number} first_shown
 * @property {string | null} first_entity
 * @property {string} command
 * @property {number} first_tick
 * @property {number} last_tick
 * @property {number} rate
 * @property {number} chart_reach
 * @property {boolean} is_trace
 * @property {Extent | null} extent
 * @property {number} ready
 * @property {{tick: number | null, visible: number | null}} divergence
 * @property {number | null} keyframes_from
 * @property {number[]} keyframes
 * @property {Mark[]} marks
 * @property {{type: string, count: number}[]} events
 */

/** @typedef {{tick: number, observation: Observation, poses: Pose[]}} Moment */
/**
 * @typedef {object} Picture
 * @property {number} tick
 * @property {Moment} run
 * @property {Moment | null} ghost
 * @property {(Moment | null)[]} more_ghosts
 * @property {number | null} previous
 * @property {number | null} next
 */
/** @typedef {{ticks: number[], values: number[], is_measured: boolean, trail: Vec2[]}} Speeds */
/** @typedef {{tick: number, run: number | null, ghost: number | null, cause: string}} Sample */
/** @typedef {{tick: number, text: string, digest: number}} HeldValue */

/**
 * @typedef {object} Explanation
 * @property {string} topic
 * @property {string} text
 * @property {number} other
 * @property {Vec2[]} path
 * @property {string} cause
 */
/** @typedef {{line: Explanation, other_title: string}} WhyRow */
/** @typedef {{tick: number, from: string | null, to: string}} ModeChange */

/**
 * @typedef {object} KnownEntity
 * @property {number} id
 * @property {string} title
 * @property {string} name
 * @property {number | null} first
 * @property {number} last
 * @property {boolean} is_exact
 */

/**
 * @typedef {object} FieldRow
 * @property {string} group
 * @property {string} name
 * @property {string} path
 * @property {"text" | "number" | "parts"} kind
 * @property {number | null} entity
 * @property {string | null} run
 * @property {string | null} ghost
 * @property {boolean} differs
 * @property {number | null} link
 */

/**
 * @typedef {object} Listing
 * @property {string} path
 * @property {number} first
 * @property {number} page_size
 * @property {number} count
 * @property {FieldRow[]} rows
 */

/**
 * @typedef {object} Details
 * @property {number} tick
 * @property {number | null} entity
 * @property {string} name
 * @property {string} given_name
 * @property {WhyRow[]} why
 * @property {ModeChange | null} mode_change
 * @property {Listing | null} listing
 * @property {FieldRow[]} state
 * @property {Speeds} speeds
 * @property {Speeds} ghost_speeds
 * @property {boolean} compared
 * @property {FieldRow[]} changes
 * @property {number} change_count
 * @property {number} unshared_count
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
 * @property {(context: CanvasRenderingContext2D, frame: Frame) => void} [drawShade] over the
 *   scenery, and over the entities unless they are specks
 * @property {(context: CanvasRenderingContext2D, frame: Frame, scale: number) => void} drawWorld
 *   over the entities, in metres
 * @property {(context: CanvasRenderingContext2D, frame: Frame) => void} drawScreen over everything
 */

export {};
