// Says in words what has just happened to the player, and why something was refused.

/** @import { CityEvent, LiveFrame, Reply } from "./play_types.js" */

import { byId, element, timeText, wordsOf } from "./panels.js";
import { TICKS_PER_SECOND } from "./tick_rate.js";

const LASTS = 6000; // ms
const MAX_SHOWN = 4;

/** @typedef {{text: string, tone: "good" | "bad" | "plain"}} Notice */
/** @type {(tone: Notice["tone"]) => (text: string) => Notice} */
const withTone = (tone) => (text) => ({ text, tone });
const [good, bad, plain] = [withTone("good"), withTone("bad"), withTone("plain")];

/** The reasons whose names are not clear as they stand. */
const REASONS = new Map([
  ["too_fast", "the vehicle is going too fast"],
  ["door_is_blocked", "there is no room beside the vehicle"],
  ["no_seat_in_reach", "no slow vehicle with a free seat is in reach"],
  ["player_is_down", "you are down"],
  ["no_such_road", "no road has that name"],
  ["inside_a_building", "that place is inside a building or a wall"],
  ["on_a_vehicle", "a vehicle is in the way"],
  ["in_water", "that place is in the water"],
  ["out_of_range", "that is outside the level or its limits"],
  ["pockets_full", "you cannot carry more"],
  ["no_room", "there is no room for it nearby"],
  ["above_max_stars", "that is more stars than this scenario allows"],
  ["the_police_are_off", "this scenario has no police"],
]);

/** @typedef {Map<string, (event: CityEvent) => Notice>} Phrases by type of event */

/** @type {Phrases} for events whose subject is the player or its vehicle */
const OWN_EVENTS = new Map(Object.entries({
  arrest: ({ value }) => bad(`Arrested: fined $${value}`),
  death: ({ detail }) =>
    bad(detail && detail !== "command" ? `You died (${wordsOf(detail)})` : "You died"),
  revived: () => plain("You are back on your feet"),
  crime: ({ detail }) => bad(`Crime: ${wordsOf(detail)}`),
  stars: ({ value }) => value === 0 ? good("Escaped: you are no longer wanted")
    : bad(`Wanted: ${value} ${value === 1 ? "star" : "stars"}`),
  spotted: () => bad("You have been spotted"),
  zone_entered: () => plain("You are in a restricted zone"),
  put_out: () => bad("You were pulled out of the vehicle"),
  caught_fire: () => bad("Your vehicle is on fire: get out"),
  wreck: () => bad("Your vehicle is wrecked"),
  flip: () => bad("Your vehicle has flipped"),
  flat_tyre: () => bad("Flat tyre"),
  respray: () => good("Resprayed"),
  lantern: () => good("Lantern gathered"),
  tagged: ({ value }) => bad(`Tagged! ${value} ${value === 1 ? "life" : "lives"} left`),
}));

/** @type {Phrases} for events that concern every player */
const SHARED_EVENTS = new Map(Object.entries({
  round_won: ({ value }) => good(`Won! All lanterns in ${value.toFixed(2)} s`),
  round_lost: () => bad("Lost: no lives left"),
  reset: () => plain("The level was reset"),
}));

/**
 * @param {Reply} reply
 * @param {boolean} isSeated
 */
function noticeOfReply({ type, tick, reason }, isSeated) {
  if (type === "marked") {
    return plain(`Marked ${timeText(tick, TICKS_PER_SECOND)} (tick ${tick})`);
  }
  const what = type === "door_refused" ? `Cannot get ${isSeated ? "out" : "in"}` : "Refused";
  return bad(`${what}: ${type === "invalid" ? reason : REASONS.get(reason) ?? wordsOf(reason)}`);
}

/**
 * @param {LiveFrame} frame
 * @param {CityEvent[]} events since the frame before
 */
export function noticesOf({ focus, status: { player, replies } }, events) {
  const isOwn = (/** @type {CityEvent} */ { subject }) =>
    player !== null && (subject === player.body || subject === focus);
  // An arrest clears the stars too, and that is no escape.
  const followsArrest = (/** @type {CityEvent} */ { type }, /** @type {number} */ index) =>
    type === "stars" && events[index - 1]?.type === "arrest";
  return [
    ...events.filter((event, index) => !followsArrest(event, index)).map((event) =>
      ((isOwn(event) && OWN_EVENTS.get(event.type)) || SHARED_EVENTS.get(event.type))?.(event)),
    ...replies.map((reply) => noticeOfReply(reply, typeof player?.vehicle_health === "number")),
  ].filter((notice) => notice !== undefined);
}

/**
 * Shows a notice for a few seconds, in place of any earlier one with the same words.
 * @param {Notice} notice
 */
export function showNotice({ text, tone }) {
  /** @type {HTMLElement} */
  const list = byId("notices");
  [...list.children].find(({ textContent }) => textContent === text)?.remove();
  const item = element("li", { className: `panel ${tone}` }, text);
  list.append(item);
  if (list.children.length > MAX_SHOWN) {
    list.firstElementChild?.remove();
  }
  setTimeout(() => item.remove(), LASTS);
}
