// The player's HUD, filled from the observation's counters.

/** @import { Entity, Frame } from "./types.js" */

import { BOT_COUNTERS } from "./bots.js";
import { distance } from "./geometry.js";
import { wantedText } from "./marks.js";
import { clockText, show } from "./panels.js";
import { TICKS_PER_SECOND } from "./tick_rate.js";
import { STEALTH_COUNTERS } from "./stealth.js";
import { WEAPONS } from "./weapons.js";

const TOLD_ELSEWHERE = new Set([
  "player", "health", "invincible", "slot", "chasers", "clock", "stars", "heat", "seen", "fine",
  ...STEALTH_COUNTERS, ...BOT_COUNTERS,
]);

/**
 * @param {Frame} frame
 * @param {Entity | undefined} own
 * @param {Map<number, number>} players each one's number, by the entity that it moves
 */
export function showHud({ tick, focus, observation }, own, players) {
  show("clock", clockText(tick, TICKS_PER_SECOND));
  show("players", players.size > 1 ? `${players.size} players` : "");
  show("speed", Math.abs((own?.speed ?? 0) * 3.6).toFixed(0));
  const who = players.has(focus) ? `Player ${players.get(focus)} · ` : "";
  show("vehicle", own ? who + doing(own) : "Waiting for room to join");

  const counters = new Map((observation.counters ?? [])
    .filter(({ owner }) => owner === 0 || owner === focus)
    .map(({ name, value }) => [name, value]));
  const names = [...counters.keys()];
  const health = counters.has("invincible") ? "∞" : Math.ceil(counters.get("health") ?? 0);
  show("counters", [
    own ? `health ${health}` : "",
    counters.get("heat") ? `wanted ${wantedText(counters)}` : "",
    counters.has("fine") ? `last fine $${counters.get("fine")}` : "",
    ...names.filter((name) => WEAPONS.has(name)).map((name, slot) =>
      `${counters.get("slot") === slot + 1 ? "▸ " : ""}${slot + 1} ${name} ${counters.get(name)}`),
    ...names.filter((name) => !WEAPONS.has(name) && !TOLD_ELSEWHERE.has(name))
      .map((name) => `${name} ${counters.get(name)}`),
    own && counters.has("chasers")
      ? `chasers ${counters.get("chasers")}${nearestChaser(observation.entities, own)}` : "",
  ].filter(Boolean).join("\n"));
}

/** @param {Entity} own */
function doing({ form, mode, speed, class: type }) {
  return form === "character" ? mode || "on foot" : type + (speed < -0.1 ? " · reverse" : "");
}

/**
 * @param {Entity[]} entities
 * @param {Entity} own
 */
function nearestChaser(entities, own) {
  const away = (/** @type {Entity} */ { position }) => distance(position, own.position);
  const chasers = entities.filter(({ kind }) => kind === "chaser");
  const [nearest] = chasers.sort((a, b) => away(a) - away(b));
  const car = nearest?.form === "vehicle" ? " car" : "";
  return nearest ? ` · #${nearest.id} ${nearest.mode} ${away(nearest).toFixed(0)} m${car}` : "";
}
