// Which colour each entity is drawn in.

/** @import { Entity } from "./types.js" */

import { COLOURS, LEGEND_COLOURS } from "./palette.js";
import { skin } from "./skin.js";

const BODY_COLOURS = ["#f4f5f7", "#b9c2cc", "#7fa8d6", "#8fbf9f", "#d9c9a3", "#a793c9", "#c98f9b"];

/**
 * Returns an entity's colour in a picture that has no legend.
 * @param {Entity} entity
 */
export function colourOf(entity) {
  return skin.colourOf?.(entity) ??
    (entity.kind === "player" ? COLOURS.focus : BODY_COLOURS[entity.id % BODY_COLOURS.length]);
}

/** @typedef {{name: string, colour: string, letter: string}} Look */

/** Gives each pair of a kind and a mode a colour, and a letter for when colour is not enough. */
export class Looks {
  /** @type {Map<string, Look>} */
  #looks = new Map();

  /** @param {Entity} entity */
  of(entity) {
    const { form, kind, mode } = entity;
    const { detail, colour: fixed } = skin.legendEntryOf?.(entity) ?? { detail: mode };
    const name = [kind || form, detail].filter(Boolean).join(" · ");
    let look = this.#looks.get(name);
    if (!look) {
      const taken = [...this.#looks.values()];
      const unused = [...LEGEND_COLOURS].reverse().slice(1).find((paint) =>
        taken.every(({ colour }) => colour !== paint));
      const letters = [...(detail || kind || form).toUpperCase().replaceAll("_", "")];
      look = {
        name,
        colour: fixed ?? (kind === "player" ? COLOURS.focus : unused) ??
          LEGEND_COLOURS[taken.length % LEGEND_COLOURS.length],
        letter: letters.find((each) => taken.every(({ letter }) => letter !== each)) ?? letters[0],
      };
      this.#looks.set(name, look);
    }
    return look;
  }

  /**
   * The looks of `entities`, with how many have each.
   * @param {Entity[]} entities
   */
  count(entities) {
    const looks = entities.map((entity) => this.of(entity));
    return [...new Set(looks)]
      .sort((a, b) => a.name.localeCompare(b.name))
      .map((look) => ({ ...look, count: looks.filter((each) => each === look).length }));
  }
}
