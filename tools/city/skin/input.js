// Reads the input devices for live play.

/** @import { Controls } from "./types.js" */

import { clamp } from "./geometry.js";

// Keys go by their place on the keyboard, so WASD is ZQSD on a French one.
const KEYS = {
  forward: ["KeyW", "ArrowUp"],
  back: ["KeyS", "ArrowDown"],
  left: ["KeyA", "ArrowLeft"],
  right: ["KeyD", "ArrowRight"],
  hold: ["Space"],
  boost: ["ShiftLeft", "ShiftRight"],
  fire: ["Enter"],
  door: ["KeyE"],
  ride: ["KeyR"],
  hide: ["KeyC"],
  search: ["KeyX"],
  knock_out: ["KeyQ"],
  wake: ["KeyZ"],
  go_up: ["PageUp"],
  go_down: ["PageDown"],
};
/** @typedef {keyof KEYS} Control */

/** @type {Partial<Record<Control, number>>} in the standard gamepad mapping */
const BUTTONS = {
  forward: 7, back: 6, left: 14, right: 15, hold: 0, boost: 1, search: 2, door: 3, hide: 4, fire: 5,
};
/** @type {Control[]} */
const ACTIONS = ["ride", "hide", "search", "knock_out", "wake", "go_up", "go_down"];
const DEAD_ZONE = 0.12;
const TAP = 80; // ms for which the shortest press of an action or the trigger counts

/** The keyboard, the mouse's button and every gamepad, as one set of controls. */
export class Devices {
  /** @type {Set<string>} */
  #held = new Set();
  /** @type {Map<string, number>} when each key last went down */
  #tapped = new Map();
  #slot = 0;
  /** What the door key meant when it went down, so that holding it does not undo it. */
  #door = "";

  /**
   * @param {HTMLElement} view on which the left button is the trigger
   * @param {() => void} onChange called when a key goes down or up
   */
  constructor(view, onChange) {
    const ours = Object.values(KEYS).flat();
    const press = (/** @type {string} */ code) => {
      this.#held.add(code);
      this.#tapped.set(code, performance.now());
      onChange();
    };
    const release = (/** @type {string} */ code) => {
      this.#held.delete(code);
      onChange();
    };
    addEventListener("keydown", (event) => {
      if (event.ctrlKey || event.metaKey || event.altKey || isTyped(event)) {
        return;
      }
      if (ours.includes(event.code)) {
        event.preventDefault();
        press(event.code);
      } else if (/^Digit[1-7]$/.test(event.code)) {
        this.#slot = Number(event.code.at(-1)) - 1;
      }
    });
    addEventListener("keyup", ({ code }) => release(code));
    view.addEventListener("pointerdown", ({ button }) => button === 0 && press(KEYS.fire[0]));
    addEventListener("pointerup", ({ button }) => button === 0 && release(KEYS.fire[0]));
    // A key that is let go in another window sends no event to this one.
    addEventListener("blur", () => {
      this.#held.clear();
      onChange();
    });
  }

  /**
   * @param {boolean} onFoot
   * @returns {Controls}
   */
  read(onFoot) {
    const pads = (navigator.getGamepads?.() ?? []).filter((pad) => pad !== null);
    const pressed = (/** @type {Control} */ control) =>
      Math.max(
        Number(KEYS[control].some((code) => this.#held.has(code))),
        ...pads.map((pad) => pad.buttons[BUTTONS[control] ?? -1]?.value ?? 0),
      );
    const tapped = (/** @type {Control} */ control) => pressed(control) > 0.5
      || performance.now() - (this.#tapped.get(KEYS[control][0]) ?? -TAP) < TAP;
    const stick = (/** @type {number} */ axis) =>
      pads.reduce((sum, pad) => sum + pastDeadZone(pad.axes[axis] ?? 0), 0);
    this.#door = tapped("door") ? this.#door || (onFoot ? "get_in" : "get_out") : "";
    return {
      forward: clamp(pressed("forward") - pressed("back") - (onFoot ? stick(1) : 0), -1, 1),
      right: clamp(pressed("right") - pressed("left") + stick(0), -1, 1),
      hold: pressed("hold") > 0.5,
      boost: pressed("boost") > 0.5,
      fire: tapped("fire"),
      slot: this.#slot,
      action: this.#door || (ACTIONS.find(tapped) ?? ""),
    };
  }
}

/**
 * Whether a key is meant for a field of the page.
 * @param {KeyboardEvent} event
 */
export function isTyped({ target }) {
  return target instanceof HTMLInputElement || target instanceof HTMLSelectElement;
}

/** @param {number} axis */
function pastDeadZone(axis) {
  return (Math.sign(axis) * Math.max(Math.abs(axis) - DEAD_ZONE, 0)) / (1 - DEAD_ZONE);
}
