// The values of the charted field, or the causes of an entity, that the page has fetched so far.

/** @import { Series } from "./chart.js" */
/** @import { Outline, Sample } from "./types.js" */

/** @typedef {{next: number, last: number, samples: Sample[]}} Block */

const MAX_SAMPLES = 2000; // across a chart; beyond that, not every tick is sampled
const BLOCKS = 6; // across a chart

/** Keeps the samples in blocks of ticks, so that a moving playhead fetches only what is new. */
export class FieldSamples {
  subject;
  /** Ticks between samples. */
  period;
  #outline;
  #blockTicks;
  /** @type {Map<number, Block>} */
  #blocks = new Map();

  /**
   * @param {{path?: string, entity?: number}} subject one or the other
   * @param {Outline} outline
   */
  constructor(subject, outline) {
    this.subject = subject;
    this.#outline = outline;
    this.period = Math.ceil((2 * outline.chart_reach) / MAX_SAMPLES);
    this.#blockTicks = this.period * Math.ceil((2 * outline.chart_reach) / BLOCKS / this.period);
  }

  get path() {
    return this.subject.path;
  }

  forget() {
    this.#blocks.clear();
  }

  /**
   * The first block of the chart around `tick` that is not complete. Going forward is cheapest.
   * @param {number} tick
   */
  missingAround(tick) {
    return this.#around(tick).find(({ next, last }) => next <= last);
  }

  /** @param {number} tick */
  samplesAround(tick) {
    return this.#around(tick).flatMap(({ samples }) => samples);
  }

  /**
   * @param {number} tick
   * @param {"run" | "ghost"} side
   * @returns {Series}
   */
  seriesAround(tick, side) {
    return this.#around(tick).flatMap(({ samples, next, last }) => {
      /** @type {Series} */
      const series = samples.map((sample) => [sample.tick, sample[side]]);
      return next <= last ? [...series, [next, null]] : series;
    });
  }

  /**
   * Returns the blocks of the chart around `tick`, and drops those that are far from it.
   * @param {number} tick
   */
  #around(tick) {
    const { first_tick: first, last_tick: last, chart_reach: reach } = this.#outline;
    const [from, to] = [Math.max(tick - reach, first), Math.min(tick + reach, last)]
      .map((each) => Math.floor((each - first) / this.#blockTicks));
    for (const index of this.#blocks.keys()) {
      if (index < from - BLOCKS || index > to + BLOCKS) {
        this.#blocks.delete(index);
      }
    }
    return Array.from({ length: to - from + 1 }, (_, offset) => {
      const next = first + (from + offset) * this.#blockTicks;
      const block = this.#blocks.get(from + offset) ??
        { next, last: Math.min(next + this.#blockTicks - 1, last), samples: [] };
      this.#blocks.set(from + offset, block);
      return block;
    });
  }
}
