// The playback position, and the requests that fetch its data from the server.

/** @import { Server } from "./connection.js" */
/** @import { Details, Outline, Picture } from "./types.js" */

import { clamp } from "./geometry.js";
import { TICKS_PER_SECOND } from "./types.js";

const RETRY_MS = 100;
const OUTLINE_MS = 250;
const DETAILS_MS = 200; // at least, while playing

/** @type {(ms: number) => Promise<void>} */
const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

/**
 * Holds the tick that the user wants, and fetches it from the server one request at a time.
 * Playback follows the clock, and skips ticks when it falls behind.
 *
 * Its events are "outline", "picture", "details" and "change".
 */
export class Playhead extends EventTarget {
  /** The current tick, which is fractional while playing. */
  position = 0;
  playing = false;
  rate = 1;
  selected = 0;
  /** Whether the server is still seeking to the tick. */
  waiting = false;
  error = "";
  outline;
  /** @type {Picture | undefined} */
  picture;
  /** @type {Picture | undefined} */
  earlier;
  /** @type {Details | undefined} */
  details;

  #server;
  #stale = false;
  #outlineDue = 0;
  #detailsDue = 0;
  #wake = () => {};

  /**
   * @param {Server} server
   * @param {Outline} outline
   */
  constructor(server, outline) {
    super();
    this.#server = server;
    this.outline = outline;
  }

  get tick() {
    return Math.ceil(this.position);
  }

  /** @param {number} tick */
  seek(tick) {
    this.position = clamp(Math.round(tick), 0, this.outline.last_tick);
    this.#changed();
  }

  /** @param {boolean} playing */
  play(playing) {
    this.playing = playing;
    this.seek(playing && this.tick === this.outline.last_tick ? 0 : this.tick);
  }

  /** @param {number} entity 0 for none */
  select(entity) {
    this.selected = entity;
    this.#detailsDue = 0;
    this.#changed();
  }

  /** @param {number} seconds since the last call */
  advance(seconds) {
    if (this.playing && !this.waiting) {
      const { last_tick: last } = this.outline;
      this.position = Math.min(this.position + seconds * this.rate * TICKS_PER_SECOND, last);
      this.playing = this.position < last;
      this.#changed();
    }
  }

  /**
   * The first tick from `tick` on at which the state of both runs is known, if there is one.
   * @param {number} tick
   */
  comparableFrom(tick) {
    const { keyframes, keyframes_from: from } = this.outline;
    return from === null || tick < from ? tick : keyframes.find((each) => each >= tick);
  }

  /**
   * The first entity in sight at `tick` that differs there, or at the next comparable tick.
   * @param {number} tick
   */
  async suspectAt(tick) {
    /** @type {(ask: "frame" | "details", at: number) => Promise<any>} */
    const insist = async (ask, at) =>
      (await this.#server.ask(ask, { tick: at })) ?? pause(RETRY_MS).then(() => insist(ask, at));
    /** @type {Details} */
    const { changes } = await insist("details", this.comparableFrom(tick) ?? tick);
    /** @type {Picture} */
    const { run } = await insist("frame", tick);
    const present = new Set(run.observation.entities.map(({ id }) => id));
    return changes.find(({ entity }) => present.has(entity))?.entity;
  }

  /** Runs the request loop for as long as the page is open. */
  async run() {
    for (;;) {
      try {
        await this.#askNext();
      } catch (error) {
        this.error = /** @type {Error} */ (error).message;
        this.playing = false;
        this.#tell("change");
        await new Promise((resolve) => (this.#wake = () => resolve(0)));
      }
    }
  }

  async #askNext() {
    const { tick, selected, details } = this;
    const now = performance.now();
    const growing = this.outline.ready < this.outline.last_tick;
    const described = details?.tick === tick && details.entity === selected;
    const behind = this.#stale || this.waiting || this.picture?.tick !== tick;
    if (now >= this.#outlineDue && (this.picture || this.waiting)) {
      await this.#askOutline();
      this.#outlineDue = performance.now() + (growing ? 1 : 4) * OUTLINE_MS;
    } else if (this.playing && this.picture && now >= this.#detailsDue) {
      await this.#askDetails(this.picture.tick);
      // Details are costly with many entities, so they get at most a tenth of the time.
      this.#detailsDue = now + Math.max(DETAILS_MS, 10 * (performance.now() - now));
    } else if (behind) {
      await this.#askPicture(tick);
    } else if (!this.playing && (!described || now >= this.#detailsDue)) {
      await this.#askDetails(tick);
      this.#detailsDue = growing ? performance.now() + 4 * OUTLINE_MS : Infinity;
    } else {
      await Promise.race([pause(OUTLINE_MS), new Promise((wake) => (this.#wake = () => wake(0)))]);
    }
  }

  async #askOutline() {
    const before = this.outline;
    /** @type {Outline} */
    const outline = await this.#server.ask("outline", { marks: before.marks.length });
    const grown = outline.marks.length > 0;
    const gist = (/** @type {Outline} */ each) => JSON.stringify([each.divergence, each.notes]);
    this.outline = { ...outline, marks: grown ? before.marks.concat(outline.marks) : before.marks };
    if (gist(outline) !== gist(before)) {
      // What is on screen may have been taken from a keyframe that this build never reaches.
      this.#stale = true;
      this.#detailsDue = 0;
    }
    if (this.#stale || outline.ready !== before.ready) {
      this.#tell("outline");
    }
  }

  /** @param {number} tick */
  async #askPicture(tick) {
    const picture = await this.#server.ask("frame", { tick });
    this.waiting = picture === null;
    this.error = "";
    if (picture) {
      [this.earlier, this.picture, this.#stale] = [this.picture, picture, false];
    }
    this.#tell(picture ? "picture" : "change");
    if (!picture) {
      await pause(RETRY_MS);
    }
  }

  /** @param {number} tick */
  async #askDetails(tick) {
    const details = await this.#server.ask("details", { tick, entity: this.selected });
    if (details) {
      this.details = details;
      this.#tell("details");
    } else {
      await pause(RETRY_MS);
    }
  }

  #changed() {
    if (this.playing && this.#detailsDue === Infinity) {
      this.#detailsDue = 0;
    }
    this.#wake();
    this.#tell("change");
  }

  /** @param {string} what */
  #tell(what) {
    this.dispatchEvent(new Event(what));
  }
}
