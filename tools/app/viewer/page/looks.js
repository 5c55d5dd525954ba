/** @import { Entity } from "./types.js" */

import { BOT_MODES, COLOURS, HOSTILE, SHIRTS } from "./palette.js";

// After Okabe and Ito, whose colours stay apart for those who cannot tell red from green.
const PAINTS = [
  "#f4f5f7", "#56b4e9", "#f0e442", "#cc79a7", "#2bbf96", "#e69f00", "#8f8cf0", "#a3a9b1",
];

/** The city's usual looks, which are then the same in every recording. */
const USUAL = new Map([
  ["player", COLOURS.focus],
  ...["drive", "follow", "queue", "red", "giveway"].map((mode, index) =>
    /** @type {[string, string]} */ ([`traffic · ${mode}`, PAINTS[index]])),
  ...Object.entries(HOSTILE).map(([mode, colour]) =>
    /** @type {[string, string]} */ ([`chaser · ${mode}`, colour])),
  ...Object.entries(BOT_MODES).map(([mode, colour]) =>
    /** @type {[string, string]} */ ([`bot · ${mode}`, colour])),
  ["police", "#5b8cff"],
  ["parked · police", "#a9c1ff"],
  ["sentry · suspicious", PAINTS[2]],
  ["sentry · search", PAINTS[5]],
  ["sentry · alert", COLOURS.tailLight],
  ["object · strip", COLOURS.strip],
  ["parked", PAINTS[7]],
]);

/** @typedef {{name: string, colour: string, letter: string}} Look */

/** Gives each pair of a kind and a mode a colour, and a letter for when colour is not enough. */
export class Looks {
  /** @type {Map<string, Look>} */
  #looks = new Map();

  /** @param {Entity} entity */
  of({ form, kind, class: type, role, mode }) {
    // The crowd is told apart by its roles: its modes would only fill the legend.
    const shirt = SHIRTS[role];
    const detail = shirt ? role : mode || (USUAL.has(`${kind} · ${type}`) ? type : "");
    const name = [kind || form, detail].filter(Boolean).join(" · ");
    let look = this.#looks.get(name);
    if (!look) {
      const taken = [...this.#looks.values()];
      const unused = [...PAINTS].reverse().slice(1).find((paint) =>
        taken.every(({ colour }) => colour !== paint));
      const letters = [...(detail || kind || form).toUpperCase().replaceAll("_", "")];
      look = {
        name,
        colour: shirt ?? USUAL.get(name) ?? USUAL.get(kind) ?? unused ??
          PAINTS[taken.length % PAINTS.length],
        letter: letters.find((each) => taken.every(({ letter }) => letter !== each)) ?? letters[0],
      };
      this.#looks.set(name, look);
    }
    return look;
  }

  /**
   * Every look so far, with how many of `entities` have it.
   * @param {Entity[]} entities
   */
  count(entities) {
    const looks = entities.map((entity) => this.of(entity));
    return [...this.#looks.values()]
      .sort((a, b) => a.name.localeCompare(b.name))
      .map((look) => ({ ...look, count: looks.filter((each) => each === look).length }));
  }
}
