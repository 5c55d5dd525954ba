// Draws soldiers' barks, and the animation clip of the selected soldier or monster.

/** @import { Entity, Frame } from "./types.js" */

import { Animator, clipFor, compassOf } from "./animation.js";
import { drawLabel } from "./entities.js";
import { WEAPONS } from "./weapons.js";
import { Voice } from "./voices.js";

const WORDS_LINGER = 75; // ticks
const CLOSE_ENOUGH = 5; // pixels a metre

/** One fighter's current clip and bark, derived from the frames shown so far. */
class Performer {
  animator = new Animator();
  #voice = new Voice();
  #mode = "";
  #direction = "";
  #said = { words: "", tick: -Infinity };

  /**
   * @param {Entity} entity
   * @param {string} weapon
   * @param {number} tick
   */
  follow({ kind, mode, heading }, weapon, tick) {
    this.#direction = compassOf(heading, this.#direction);
    const clip = clipFor(mode, weapon, this.#direction);
    if (mode === "dead") {
      this.animator.force(clip, tick);
    } else {
      this.animator.request(clip, tick);
    }
    const changed = this.#mode !== "" && mode !== this.#mode;
    const words = changed && kind === "soldier" && this.#voice.call(mode, tick);
    this.#said = words ? { words, tick } : this.#said;
    this.#mode = mode;
    return tick - this.#said.tick < WORDS_LINGER && mode !== "dead" ? this.#said.words : "";
  }
}

export class Fighters {
  /** @type {Map<number, Performer>} */
  #performers = new Map();
  #tick = 0;

  /**
   * @param {CanvasRenderingContext2D} context
   * @param {Frame} frame
   * @param {number} scale pixels a metre
   */
  draw(context, { tick, focus, observation: { entities, counters = [] } }, scale) {
    const follows = tick >= this.#tick && tick - this.#tick < WORDS_LINGER;
    const known = follows ? this.#performers : new Map(); // after a seek, nobody calls out at once
    this.#performers = new Map();
    this.#tick = tick;
    const weapons = new Map(counters.filter(({ name }) => WEAPONS.has(name))
      .map(({ owner, name }) => [owner, name]));
    for (const entity of entities.filter(({ kind }) => kind === "soldier" || kind === "monster")) {
      /** @type {Performer} */
      const performer = known.get(entity.id) ?? new Performer();
      this.#performers.set(entity.id, performer);
      const words = performer.follow(entity, weapons.get(entity.id) ?? "unarmed", tick);
      const text = entity.id === focus ? performer.animator.playing?.key : words;
      if (text && scale >= CLOSE_ENOUGH) {
        drawLabel(context, entity, scale, text);
      }
    }
  }
}
