// The barks that a soldier calls out as its state changes. No hash depends on them.

import { TICKS_PER_SECOND } from "./tick_rate.js";

/** For each state entered: the bark, and the seconds before it may be repeated. */
const CALLS = new Map([
  ["alert", { words: "Who's there?", cooldown: 5 }],
  ["combat", { words: "Contact!", cooldown: 10 }],
  ["search", { words: "Lost them.", cooldown: 10 }],
  ["take_cover", { words: "Taking cover!", cooldown: 8 }],
  ["grenade", { words: "Frag out!", cooldown: 2 }],
  ["evade_grenade", { words: "Grenade!", cooldown: 3 }],
  ["retreat", { words: "Fall back!", cooldown: 10 }],
  ["flee", { words: "Run!", cooldown: 8 }],
  ["wounded", { words: "I'm hit!", cooldown: 10 }],
  ["help_wounded", { words: "Hold on.", cooldown: 10 }],
]);

export class Voice {
  /** @type {Map<string, number>} the tick of each call, by its state */
  #called = new Map();

  /**
   * Returns the bark for entering a state, if there is one and it was not used recently.
   * @param {string} state
   * @param {number} tick
   */
  call(state, tick) {
    const call = CALLS.get(state);
    if (!call || tick - (this.#called.get(state) ?? -Infinity) < call.cooldown * TICKS_PER_SECOND) {
      return undefined;
    }
    this.#called.set(state, tick);
    return call.words;
  }
}
