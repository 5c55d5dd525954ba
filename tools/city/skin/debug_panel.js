// The debug panel of live play. Each control sends one of a scenario's commands, which is recorded.

import { byId } from "./panels.js";

/**
 * @param {(command: object) => void} send
 * @param {() => number} player this tab's number
 */
export function offerDebugPanel(send, player) {
  /** @type {HTMLFormElement} */
  const form = byId("debug-form");
  const field = (/** @type {string} */ name) =>
    /** @type {HTMLInputElement} */ (form.elements.namedItem(name));
  /** Returns the settings that are not left at "as its profile says". */
  const chosen = () => Object.fromEntries([...form.querySelectorAll("select[data-tune]")]
    .map((each) => /** @type {HTMLSelectElement} */ (each))
    .filter(({ value }) => value !== "")
    .map(({ name, value }) => [name, JSON.parse(value)]));
  /** An unarmed chaser does not shoot from a car either, unless that was asked for. */
  const tune = () => ({ ...(chosen().fires === false && { shoots_from_car: false }), ...chosen() });
  const chaser = () => ({ profile: field("profile").value, player: player(), tune: tune() });

  /** @type {Record<string, () => object>} by the id of the button or the checkbox */
  const commands = {
    "on-foot": () => ({ spawn_chaser: chaser() }),
    "in-a-car": () => ({ spawn_chaser: { ...chaser(), vehicle: field("class").value } }),
    tune: () => ({ tune_chasers: { profile: field("profile").value, tune: tune() } }),
    clear: () => ({ clear_chasers: {} }),
    invincible: () => ({ invincible: { player: player(), on: byId("invincible").checked } }),
    heal: () => ({ max_health: { player: player(), health: Number(field("health").value) } }),
    give: () => ({ give: { player: player(), weapon: field("weapon").value } }),
    "go-to": () => ({ teleport: { player: player(), road: field("road").value } }),
    "set-clock": () => ({ set_clock: { time: field("time").value } }),
    "set-crowd": () => ({ set_crowd: { people: Number(field("people").value) } }),
    "set-stars": () => ({ set_wanted: { player: player(), stars: Number(field("stars").value) } }),
    reset: () => ({ reset: {} }),
  };
  for (const [id, command] of Object.entries(commands)) {
    byId(id).addEventListener("click", () => {
      if (form.reportValidity()) {
        send(command());
      }
    });
  }
  form.addEventListener("submit", (event) => event.preventDefault());
  // The keys go back to the game as soon as a control has been used.
  for (const type of ["click", "change"]) {
    byId("debug").addEventListener(type, (/** @type {{target: HTMLElement}} */ { target }) => {
      if (type === "change" || target.matches("button, summary")) {
        target.blur();
      }
    });
  }
}
