// The player's HUD and goal, filled from its status and the observation's counters.

/** @import { LiveFrame, Player } from "./play_types.js" */
/** @import { Entity } from "./types.js" */

import { distance } from "./geometry.js";
import { starsText } from "./marks.js";
import { byId, clockText, element, show, wordsOf } from "./panels.js";
import { roomAlertOf } from "./stealth.js";
import { TICKS_PER_SECOND } from "./tick_rate.js";

/** @typedef {[label: string, value: string | number | false | undefined]} Row */
/** @typedef {Record<string, number | undefined>} Counters by name */

let shownRows = "";

/**
 * @param {LiveFrame} frame
 * @param {Entity | undefined} own
 * @param {number} players how many there are
 */
export function showHud({ tick, focus, observation, status: { player } }, own, players) {
  const counters = Object.fromEntries((observation.counters ?? [])
    .filter(({ owner }) => owner === 0 || owner === focus)
    .map(({ name, value }) => [name, value]));
  show("clock", clockText(tick, TICKS_PER_SECOND));
  show("players", players > 1 ? `${players} players` : "");
  show("speed", Math.abs((own?.speed ?? 0) * 3.6).toFixed(0));
  show("vehicle", !player ? "Waiting for room to join"
    : `Player ${player.number} · ${doing(own, player)}`);
  show("goal", goalOf(player, counters));
  showRows([
    ...(player ? playerRows(player, counters) : []),
    ...levelRows(counters),
    ["Nearest chaser", own && nearestChaser(observation.entities, own)],
  ]);
}

/** @param {Row[]} all those without a value are left out */
function showRows(all) {
  const rows = all.filter(([, value]) => value !== undefined && value !== false);
  if (shownRows !== JSON.stringify(rows)) {
    shownRows = JSON.stringify(rows);
    byId("counters").replaceChildren(...rows.map(([label, value]) =>
      element("div", {}, element("dt", {}, label), " ", element("dd", {}, `${value}`), " ")));
  }
}

/**
 * @param {Entity | undefined} own
 * @param {Player} player
 */
function doing(own, { is_passenger: isPassenger }) {
  if (!own) {
    return "indoors";
  }
  if (own.form === "character") {
    return wordsOf(own.mode || "on foot");
  }
  return wordsOf(own.class) + (isPassenger ? " · passenger" : own.speed < -0.1 ? " · reverse" : "");
}

/**
 * @param {Player | null} player
 * @param {Counters} counters
 */
function goalOf(player, { lives, countdown, chasers }) {
  if (lives !== undefined) {
    return countdown === undefined ? "Gather the lanterns, and do not get tagged"
      : `The round starts in ${countdown}`;
  }
  if (player?.wanted?.stars) {
    return "Lose the police: stay out of their sight";
  }
  if (player?.stealth) {
    return "Stay unseen, and raise no alarm";
  }
  return chasers ? "Get away from the chasers" : "Free play";
}

/**
 * @param {Player} player
 * @param {Counters} counters
 * @returns {Row[]}
 */
function playerRows(player, counters) {
  const { wanted, stealth, vehicle_health: vehicle } = player;
  const damage = ["burning", "wrecked", "flipped"].find((name) => name in counters);
  return [
    ["Health", player.is_invincible ? "∞" : Math.ceil(player.health)],
    ["Car health", vehicle !== null && `${Math.ceil(100 * vehicle)}%${damage ? ` ${damage}` : ""}`],
    ["Flat tyres", counters.flat_tyres],
    ["Wanted", !!wanted?.heat && starsText(wanted.stars) + (wanted.is_seen ? " SEEN" : "")],
    ["Heat", wanted?.heat || undefined],
    ["Arrests", wanted?.arrests || undefined],
    ["Last fine", !!wanted?.arrests && `$${wanted.fine}`],
    ["Times seen", stealth?.times_seen],
    ["Alarms", stealth?.alarms],
    ["Kills", stealth?.kills],
    ["Cover", "hidden" in counters && "hidden"],
    ...player.weapons.map(({ item, rounds }, slot) => /** @type {Row} */ (
      [`${slot === player.slot ? "▸ " : ""}${slot + 1} ${wordsOf(item)}`, rounds])),
  ];
}

/**
 * @param {Counters} counters
 * @returns {Row[]}
 */
function levelRows(counters) {
  const { clock, round_time: round, best_time: best, room_alert: alert } = counters;
  const timeOfDay = (/** @type {number} */ minute) => [Math.floor(minute / 60), minute % 60]
    .map((part) => String(part).padStart(2, "0")).join(":");
  return [
    ["Lives", counters.lives],
    ["Lanterns left", counters.lanterns],
    ["Round time", round !== undefined && `${round} s`],
    ["Best time", best !== undefined && `${best.toFixed(2)} s`],
    ["Bots", counters.bots],
    ["Bots chasing", counters.bots_chasing],
    ["Room alert", alert !== undefined && roomAlertOf(alert)],
    ["Time of day", clock !== undefined && timeOfDay(clock)],
    ["Chasers", counters.chasers],
  ];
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
  return nearest && `#${nearest.id} ${nearest.mode} ${away(nearest).toFixed(0)} m${car}`;
}
