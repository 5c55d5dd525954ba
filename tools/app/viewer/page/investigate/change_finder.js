// Finds when a field last changed, or next changes.

/** @import { Server } from "../connection.js" */
/** @import { Playhead } from "../playhead.js" */
/** @import { HeldValue } from "../types.js" */

import { pause } from "../fetcher.js";
import { timeText } from "../panels.js";

/** The run can be read only forward, so a search goes back in windows that grow to this. */
const [FIRST_WINDOW, MAX_WINDOW] = [1, 32]; // s
const RETRY_MS = 50;

export class ChangeFinder {
  #server;
  #playhead;
  #searches = 0;
  /** The change that it went to last, so that asking again finds the one before. */
  #landed = "";

  /**
   * @param {Server} server
   * @param {Playhead} playhead
   */
  constructor(server, playhead) {
    this.#server = server;
    this.#playhead = playhead;
  }

  cancel() {
    this.#searches++;
    this.#playhead.say("");
  }

  /**
   * Goes to the change, unless the user goes elsewhere first.
   * @param {string} path
   * @param {1 | -1} direction
   * @param {boolean} withGhost whether a change in the ghost counts too
   */
  async goToChange(path, direction, withGhost) {
    const playhead = this.#playhead;
    playhead.play(false);
    const [search, start] = [++this.#searches, playhead.tick];
    const isWanted = () => search === this.#searches && playhead.tick === start;
    const { first_tick: first, last_tick: last, rate } = playhead.outline;
    const limit = direction > 0 ? last : first;
    let edge = direction < 0 && this.#landed === `${start} ${path}` ? start - 1 : start;
    for (let seconds = FIRST_WINDOW; (limit - edge) * direction > 0;
      seconds = Math.min(2 * seconds, MAX_WINDOW)) {
      playhead.say(`Looking for a change of ${path}, at ${timeText(edge, rate)}… Esc stops.`);
      const far = edge + direction * Math.min(Math.ceil(seconds * rate), Math.abs(limit - edge));
      const values = await this.#read({ path, with_ghost: withGhost },
        Math.min(edge, far), Math.max(edge, far), isWanted);
      if (!isWanted()) {
        return;
      }
      if (values.length > 1) {
        const [before, after] = direction > 0 ? values : values.slice(-2);
        playhead.seek(after.tick);
        this.#landed = `${after.tick} ${path}`;
        playhead.say(`${path} changed here, from ${before.text} to ${after.text}.`);
        return;
      }
      edge = far;
    }
    playhead.say(`${path} does not change ${direction > 0 ? "after" : "before"} this tick.`);
  }

  /**
   * Returns the field's value at `from`, and each new one up to `until`.
   * @param {{path: string, with_ghost: boolean}} field
   * @param {number} from
   * @param {number} until
   * @param {() => boolean} isWanted
   */
  async #read(field, from, until, isWanted) {
    /** @type {HeldValue[]} */
    const all = [];
    for (let tick = from; tick <= until && isWanted();) {
      const { values, next } = await this.#server.ask("history", { ...field, tick, until });
      for (const value of values) {
        if (value.digest !== all.at(-1)?.digest) {
          all.push(value);
        }
      }
      if (next === tick) {
        await pause(RETRY_MS);
      }
      tick = next;
    }
    return all;
  }
}
