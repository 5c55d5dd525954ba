// The "Why" of the Entity tab: what the game says of the selected entity.

/** @import { Playhead } from "../playhead.js" */
/** @import { Details, ModeChange, WhyRow } from "../types.js" */

import { byId, element, timeText, wordsOf } from "../panels.js";

/**
 * @typedef {object} Line
 * @property {string} topic
 * @property {string} lead in bold
 * @property {number} [tick] a link to this tick follows the lead
 * @property {string} text
 * @property {WhyRow} [about] whose `other` is linked
 */

/**
 * @param {ModeChange} change
 * @param {WhyRow | undefined} why
 * @returns {Line[]}
 */
function modeLines({ tick, from, to }, why) {
  const lead = wordsOf(to) || "none";
  if (from === null) {
    return to ? [{ topic: "mode", lead, text: "since it appeared." }] : [];
  }
  const text = `(was ${wordsOf(from) || "none"}).${why ? ` Then: ${why.line.text}` : ""}`;
  return [{ topic: "mode", lead, tick, text, about: why }];
}

/** Its rows stay while only their words change, so their links can be clicked as the run plays. */
export class WhyPanel {
  #playhead;
  #goTo;
  #layout = "";
  /** @type {HTMLElement[]} */
  #texts = [];

  /**
   * @param {Playhead} playhead
   * @param {(entity: number) => void} goTo
   */
  constructor(playhead, goTo) {
    this.#playhead = playhead;
    this.#goTo = goTo;
  }

  /** @param {Details} details */
  update({ why, mode_change: change }) {
    const ofMode = why.find(({ line }) => line.topic === "mode");
    /** @type {Line[]} */
    const lines = why.filter((row) => row !== ofMode).map((row) =>
      ({ topic: row.line.topic, lead: wordsOf(row.line.cause), text: row.line.text, about: row }));
    lines.push(...(change ? modeLines(change, ofMode) : []));
    const layout = JSON.stringify(lines.map(({ topic, lead, tick, about }) =>
      [topic, lead, tick, about?.line.other, about?.other_title]));
    if (layout !== this.#layout) {
      this.#layout = layout;
      this.#texts = lines.map(() => element("span", {}));
      byId("why").replaceChildren(...lines.flatMap((line, index) =>
        [element("dt", {}, wordsOf(line.topic)), this.#build(line, this.#texts[index])]));
    }
    lines.forEach(({ text }, index) => (this.#texts[index].textContent = text));
  }

  /**
   * @param {Line} line
   * @param {HTMLElement} text
   */
  #build({ topic, lead, tick, about }, text) {
    /** @type {(label: string, onclick: () => void) => (Node | string)[]} */
    const link = (label, onclick) =>
      [element("button", { className: "link", onclick }, label), " "];
    const { rate } = this.#playhead.outline;
    const row = element("dd", {},
      ...(lead ? [element("strong", {}, lead), topic === "mode" ? " " : ": "] : []),
      ...(tick === undefined ? []
        : ["since ", ...link(timeText(tick, rate), () => this.#playhead.stopAt(tick))]),
      text, " ",
      ...(about?.other_title ? link(about.other_title, () => this.#goTo(about.line.other)) : []));
    row.dataset.topic = topic;
    return row;
  }
}
