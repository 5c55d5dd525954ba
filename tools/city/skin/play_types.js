// The types of what `lockstep play` sends beyond the viewer's: see player_status.h, live_city.h and
// play_ending.h in tools/city/commands.

/** @import { Frame, GameEvent } from "./types.js" */

/**
 * @typedef {object} Session
 * @property {string} description
 * @property {string[]} roads
 * @property {string} file
 * @property {Record<"replay" | "view" | "accept" | "recover", string>} commands
 */

/**
 * @typedef {object} Player
 * @property {number} number
 * @property {number} body
 * @property {boolean} is_passenger
 * @property {boolean} is_invincible
 * @property {number} health
 * @property {number | null} vehicle_health 0 to 1
 * @property {{item: string, rounds: number}[]} weapons
 * @property {number} slot
 * @property {{stars: number, heat: number, is_seen: boolean, arrests: number, fine: number}
 *   | null} wanted
 * @property {{times_seen: number, alarms: number, kills: number} | null} stealth
 */

/**
 * @typedef {object} Reply
 * @property {"marked" | "refused" | "invalid" | "door_refused"} type
 * @property {number} tick
 * @property {string} reason
 */

/** @typedef {GameEvent & {other: number, detail: string}} CityEvent */

/**
 * `missed` holds the events of the frames since the last one that this tab was sent.
 * @typedef {Frame & {missed: CityEvent[], observation: {events: CityEvent[]},
 *   status: {player: Player | null, replies: Reply[]}}} LiveFrame
 */

/** @typedef {{is_whole: boolean, ticks: number, marks: number[], error: string}} Ending */

export {};
