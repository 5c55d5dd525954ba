// The requests that fetch what the playhead shows from the server.

/** @import { Server } from "./connection.js" */
/** @import { Block } from "./field_samples.js" */
/** @import { Playhead } from "./playhead.js" */
/** @import { Details, Outline, Picture } from "./types.js" */

import { FieldSamples } from "./field_samples.js";
import { addPoses } from "./frames.js";

const RETRY_MS = 100;
const OUTLINE_MS = 250;
const DETAILS_MS = 200; // at least, while playing

/** @type {(ms: number) => Promise<void>} */
export const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

/** Fetches one thing at a time, the most urgent first, and gives it to the playhead. */
export class Fetcher {
  #server;
  #playhead;
  #stale = false;
  #outlineDue = 0;
  #detailsDue = 0;
  #samplesDue = 0;
  #wake = () => {};

  /**
   * @param {Server} server
   * @param {Playhead} playhead
   */
  constructor(server, playhead) {
    this.#server = server;
    this.#playhead = playhead;
    playhead.addEventListener("subject", () => (this.#detailsDue = 0));
    playhead.addEventListener("wanted", () => {
      if (playhead.playing && this.#detailsDue === Infinity) {
        this.#detailsDue = 0;
      }
      this.#wake();
    });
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
    const { changes } = await insist("details", this.#playhead.comparableFrom(tick) ?? tick);
    /** @type {Picture} */
    const { run } = await insist("frame", tick);
    const present = new Set(run.observation.entities.map(({ id }) => id));
    return changes.find(({ entity }) => entity !== null && present.has(entity))?.entity ?? null;
  }

  /** Runs the request loop for as long as the page is open. */
  async run() {
    for (;;) {
      try {
        await this.#askNext();
      } catch (error) {
        this.#playhead.error = /** @type {Error} */ (error).message;
        this.#playhead.playing = false;
        this.#tell("change");
        await new Promise((resolve) => (this.#wake = () => resolve(0)));
      }
    }
  }

  async #askNext() {
    const { tick, selected, details, browsed, picture, playing, waiting, outline } = this.#playhead;
    const now = performance.now();
    const growing = outline.ready < outline.last_tick;
    const described = details?.tick === tick && details.entity === selected &&
      details.listing?.path === browsed?.path && details.listing?.first === browsed?.first_part;
    const behind = this.#stale || waiting || picture?.tick !== tick;
    const charted = [this.#playhead.charted, this.#playhead.causes]
      .find((samples) => samples?.missingAround(tick));
    const unsampled = charted?.missingAround(tick);
    if (now >= this.#outlineDue && (picture || waiting)) {
      await this.#askOutline();
      this.#outlineDue = performance.now() + (growing ? 1 : 4) * OUTLINE_MS;
    } else if (playing && picture && now >= this.#detailsDue) {
      await this.#askDetails(picture.tick);
      // Details are costly with many entities, so they get at most a tenth of the time.
      this.#detailsDue = now + Math.max(DETAILS_MS, 10 * (performance.now() - now));
    } else if (playing && charted && unsampled && now >= this.#samplesDue) {
      await this.#askSamples(charted, unsampled);
      this.#samplesDue = now + 3 * (performance.now() - now); // a third of the time at most
    } else if (behind) {
      await this.#askPicture(tick);
    } else if (!playing && (!described || now >= this.#detailsDue)) {
      await this.#askDetails(tick);
      this.#detailsDue = growing ? performance.now() + 4 * OUTLINE_MS : Infinity;
    } else if (!playing && charted && unsampled) {
      await this.#askSamples(charted, unsampled);
    } else {
      await Promise.race([pause(OUTLINE_MS), new Promise((wake) => (this.#wake = () => wake(0)))]);
    }
  }

  async #askOutline() {
    const before = this.#playhead.outline;
    /** @type {Outline} */
    const outline = await this.#server.ask("outline", { marks: before.marks.length });
    const grown = outline.marks.length > 0;
    const gist = (/** @type {Outline} */ each) => JSON.stringify([each.divergence, each.notes]);
    const marks = grown ? before.marks.concat(outline.marks) : before.marks;
    this.#playhead.outline = { ...outline, marks };
    if (gist(outline) !== gist(before)) {
      // What is on screen may have been taken from a keyframe that this build never reaches.
      this.#stale = true;
      this.#playhead.charted?.forget();
      this.#playhead.causes?.forget();
      this.#detailsDue = 0;
    }
    if (this.#stale || outline.ready !== before.ready) {
      this.#tell("outline");
    }
  }

  /** @param {number} tick */
  async #askPicture(tick) {
    const picture = await this.#server.ask("frame", { tick });
    this.#playhead.waiting = picture === null;
    this.#playhead.error = "";
    if (picture) {
      const moments = [picture.run, picture.ghost, ...picture.more_ghosts];
      for (const moment of moments.filter((each) => each?.poses.length)) {
        addPoses(moment);
      }
      Object.assign(this.#playhead, { earlier: this.#playhead.picture, picture });
      this.#stale = false;
    }
    this.#tell(picture ? "picture" : "change");
    if (!picture) {
      await pause(RETRY_MS);
    }
  }

  /** @param {number} tick */
  async #askDetails(tick) {
    const about = { tick, entity: this.#playhead.selected, ...this.#playhead.browsed };
    /** @type {Details | null} */
    const details = await this.#server.ask("details", about);
    if (details) {
      const { entity, why } = details;
      this.#playhead.details = details;
      const hasCause = why.some(({ line }) => line.cause);
      if (hasCause && entity !== null && entity === this.#playhead.selected) {
        this.#playhead.causes ??= new FieldSamples({ entity }, this.#playhead.outline);
      }
      this.#tell("details");
    } else {
      await pause(RETRY_MS);
    }
  }

  /**
   * @param {FieldSamples} field
   * @param {Block} block
   */
  async #askSamples(field, block) {
    const about = { ...field.subject, period: field.period, tick: block.next, until: block.last };
    const { samples, next } = await this.#server.ask("samples", about);
    block.samples.push(...samples);
    block.next = next;
    this.#tell("samples");
    if (next === about.tick && !this.#playhead.playing) {
      await pause(RETRY_MS / 10);
    }
  }

  /** @param {string} what */
  #tell(what) {
    this.#playhead.dispatchEvent(new Event(what));
  }
}
