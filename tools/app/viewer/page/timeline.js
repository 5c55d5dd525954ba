// The timeline bar of `lockstep view`.

/** @import { EventList } from "./event_list.js" */
/** @import { Playhead } from "./playhead.js" */

import { clamp } from "./geometry.js";
import { clockText, freshContext, themeColours } from "./panels.js";
import { TICKS_PER_SECOND } from "./types.js";

const MARGIN = 22; // pixels at each end
const TRACK = { top: 22, height: 14 };
const STEPS = [1, 2, 5, 10, 30, 60, 120, 300, 600, 1800, 3600, 21600, 86400, 432000]; // s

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
      canvas.title = mark ? events.describe(mark) : clockText(this.#tickAt(event), 2);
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
    bar(0, outline.last_tick, "shade");
    bar(0, outline.ready, "line");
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
    this.#canvas.ariaValueMax = String(outline.last_tick);
    this.#canvas.ariaValueNow = String(tick);
  }

  /**
   * @param {CanvasRenderingContext2D} context
   * @param {(tick: number) => number} xOf
   * @param {string} colour
   */
  #drawAxis(context, xOf, colour) {
    const wide = (/** @type {number} */ seconds) => xOf(seconds * TICKS_PER_SECOND) - xOf(0) >= 70;
    const step = (STEPS.find(wide) ?? Infinity) * TICKS_PER_SECOND;
    context.fillStyle = colour;
    context.textAlign = "center";
    for (let tick = 0; tick <= this.#playhead.outline.last_tick; tick += step) {
      context.fillRect(xOf(tick), TRACK.top + TRACK.height, 1, 4);
      context.fillText(clockText(tick), xOf(tick), TRACK.top + TRACK.height + 16);
    }
  }

  /** @returns {(tick: number) => number} pixels from the left */
  #scale() {
    const width = this.#canvas.clientWidth - 2 * MARGIN;
    const last = Math.max(this.#playhead.outline.last_tick, 1);
    return (tick) => MARGIN + (width * tick) / last;
  }

  /** @param {PointerEvent} event */
  #tickAt({ offsetX }) {
    const share = (offsetX - MARGIN) / (this.#canvas.clientWidth - 2 * MARGIN);
    return Math.round(clamp(share, 0, 1) * this.#playhead.outline.last_tick);
  }

  /** @param {PointerEvent} event */
  #markAt({ offsetX, offsetY }) {
    const xOf = this.#scale();
    const away = (/** @type {{tick: number}} */ { tick }) => Math.abs(xOf(tick) - offsetX);
    const near = offsetY < TRACK.top - 3 ? this.#events.shown.filter((m) => away(m) < 6) : [];
    return near.sort((a, b) => away(a) - away(b)).at(0);
  }
}
