// Reads the input devices for live play.

/** @import { Controls } from "./types.js" */

import { clamp } from "./geometry.js";

const LEFT_BUTTON = "LeftButton"; // of the mouse, which is held like a key

// Keys go by their place on the keyboard, so WASD is ZQSD on a French one.
const KEYS = {
  forward: ["KeyW", "ArrowUp"],
  back: ["KeyS", "ArrowDown"],
  left: ["KeyA", "ArrowLeft"],
  right: ["KeyD", "ArrowRight"],
  hold: ["Space"],
  boost: ["ShiftLeft", "ShiftRight"],
  fire: ["Enter", LEFT_BUTTON],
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
const MARK_BUTTON = 8;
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
  #handlers;
  #isMarkHeld = false;
  #hasUnknownPad = false;

  /**
   * @param {HTMLElement} view on which the left button is the trigger
   * @param {object} handlers
   * @param {() => void} handlers.onChange called when a key goes down or up
   * @param {() => void} handlers.onMark called when a gamepad's mark button goes down
   * @param {() => void} handlers.onUnknownPad called when a gamepad that is ignored appears
   */
  constructor(view, handlers) {
    this.#handlers = handlers;
    const { onChange } = handlers;
    const press = (/** @type {string} */ code) => {
      this.#held.add(code);
      this.#tapped.set(code, performance.now());
      onChange();
    };
    const release = (/** @type {string} */ code) => {
      if (this.#held.delete(code)) {
        onChange();
      }
    };
    addEventListener("keydown", (event) => {
      if (event.ctrlKey || event.metaKey || event.altKey) {
        return;
      }
      if (isControlKey(event)) {
        event.preventDefault();
        press(event.code);
      } else if (/^Digit[1-7]$/.test(event.code)) {
        this.#slot = Number(event.code.at(-1)) - 1;
      }
    });
    addEventListener("keyup", ({ code }) => release(code));
    // Mouse events come for each button; pointer events only for the first down and the last up.
    view.addEventListener("mousedown", ({ button }) => button === 0 && press(LEFT_BUTTON));
    for (const type of /** @type {const} */ (["mouseup", "mousemove"])) {
      addEventListener(type, ({ buttons }) => (buttons & 1) === 0 && release(LEFT_BUTTON));
    }
    // A key that is let go in another window, or in a field's pop-up, sends no event to this one.
    for (const type of ["blur", "focusin"]) {
      addEventListener(type, () => [...this.#held].forEach(release));
    }
  }

  /** Calls the handlers that concern gamepads, which send no events for their buttons. */
  pollPads() {
    const isMarkHeld = standardPads().some(({ buttons }) => buttons[MARK_BUTTON]?.value > 0.5);
    const hasUnknownPad = standardPads().length < allPads().length;
    if (isMarkHeld && !this.#isMarkHeld) {
      this.#handlers.onMark();
    }
    if (hasUnknownPad && !this.#hasUnknownPad) {
      this.#handlers.onUnknownPad();
    }
    this.#isMarkHeld = isMarkHeld;
    this.#hasUnknownPad = hasUnknownPad;
  }

  /**
   * @param {boolean} onFoot
   * @returns {Controls}
   */
  read(onFoot) {
    const pads = standardPads();
    const pressed = (/** @type {Control} */ control) =>
      Math.max(
        Number(KEYS[control].some((code) => this.#held.has(code))),
        ...pads.map((pad) => pad.buttons[BUTTONS[control] ?? -1]?.value ?? 0),
      );
    const tapped = (/** @type {Control} */ control) => pressed(control) > 0.5
      || KEYS[control].some((code) => performance.now() - (this.#tapped.get(code) ?? -TAP) < TAP);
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
 * Whether a key moves the player or makes it act, whatever letter the layout puts on it.
 * @param {KeyboardEvent} event
 */
export function isControlKey({ code }) {
  return Object.values(KEYS).some((codes) => codes.includes(code));
}

const allPads = () => (navigator.getGamepads?.() ?? []).filter((pad) => pad !== null);

/** Another mapping's axes could be anything, such as a pedal that rests at -1. */
const standardPads = () => allPads().filter(({ mapping }) => mapping === "standard");

/** @param {number} axis */
function pastDeadZone(axis) {
  return (Math.sign(axis) * Math.max(Math.abs(axis) - DEAD_ZONE, 0)) / (1 - DEAD_ZONE);
}
