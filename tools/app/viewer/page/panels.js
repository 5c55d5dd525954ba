// DOM helpers for the panels. Strings from a level or a game are only ever set as text, not HTML.

/** @import { Scenery } from "./types.js" */

/** @type {(id: string) => any} */
export const byId = (id) => document.getElementById(id);

/**
 * @param {string} id
 * @param {string} text
 * @returns {HTMLElement}
 */
export function show(id, text) {
  const shown = byId(id);
  if (shown.textContent !== text) {
    shown.textContent = text;
  }
  return shown;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {(Node | string)[]} children
 */
export function element(tag, properties, ...children) {
  const made = document.createElement(tag);
  Object.assign(made, properties);
  made.append(...children);
  return made;
}

/** @param {Scenery} scenery */
export function showLevel({ name, credit }) {
  document.title = name ? `${name} · Lockstep` : "Lockstep";
  show("name", name || "Lockstep");
  show("credit", credit);
}

/**
 * "1:07", or "1:07.25" with two decimals, or "2:01:07".
 * @param {number} tick
 * @param {number} rate ticks a second
 */
export function clockText(tick, rate, decimals = 0) {
  const exact = tick / rate;
  const seconds = decimals > 0 ? Number(exact.toFixed(decimals)) : Math.floor(exact + 1e-6);
  const rest = (seconds % 60).toFixed(decimals).padStart(decimals > 0 ? decimals + 3 : 2, "0");
  const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
  return `${hours > 0 ? `${hours}:${String(minutes).padStart(2, "0")}` : minutes}:${rest}`;
}

/**
 * The time of a tick, with enough decimals to tell it from the next.
 * @param {number} tick
 * @param {number} rate ticks a second
 */
export const timeText = (tick, rate) =>
  clockText(tick, rate, Math.max(2, Math.ceil(Math.log10(rate))));

/**
 * The key of an event, in lower case. A letter of another script, such as Cyrillic, gives what a US
 * keyboard has in its place.
 * @param {KeyboardEvent} event
 */
export function keyOf({ key, code }) {
  const marks = { BracketLeft: "[", BracketRight: "]", Comma: ",", Period: "." };
  const latin = marks[/** @type {keyof marks} */ (code)] ?? code.match(/^Key(.)$/)?.[1];
  return ((/^(?!\p{sc=Latin})[\p{L}\p{M}]+$/u.test(key) && latin) || key).toLowerCase();
}

/** Binds H and ? to toggle the page's help, and returns the toggle function. */
export function offerHelp() {
  /** @type {HTMLDialogElement} */
  const help = byId("help");
  const toggle = () => (help.open ? help.close() : help.showModal());
  help.addEventListener("click", () => help.close());
  addEventListener("keydown", (event) => {
    const { ctrlKey, metaKey, repeat, target } = event;
    const typed = target instanceof HTMLInputElement && target.type === "text";
    if (["h", "?"].includes(keyOf(event)) && !ctrlKey && !metaKey && !repeat && !typed) {
      toggle();
    }
  });
  return toggle;
}

/**
 * Sizes a canvas to the screen's pixels and clears it, to be drawn in CSS pixels.
 * @param {HTMLCanvasElement} canvas
 */
export function freshContext(canvas) {
  const width = Math.round(canvas.clientWidth * devicePixelRatio);
  const height = Math.round(canvas.clientHeight * devicePixelRatio);
  if (canvas.width !== width || canvas.height !== height) {
    Object.assign(canvas, { width, height });
  }
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  context.reset();
  context.scale(devicePixelRatio, devicePixelRatio);
  context.font = "11px system-ui, sans-serif";
  return context;
}

/**
 * The colours of the page's theme, for what is drawn on a canvas.
 * @returns {(name: string) => string}
 */
export function themeColours() {
  const style = getComputedStyle(document.documentElement);
  return (name) => style.getPropertyValue(`--${name}`);
}

/** @param {string} name such as `dart_gun` */
export const wordsOf = (name) => name.replaceAll("_", " ");
