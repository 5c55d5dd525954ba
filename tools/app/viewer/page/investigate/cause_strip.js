// The history of the selected entity's cause, as a strip under its charts.

/** @import { Plot } from "../chart.js" */
/** @import { Playhead } from "../playhead.js" */
/** @import { Sample } from "../types.js" */

import { clamp } from "../geometry.js";
import { inkOn, LEGEND_COLOURS } from "../palette.js";
import { byId, element, freshContext, themeColours, wordsOf } from "../panels.js";

const COLOURS = [...LEGEND_COLOURS.slice(1), "#d55e00", "#0072b2", "#8c6d31", "#7b4173", "#637939"];

/**
 * Joins the samples that follow one another with the same cause.
 * @param {Sample[]} samples
 * @param {number} period ticks between them
 */
function spellsOf(samples, period) {
  /** @type {{cause: string, from: number, to: number}[]} */
  const spells = [];
  for (const { tick, cause } of samples.filter((each) => each.cause)) {
    const last = spells.at(-1);
    if (last?.cause === cause && last.to === tick - period) {
      last.to = tick;
    } else {
      spells.push({ cause, from: tick - period, to: tick });
    }
  }
  return spells;
}

export class CauseStrip {
  /** @type {HTMLCanvasElement} */
  #canvas = byId("cause-strip");
  #playhead;
  /** @type {string[]} in the order that they were first seen, which gives each its colour */
  #causes = [];
  #listed = "";

  /**
   * @param {Playhead} playhead
   * @param {(event: MouseEvent) => void} onClick
   */
  constructor(playhead, onClick) {
    this.#playhead = playhead;
    this.#canvas.addEventListener("click", onClick);
  }

  /** @param {Plot} plot of the chart above, whose axis of time it shares */
  draw({ from, to, left, right }) {
    const { causes, position, tick } = this.#playhead;
    byId("causes").hidden = !causes;
    if (!causes) {
      return;
    }
    byId("causes").ariaBusy = String(causes.missingAround(tick) !== undefined);
    const spells = spellsOf(causes.samplesAround(tick), causes.period)
      .filter((spell) => spell.to > from && spell.from < to);
    const context = freshContext(this.#canvas);
    const height = this.#canvas.clientHeight;
    /** @type {(at: number) => number} */
    const xOf = (at) => left + ((right - left) * (clamp(at, from, to) - from)) / (to - from);
    context.textAlign = "center";
    context.textBaseline = "middle";
    for (const spell of spells) {
      const [start, end] = [xOf(spell.from), xOf(spell.to)];
      const colour = this.#colourOf(spell.cause);
      context.fillStyle = colour;
      context.fillRect(start, 3, Math.max(end - start, 1), height - 6);
      if (context.measureText(spell.cause).width + 6 < end - start) {
        context.fillStyle = inkOn(colour);
        context.fillText(wordsOf(spell.cause), (start + end) / 2, height / 2);
      }
    }
    context.fillStyle = themeColours()("text");
    context.fillRect(xOf(position), 0, 1, height);
    this.#showKey([...new Set(spells.map(({ cause }) => cause))]);
  }

  /** @param {string} cause */
  #colourOf(cause) {
    if (!this.#causes.includes(cause)) {
      this.#causes.push(cause);
    }
    return COLOURS[this.#causes.indexOf(cause) % COLOURS.length];
  }

  /** @param {string[]} causes */
  #showKey(causes) {
    if (String(causes) !== this.#listed) {
      this.#listed = String(causes);
      byId("cause-key").replaceChildren(...causes.map((cause) => {
        const swatch = element("b", {});
        swatch.style.background = this.#colourOf(cause);
        return element("li", {}, swatch, wordsOf(cause));
      }));
    }
  }
}
