// The box in which a tick or a time is typed.

/** @import { Playhead } from "../playhead.js" */

import { byId } from "../panels.js";

/**
 * A whole number is a tick. With a point, a colon or an `s` it is a time.
 * @param {string} text
 * @param {number} rate ticks a second
 */
function tickIn(text, rate) {
  if (/^\d+$/.test(text)) {
    return Number(text);
  }
  const time = /^((?:\d+:){0,2}\d+(?:\.\d*)?) ?s?$/.exec(text)?.[1];
  const seconds = time?.split(":").reduce((sum, part) => 60 * sum + Number(part), 0);
  return seconds === undefined ? undefined : seconds * rate;
}

/** @param {Playhead} playhead */
export function bindTickBox(playhead) {
  /** @type {HTMLInputElement} */
  const box = byId("tick");
  box.addEventListener("change", () => {
    const text = box.value.trim();
    const tick = tickIn(text, playhead.outline.rate);
    playhead.stopAt(tick);
    playhead.say(tick === undefined && text !== ""
      ? `"${text}" is no tick or time. Type a tick, or a time as in 595.6 or 9:55.6.` : "");
  });
  box.addEventListener("keydown", ({ key }) => key === "Enter" && box.blur());
  box.addEventListener("blur", () => (box.value = String(playhead.tick)));
}
