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
};

// The buttons of the standard gamepad mapping.
const BUTTONS = { forward: 7, back: 6, left: 14, right: 15, hold: 0, boost: 1 };
const DEAD_ZONE = 0.12;

/** The keyboard and every gamepad, as one set of controls. */
export class Input {
  /** @type {Set<string>} */
  #held = new Set();

  /** @param {() => void} onChange called when a key goes down or up */
  constructor(onChange) {
    const ours = Object.values(KEYS).flat();
    addEventListener("keydown", (event) => {
      if (ours.includes(event.code) && !event.ctrlKey && !event.metaKey && !event.altKey) {
        event.preventDefault();
        this.#held.add(event.code);
        onChange();
      }
    });
    addEventListener("keyup", (event) => {
      this.#held.delete(event.code);
      onChange();
    });
    // A key that is let go in another window sends no event to this one.
    addEventListener("blur", () => {
      this.#held.clear();
      onChange();
    });
  }

  /** @returns {Controls} */
  read() {
    const pads = (navigator.getGamepads?.() ?? []).filter((pad) => pad !== null);
    const pressed = (/** @type {keyof KEYS} */ control) =>
      Math.max(
        Number(KEYS[control].some((code) => this.#held.has(code))),
        ...pads.map((pad) => pad.buttons[BUTTONS[control]]?.value ?? 0),
      );
    const stick = pads.reduce((sum, pad) => sum + pastDeadZone(pad.axes[0] ?? 0), 0);
    return {
      forward: pressed("forward") - pressed("back"),
      right: clamp(pressed("right") - pressed("left") + stick, -1, 1),
      hold: pressed("hold") > 0.5,
      boost: pressed("boost") > 0.5,
    };
  }
}

/** @param {number} axis */
function pastDeadZone(axis) {
  return (Math.sign(axis) * Math.max(Math.abs(axis) - DEAD_ZONE, 0)) / (1 - DEAD_ZONE);
}
