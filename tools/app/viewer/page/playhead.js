// The playback position, the selection, and what is known of them.

/** @import { Details, Outline, Picture } from "./types.js" */

import { FieldSamples } from "./field_samples.js";
import { clamp } from "./geometry.js";

/**
 * Holds the tick that the user wants, which a `Fetcher` fetches. Playback follows the clock, and
 * skips ticks when it falls behind.
 *
 * It announces "wanted" when the user wants something else, and "subject" when that is another
 * entity or part of the state. The fetcher has it announce "outline", "picture", "details" and
 * "samples" as they arrive, and "change" for anything else that is shown.
 */
export class Playhead extends EventTarget {
  /** The current tick, which is fractional while playing. */
  position = 0;
  playing = false;
  /** How many times faster than the game's own time it plays. */
  speed = 1;
  /** @type {number | null} */
  selected = null;
  /** @type {{path: string, first_part: number} | null} the part of the state that is listed */
  browsed = null;
  /** @type {FieldSamples | null} */
  charted = null;
  /** @type {FieldSamples | null} the history of the selected entity's cause, if it has one */
  causes = null;
  isConnected = true;
  /** What the user's last request came to. It lasts until the tick changes. */
  message = "";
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

  /** @param {Outline} outline */
  constructor(outline) {
    super();
    this.outline = outline;
  }

  get tick() {
    return Math.ceil(this.position);
  }

  /** The entity that the camera follows: the selected one, or else what that is inside. */
  get followed() {
    const { details, selected, picture } = this;
    const isObserved = picture?.run.observation.entities.some(({ id }) => id === selected);
    const inside = details?.entity === selected && !isObserved &&
      details.why.find(({ line }) => line.topic === "inside");
    return inside ? inside.line.other : selected;
  }

  /** @param {number} tick */
  seek(tick) {
    if (this.isConnected) {
      this.message = tick === this.tick ? this.message : "";
      this.position = clamp(Math.round(tick), this.outline.first_tick, this.outline.last_tick);
    }
    this.#changed();
  }

  /** @param {number | null | undefined} tick does nothing without one */
  stopAt(tick) {
    if (typeof tick === "number") {
      this.play(false);
      this.seek(tick);
    }
  }

  /** @param {string} message */
  say(message) {
    this.message = message;
    this.dispatchEvent(new Event("change"));
  }

  /** Stops for good at the picture that is shown, since no other can come. */
  disconnect() {
    this.stopAt(this.picture?.tick);
    this.isConnected = false;
    this.dispatchEvent(new Event("change"));
  }

  /**
   * The tick of the next frame in a direction. A trace may skip ticks.
   * @param {1 | -1} direction
   */
  tickBeside(direction) {
    const { picture, tick } = this;
    const known = picture?.tick === tick ? picture[direction > 0 ? "next" : "previous"] : null;
    return known ?? tick + direction;
  }

  /** @param {boolean} playing */
  play(playing) {
    this.playing = playing && this.isConnected;
    this.message = playing ? "" : this.message;
    this.seek(playing && this.tick === this.outline.last_tick ? 0 : this.tick);
  }

  /** @param {number | null} entity */
  select(entity) {
    this.causes = entity === this.selected ? this.causes : null;
    this.message = entity === this.selected ? this.message : "";
    this.selected = entity;
    this.dispatchEvent(new Event("subject"));
    this.#changed();
  }

  /** @param {Playhead["browsed"]} browsed */
  browse(browsed) {
    this.browsed = browsed;
    this.dispatchEvent(new Event("subject"));
    this.#changed();
  }

  /** @param {string | null} path of the field to chart */
  chart(path) {
    this.charted = path === null ? null : new FieldSamples({ path }, this.outline);
    this.#changed();
  }

  /** @param {number} seconds since the last call */
  advance(seconds) {
    if (this.playing && !this.waiting) {
      const { last_tick: last, rate } = this.outline;
      this.position = Math.min(this.position + seconds * this.speed * rate, last);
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

  #changed() {
    this.dispatchEvent(new Event("wanted"));
  }
}
