// The event panel: filters by type, and lists the events near the playhead.

/** @import { Playhead } from "./playhead.js" */
/** @import { Mark } from "./types.js" */

import { byId, element, show, timeText } from "./panels.js";
import { skin } from "./skin.js";

/** These happen all the time, and are marked only when asked for. */
const ROUTINE = ["spawn", "despawn", "placed", "named", ...(skin.routineEvents ?? [])];
const SYMBOLS = new Map([["collision", "✕"], ["mark", "⚑"],
  ...Object.entries(skin.eventSymbols ?? {})]);
/** There are more of these than the 64 types that the server lists. */
const OTHER_SYMBOLS = [..."●◆▼○◇□△▽★☆▲■+÷#%&@§ABCDEFGHJKLMNPQRSTUVWYZabdefghkmnpqrtuy23456789"]
  .filter((symbol) => ![...SYMBOLS.values()].includes(symbol));
const MAX_LISTED = 200;

/** The run's events: which types are marked, and the list of those around the playhead. */
export class EventList {
  /** @type {Mark[]} */
  shown = [];
  goTo;
  #playhead;
  /** @type {Map<string, {box: HTMLInputElement, count: HTMLElement, symbol: string}>} */
  #types = new Map();
  #listed = "";
  #spareSymbols = [...OTHER_SYMBOLS];

  /**
   * @param {Playhead} playhead
   * @param {(mark: Mark) => void} goTo
   * @param {() => void} onChoice called when the user has chosen other types
   */
  constructor(playhead, goTo, onChoice) {
    this.#playhead = playhead;
    this.goTo = goTo;
    // After a click, Space should toggle playback and not that box again.
    let byPointer = false;
    byId("event-types").addEventListener("pointerdown", () => (byPointer = true));
    byId("event-types").addEventListener("keydown", () => (byPointer = false));
    byId("event-types").addEventListener("change", (/** @type {Event} */ { target }) => {
      if (byPointer && target instanceof HTMLElement) {
        target.blur();
      }
      this.update();
      onChoice();
    });
  }

  /** @param {string} type */
  symbolOf(type) {
    return this.#types.get(type)?.symbol ?? "";
  }

  /** @param {Mark} mark */
  describe(mark) {
    const time = timeText(mark.tick, this.#playhead.outline.rate);
    return `${time} ${mark.event.type} ${subjectOf(mark)}`;
  }

  /** Refreshes from the playhead's `outline`. */
  update() {
    const { events, marks } = this.#playhead.outline;
    for (const { type, count } of events) {
      (this.#types.get(type) ?? this.#addType(type)).count.textContent = count.toLocaleString("en");
    }
    this.shown = marks.filter(({ event }) => this.#types.get(event.type)?.box.checked);
    const total = events
      .filter(({ type }) => this.#types.get(type)?.box.checked)
      .reduce((sum, { count }) => sum + count, 0);
    show("events-hint", total === 0 ? "No event of a chosen type."
      : total > this.shown.length ? `${this.shown.length} of these ${total} are marked.` : "");
    this.#listed = "";
  }

  /** @param {1 | -1} direction */
  step(direction) {
    const { tick } = this.#playhead;
    const beyond = this.shown.filter((mark) => (mark.tick - tick) * direction > 0);
    const mark = beyond.at(direction > 0 ? 0 : -1);
    if (mark) {
      this.goTo(mark);
    }
  }

  /** Lists the page of events that the playhead is in. */
  list() {
    const past = this.shown.filter(({ tick }) => tick <= this.#playhead.tick).length;
    const first = Math.max(Math.floor(past / (MAX_LISTED / 2)) - 0.5, 0) * (MAX_LISTED / 2);
    /** @type {HTMLElement} */
    const list = byId("event-list");
    if (this.#listed !== String(first)) {
      this.#listed = String(first);
      list.replaceChildren(...this.shown.slice(first, first + MAX_LISTED).map((mark) =>
        element("li", {}, element("button", { onclick: () => this.goTo(mark) },
          element("span", {}, timeText(mark.tick, this.#playhead.outline.rate)),
          element("span", {}, `${this.symbolOf(mark.event.type)} ${mark.event.type}`),
          element("span", {}, subjectOf(mark))))));
    }
    // Of several in one tick, the first is the cause of the others.
    const current = this.shown.findIndex(({ tick }) => tick === this.shown[past - 1]?.tick);
    list.querySelectorAll("button").forEach((button, index) => {
      button.ariaCurrent = String(first + index === current);
    });
  }

  /** @param {string} type */
  #addType(type) {
    const isRoutine = ROUTINE.includes(type);
    const added = {
      box: element("input", { type: "checkbox", checked: !isRoutine }),
      count: element("small", {}),
      // The plainest symbols go to the types that are marked.
      symbol: SYMBOLS.get(type) ?? this.#spareSymbols[isRoutine ? "pop" : "shift"]() ?? "?",
    };
    this.#types.set(type, added);
    const label = element("label", {}, added.box, `${added.symbol} ${type}`, added.count);
    byId("event-types").append(label);
    return added;
  }
}

/** @param {Mark} mark */
const subjectOf = ({ event, subject }) => (subject === null ? "" : `${event.kind} ${subject}`);
