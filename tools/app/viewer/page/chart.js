// The line charts of a quantity around the playhead.

/** @import { Playhead } from "./playhead.js" */
/** @import { Speeds } from "./types.js" */

import { roundUp } from "./grid.js";
import { clockText, freshContext, themeColours } from "./panels.js";

const PLOT = { left: 46, right: 12, top: 22, bottom: 18 }; // pixels

/** @typedef {[tick: number, value: number | null][]} Series null is a gap in the line */

/** @typedef {{from: number, to: number, left: number, right: number}} Plot ticks, and pixels */

/** @type {(speeds: Speeds) => Series} */
export const speedSeries = ({ ticks, values }) => ticks.map((tick, at) => [tick, values[at]]);

/** @type {(speeds: Speeds, rate: number) => Series} */
export const accelerationSeries = ({ ticks, values }, rate) => ticks.slice(1).map((tick, at) =>
  [tick, ((values[at + 1] - values[at]) * rate) / (tick - ticks[at])]);

/** @type {(value: number, digits: number) => string} */
const shortText = (value, digits) => (Math.abs(value) >= 1e12
  ? value.toExponential(digits - 1).replace(/\.?0*e\+/, "e")
  : String(Number.isInteger(value) ? value : Number(value.toPrecision(digits))));

/**
 * Round ends for an axis that holds all the values.
 * @param {number[]} values
 */
function rangeOf(values) {
  const [least, most] = values.length > 0 ? [Math.min(...values), Math.max(...values)] : [0, 1];
  if (!(most - least > 1e-12 * Math.abs(most))) {
    return least === 0 ? [0, 1] : [Math.min(least, 0), Math.max(most, 0)];
  }
  const step = roundUp(most / 10 - least / 10);
  return [Math.floor(least / step) * step, Math.ceil(most / step) * step];
}

/** One quantity around the playhead: a solid line for the run and a dashed one for its ghost. */
export class Chart {
  /** @type {Plot} what was drawn last */
  plot = { from: 0, to: 1, left: 0, right: 1 };
  #canvas;
  #playhead;

  /**
   * @param {HTMLCanvasElement} canvas a click on which seeks
   * @param {Playhead} playhead
   */
  constructor(canvas, playhead) {
    this.#canvas = canvas;
    this.#playhead = playhead;
    canvas.addEventListener("click", (event) => this.seekTo(event));
  }

  /** @param {{offsetX: number}} click */
  seekTo({ offsetX }) {
    const { from, to, left, right } = this.plot;
    this.#playhead.seek(from + ((offsetX - left) / (right - left)) * (to - from));
  }

  /**
   * @param {string} title
   * @param {Series[]} both of the run, and of the ghost
   * @param {boolean} isMotion whether it is a speed or the like, which is drawn from zero and may
   *   be interpolated; any other value holds until the next sample
   */
  draw(title, both, isMotion) {
    const { position: tick, outline } = this.#playhead;
    const from = Math.max(tick - outline.chart_reach, outline.first_tick);
    const to = Math.max(Math.min(tick + outline.chart_reach, outline.last_tick), from + 1);
    const lines = both.map((series) => series.filter(([at]) => at >= from && at <= to));
    const values = lines.flat().flatMap(([, value]) => value ?? []);
    const still = outline.is_trace ? [0] : [0, 1];
    const [low, high] = rangeOf(isMotion ? [...values, ...still] : values);

    const context = freshContext(this.#canvas);
    const colour = themeColours();
    const labels = [low, high].map((value) => shortText(value, 10));
    const left = Math.max(PLOT.left, ...labels.map((text) => context.measureText(text).width + 18));
    const right = this.#canvas.clientWidth - PLOT.right;
    this.plot = { from, to, left, right };
    const bottom = this.#canvas.clientHeight - PLOT.bottom;
    /** @type {(at: number) => number} */
    const xOf = (at) => left + ((right - left) * (at - from)) / (to - from);
    /** @type {(value: number) => number} */
    const yOf = (value) => bottom - (bottom - PLOT.top) * ((value - low) / (high - low));

    context.fillStyle = colour("line");
    for (const value of low < 0 && high > 0 ? [low, 0, high] : [low, high]) {
      context.fillRect(left, yOf(value), right - left, 1);
    }
    context.fillStyle = colour("faint");
    context.fillRect(xOf(tick), PLOT.top, 1, bottom - PLOT.top);
    context.fillText(title, 12, 12);
    const decimals = to - from < 3 * outline.rate ? 2 : 0;
    context.fillText(clockText(from, outline.rate, decimals), left, bottom + 13);
    context.textAlign = "right";
    context.fillText(clockText(to, outline.rate, decimals), right, bottom + 13);
    [low, high].forEach((value, at) => context.fillText(labels[at], left - 6, yOf(value) + 4));

    const [now, ghostNow] = lines.map((series) => {
      const value = valueAt(series, tick, isMotion);
      return value === null ? "" : isMotion && !outline.is_trace ? value.toFixed(2)
        : shortText(value, isMotion ? 4 : 7);
    });
    const reading = now + (ghostNow ? `   ghost ${ghostNow}` : "");
    context.fillStyle = colour("text");
    context.fillText(reading, right, 12);
    this.#canvas.ariaLabel = `${title || "The field"} from ${labels.join(" to ")}, now ${reading}`;
    lines.forEach((series, index) => {
      context.strokeStyle = context.fillStyle = colour(index === 0 ? "accent" : "warning");
      context.setLineDash(index === 0 ? [] : [4, 3]);
      drawLine(context, series, xOf, yOf);
    });
  }
}

/**
 * A value between two gaps, as at a keyframe, is a dot.
 * @param {CanvasRenderingContext2D} context
 * @param {Series} series
 * @param {(tick: number) => number} xOf
 * @param {(value: number) => number} yOf
 */
function drawLine(context, series, xOf, yOf) {
  const isGap = (/** @type {number} */ index) => (series[index]?.[1] ?? null) === null;
  context.beginPath();
  series.forEach(([at, value], index) => {
    if (value !== null && !isGap(index - 1)) {
      context.lineTo(xOf(at), yOf(value));
    } else if (value !== null && isGap(index + 1)) {
      context.fillRect(xOf(at) - 2, yOf(value) - 2, 4, 4);
    } else if (value !== null) {
      context.moveTo(xOf(at), yOf(value));
    }
  });
  context.lineWidth = 1.5;
  context.lineJoin = "round";
  context.stroke();
}

/**
 * Returns null outside the series, and in its gaps.
 * @param {Series} series
 * @param {number} tick
 * @param {boolean} interpolates
 */
function valueAt(series, tick, interpolates) {
  const next = series.findIndex(([at]) => at >= tick);
  if (next <= 0 || series[next][0] === tick) {
    return series[next]?.[0] === tick ? series[next][1] : null;
  }
  const [[before, from], [after, to]] = series.slice(next - 1, next + 1);
  if (from === null || to === null) {
    return null;
  }
  return interpolates ? from + ((to - from) * (tick - before)) / (after - before) : from;
}
