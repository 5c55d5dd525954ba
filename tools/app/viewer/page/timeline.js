// The timeline bar of `lockstep view`.

/** @import { EventList } from "./event_list.js" */
/** @import { Playhead } from "./playhead.js" */

import { clamp, lerp } from "./geometry.js";
import { roundUp } from "./grid.js";
import { clockText, freshContext, themeColours, timeText } from "./panels.js";

const MARGIN = 22; // pixels at each end
const TRACK = { top: 22, height: 14 };
const STEPS = [0.01, 0.1, 0.5, 1, 2, 5, 10, 30, 60, 120, 300, 600, 1800, 3600, 7200, 21600]; // s
const LABEL_PIXELS = 80; // at least, between the labels of the axis

/** The whole run as a bar to scrub, with its events above and its divergence on it. */
export class Timeline {
  #canvas;
  #playhead;
  #events;

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {Playhead} playhead
   * @param {EventList} events
   */
  constructor(canvas, playhead, events) {
    this.#canvas = canvas;
    this.#playhead = playhead;
    this.#events = events;
    canvas.addEventListener("pointerdown", (event) => {
      const mark = this.#markAt(event);
      if (mark) {
        events.goTo(mark);
      } else {
        canvas.setPointerCapture(event.pointerId);
        playhead.seek(this.#tickAt(event));
      }
    });
    canvas.addEventListener("pointermove", (event) => {
      const mark = this.#markAt(event);
      const { rate } = playhead.outline;
      canvas.title = mark ? events.describe(mark) : timeText(this.#tickAt(event), rate);
      canvas.style.cursor = mark ? "pointer" : "";
      if (canvas.hasPointerCapture(event.pointerId)) {
        playhead.seek(this.#tickAt(event));
      }
    });
  }

  draw() {
    const { outline, position, tick } = this.#playhead;
    const context = freshContext(this.#canvas);
    const colour = themeColours();
    const xOf = this.#scale();
    /** @type {(from: number, to: number, name: string, top?: number, height?: number) => void} */
    const bar = (from, to, name, top = TRACK.top, height = TRACK.height) => {
      context.fillStyle = colour(name);
      context.fillRect(xOf(from), top, Math.max(xOf(to) - xOf(from), 1.5), height);
    };
    bar(outline.first_tick, outline.last_tick, "shade");
    bar(outline.first_tick, outline.ready, "line");
    const { tick: diverged, visible } = outline.divergence;
    if (diverged !== null) {
      bar(visible ?? diverged, outline.last_tick, visible === null ? "line" : "marked");
      bar(diverged, outline.last_tick, "warning", TRACK.top + TRACK.height - 2, 2);
      bar(diverged, diverged, "warning", TRACK.top - 3, TRACK.height + 6);
      context.fillText("≠", xOf(diverged) + 4, TRACK.top + 10);
    }
    outline.keyframes.forEach((each) => bar(each, each, "text", TRACK.top + 4, 6));
    this.#drawAxis(context, xOf, colour("faint"));

    context.textAlign = "center";
    context.fillStyle = colour("text");
    let lastX = -Infinity;
    for (const mark of this.#events.shown) {
      if (xOf(mark.tick) - lastX >= 4) {
        lastX = xOf(mark.tick);
        context.fillText(this.#events.symbolOf(mark.event.type), lastX, TRACK.top - 6);
      }
    }
    context.fillStyle = colour("accent");
    context.beginPath();
    context.roundRect(xOf(position) - 2.5, TRACK.top - 4, 5, TRACK.height + 8, 2.5);
    context.fill();
    this.#canvas.ariaValueMin = String(outline.first_tick);
    this.#canvas.ariaValueMax = String(outline.last_tick);
    this.#canvas.ariaValueNow = String(tick);
  }

  /**
   * @param {CanvasRenderingContext2D} context
   * @param {(tick: number) => number} xOf
   * @param {string} colour
   */
  #drawAxis(context, xOf, colour) {
    const { first_tick: first, last_tick: last, rate } = this.#playhead.outline;
    const least = LABEL_PIXELS / (xOf(first + rate) - xOf(first));
    const seconds = STEPS.find((each) => each >= least) ?? 3600 * roundUp(least / 3600);
    const step = seconds * rate;
    context.fillStyle = colour;
    context.textAlign = "center";
    for (let index = Math.ceil(first / step); step > 0 && index * step <= last; index++) {
      const x = xOf(index * step);
      context.fillRect(x, TRACK.top + TRACK.height, 1, 4);
      const label = clockText(index * step, rate, seconds < 1 ? 2 : 0);
      const half = context.measureText(label).width / 2;
      const within = clamp(x, half, this.#canvas.clientWidth - half);
      context.fillText(label, within, TRACK.top + TRACK.height + 16);
    }
  }

  /** @returns {(tick: number) => number} pixels from the left */
  #scale() {
    const width = this.#canvas.clientWidth - 2 * MARGIN;
    const { first_tick: first, last_tick: last } = this.#playhead.outline;
    return (tick) => MARGIN + (width * (tick - first)) / Math.max(last - first, 1);
  }

  /** @param {PointerEvent} event */
  #tickAt({ offsetX }) {
    const share = (offsetX - MARGIN) / (this.#canvas.clientWidth - 2 * MARGIN);
    const { first_tick: first, last_tick: last } = this.#playhead.outline;
    return Math.round(lerp(first, last, clamp(share, 0, 1)));
  }

  /** @param {PointerEvent} event */
  #markAt({ offsetX, offsetY }) {
    const xOf = this.#scale();
    const away = (/** @type {{tick: number}} */ { tick }) => Math.abs(xOf(tick) - offsetX);
    const near = offsetY < TRACK.top - 3 ? this.#events.shown.filter((m) => away(m) < 6) : [];
    return near.sort((a, b) => away(a) - away(b)).at(0);
  }
}
