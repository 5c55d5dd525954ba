// The debug panel of live play. Each control sends one of a scenario's commands, which is recorded.

/** @import { Player } from "./play_types.js" */

import { byId, element } from "./panels.js";

/** @type {(name: string) => HTMLInputElement} */
const field = (name) => byId("debug").querySelector(`[name=${name}]`);

/** Returns the chasers' settings that are not left at "as its profile". */
function chosenTune() {
  const chosen = Object.fromEntries([...byId("debug").querySelectorAll("select[data-tune]")]
    .filter(({ value }) => value !== "")
    .map(({ name, value }) => [name, JSON.parse(value)]));
  // An unarmed chaser does not shoot from a car either, unless that was asked for.
  return { ...(chosen.fires === false && { shoots_from_car: false }), ...chosen };
}

/** @param {number} player */
const chaser = (player) => ({ profile: field("profile").value, player, tune: chosenTune() });

/** @type {Record<string, (player: number) => object>} by the id of the button */
const COMMANDS = {
  "on-foot": (player) => ({ spawn_chaser: chaser(player) }),
  "in-a-car": (player) => ({ spawn_chaser: { ...chaser(player), vehicle: field("class").value } }),
  tune: () => ({ tune_chasers: { profile: field("profile").value, tune: chosenTune() } }),
  clear: () => ({ clear_chasers: {} }),
  heal: (player) => ({ max_health: { player, health: Number(field("health").value) } }),
  give: (player) => ({ give: { player, weapon: field("weapon").value } }),
  "go-to": (player) => ({ teleport: { player, road: field("road").value.trim() } }),
  "set-clock": () => ({ set_clock: { time: field("time").value.padStart(5, "0") } }),
  "set-crowd": () => ({ set_crowd: { people: Number(field("people").value) } }),
  "set-stars": (player) => ({ set_wanted: { player, stars: Number(field("stars").value) } }),
  reset: () => ({ reset: {} }),
};

/**
 * Each row is a form of its own, so that an invalid field blocks only its own button.
 * @param {(command: (player: Player) => object) => void} order sends a command for this tab
 */
export function offerDebugPanel(order) {
  byId("debug").addEventListener("submit", (/** @type {SubmitEvent} */ event) => {
    event.preventDefault();
    order(({ number }) => COMMANDS[event.submitter?.id ?? ""](number));
  });
  byId("invincible").addEventListener("click", (/** @type {Event} */ event) => {
    event.preventDefault(); // the box shows what the game says, and not what was asked for
    order(({ number, is_invincible: isOn }) => ({ invincible: { player: number, on: !isOn } }));
  });
}

/** @param {string[]} roads the names that "Go to" takes */
export function offerRoads(roads) {
  byId("roads").replaceChildren(...roads.map((value) => element("option", { value })));
  if (roads.length === 0) {
    Object.assign(field("road"), { disabled: true, placeholder: "No named roads" });
    byId("go-to").disabled = true;
  }
}

/** @param {Player | null} player */
export function updateDebugPanel(player) {
  byId("invincible").checked = player?.is_invincible ?? false;
}
