// The line charts of one entity's motion around the playhead.

/** @import { Speeds } from "./types.js" */

import { clockText, freshContext, themeColours } from "./panels.js";
import { TICKS_PER_SECOND } from "./types.js";

const REACH = 12 * TICKS_PER_SECOND; // either side of the playhead
const PLOT = { left: 40, right: 12, top: 20, bottom: 18 }; // pixels

/** @typedef {[tick: number, value: number][]} Series */

/** @type {(speeds: Speeds) => Series} */
export const speedSeries = ({ first, period, values }) =>
  values.map((speed, index) => [first + index * period, speed]);

/** @type {(speeds: Speeds) => Series} */
export const accelerationSeries = ({ first, period, values }) =>
  values.slice(1).map((speed, index) =>
    [first + (index + 1) * period, ((speed - values[index]) * TICKS_PER_SECOND) / period]);

/** One quantity around the playhead: a solid line for the run and a dashed one for its ghost. */
export class Chart {
  #canvas;
  #title;
  #from = 0;
  #to = 1;

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {string} title
   * @param {(tick: number) => void} seek called on a click
   */
  constructor(canvas, title, seek) {
    this.#canvas = canvas;
    this.#title = title;
    canvas.addEventListener("click", ({ offsetX }) => {
      const share = (offsetX - PLOT.left) / (canvas.clientWidth - PLOT.left - PLOT.right);
      seek(this.#from + share * (this.#to - this.#from));
    });
  }

  /**
   * @param {Series} run
   * @param {Series} ghost
   * @param {number} tick
   * @param {number} lastTick
   */
  draw(run, ghost, tick, lastTick) {
    const from = (this.#from = Math.max(tick - REACH, 0));
    const to = (this.#to = Math.max(Math.min(tick + REACH, lastTick), from + 1));
    const lines = [run, ghost].map((series) => series.filter(([at]) => at >= from && at <= to));
    const values = lines.flat().map(([, value]) => value);
    const low = Math.floor(Math.min(0, ...values));
    const high = Math.ceil(Math.max(1, ...values));
    const right = this.#canvas.clientWidth - PLOT.right;
    const bottom = this.#canvas.clientHeight - PLOT.bottom;
    /** @type {(at: number) => number} */
    const xOf = (at) => PLOT.left + ((right - PLOT.left) * (at - from)) / (to - from);
    /** @type {(value: number) => number} */
    const yOf = (value) => bottom - ((bottom - PLOT.top) * (value - low)) / (high - low);

    const context = freshContext(this.#canvas);
    const colour = themeColours();
    context.fillStyle = colour("line");
    for (const value of [low, 0, high]) {
      context.fillRect(PLOT.left, yOf(value), right - PLOT.left, 1);
    }
    context.fillStyle = colour("faint");
    context.fillRect(xOf(tick), PLOT.top, 1, bottom - PLOT.top);
    context.fillText(this.#title, 12, 12);
    context.fillText(clockText(from), PLOT.left, bottom + 13);
    context.textAlign = "right";
    context.fillText(clockText(to), right, bottom + 13);
    [low, high].forEach((value) => context.fillText(String(value), PLOT.left - 6, yOf(value) + 4));

    const [now, ghostNow] = lines.map((series) => valueAt(series, tick)?.toFixed(2));
    context.fillStyle = colour("text");
    context.fillText((now ?? "") + (ghostNow ? `   ghost ${ghostNow}` : ""), right, 12);
    context.lineWidth = 1.5;
    context.lineJoin = "round";
    lines.forEach((series, index) => {
      context.beginPath();
      series.forEach(([at, value]) => context.lineTo(xOf(at), yOf(value)));
      context.strokeStyle = colour(index === 0 ? "accent" : "warning");
      context.setLineDash(index === 0 ? [] : [4, 3]);
      context.stroke();
    });
  }
}

/**
 * Interpolates between the samples on either side. Returns nothing outside the series.
 * @param {Series} series
 * @param {number} tick
 */
function valueAt(series, tick) {
  const next = series.findIndex(([at]) => at >= tick);
  if (next <= 0) {
    return series[next]?.[0] === tick ? series[next][1] : undefined;
  }
  const [[before, from], [after, to]] = series.slice(next - 1);
  return from + ((to - from) * (tick - before)) / (after - before);
}
