// The State tab, which lists any part of the state.

/** @import { RowActions } from "./field_table.js" */
/** @import { Playhead } from "./playhead.js" */
/** @import { Listing } from "./types.js" */

import { FieldTable } from "./field_table.js";
import { byId, element, show } from "./panels.js";

export class StateBrowser {
  #playhead;
  #table;
  /** The paths that were opened on the way to the one that is listed, which is the last. */
  #trail = [""];
  #first = 0;

  /**
   * @param {Playhead} playhead
   * @param {RowActions} actions
   */
  constructor(playhead, actions) {
    this.#playhead = playhead;
    this.#table = new FieldTable(byId("state-rows"), actions);
    byId("previous-page").addEventListener("click", () => this.#turnPage(-1));
    byId("next-page").addEventListener("click", () => this.#turnPage(1));
    this.#showTrail();
  }

  /** What the playhead is to fetch while this tab is open. */
  get wanted() {
    return { path: this.#trail[this.#trail.length - 1], first_part: this.#first };
  }

  /** @param {string} path */
  goTo(path) {
    const isAbove = (/** @type {string} */ each) =>
      each === "" || path.startsWith(`${each}.`) || path.startsWith(`${each}[`);
    this.#trail = [...this.#trail.filter((each) => each !== path && isAbove(each)), path];
    this.#first = 0;
    this.#showTrail();
    this.#playhead.browse(this.wanted);
  }

  /**
   * @param {Listing} listing
   * @param {number} tick
   */
  update({ rows, first, page_size: size, count }, tick) {
    this.#table.fill(rows, this.#playhead.charted?.path, false);
    const isPaged = first > 0 || count > size;
    show("state-hint", rows.length === 0 ? `Nothing is known here at tick ${tick}.`
      : isPaged ? `${first + 1} to ${Math.min(first + size, count)} of ${count}` : "");
    Object.assign(byId("previous-page"), { hidden: !isPaged, disabled: first === 0 });
    Object.assign(byId("next-page"), { hidden: !isPaged, disabled: first + size >= count });
  }

  /** @param {1 | -1} direction */
  #turnPage(direction) {
    const size = this.#playhead.details?.listing?.page_size ?? 0;
    this.#first = Math.max(this.#first + direction * size, 0);
    this.#playhead.browse(this.wanted);
  }

  #showTrail() {
    byId("state-path").replaceChildren(...this.#trail.flatMap((path, index, all) => {
      const name = index === 0 ? "All state" : path.slice(all[index - 1].length).replace(/^\./, "");
      const disabled = index === all.length - 1;
      const link = element("button", { disabled, onclick: () => this.goTo(path) }, name);
      return index === 0 ? [link] : [" › ", link];
    }));
  }
}
