// Draws bots' view cones, names and modes, the squad's summary, and the state of a game of tag.

/** @import { Observation } from "./types.js" */

import { BOT_MODES } from "./colours.js";
import { drawLabel } from "./entities.js";
import { drawBadge, fillCone } from "./signs.js";

const NAMED_FROM = 6; // pixels a metre, from which a bot's name and mode are written above it
const MAX_NAMED = 12; // bots; more words and cones would only hide the picture
const NAME_PREFIX = "Bot "; // of the counter that names its owner
const PLAIN = "#dfe3ea";

/** The counters that the badges show. */
const BOT_COUNTERS = [
  "bots", "bots_seeing", "bots_chasing", "bots_path", "lives", "lanterns", "countdown",
  "round_time", "best_time",
];

/**
 * Each bot's cone of sight, its name and its mode, and the lanterns' glow.
 * @param {CanvasRenderingContext2D} context
 * @param {Observation} observation
 * @param {number} scale pixels a metre
 */
export function drawBots(context, { entities, counters = [] }, scale) {
  if (!counters.some(({ name }) => name === "bots")) {
    return;
  }
  const values = new Map(counters.map(({ name, owner, value }) => [`${name} ${owner}`, value]));
  for (const lantern of entities.filter(({ id }) => values.has(`lantern ${id}`))) {
    fillCone(context, lantern, Math.max(1.2, 7 / scale), 360, "rgb(255 190 30 / 45%)");
    fillCone(context, lantern, Math.max(0.4, 3 / scale), 360, "#fff3b0");
  }
  const bots = entities.filter(({ kind, mode }) => kind === "bot" && mode in BOT_MODES);
  if (bots.length > MAX_NAMED) {
    return;
  }
  for (const bot of bots) {
    const [range, angle] = ["sight", "sight_angle"].map((name) => values.get(`${name} ${bot.id}`));
    fillCone(context, bot, range ?? 0, angle ?? 0, `${BOT_MODES[bot.mode]}24`);
  }
  const names = new Map(counters.filter(({ name }) => name.startsWith(NAME_PREFIX))
    .map(({ name, owner }) => [owner, `${name.slice(NAME_PREFIX.length)} · `]));
  for (const bot of scale >= NAMED_FROM ? bots : []) {
    drawLabel(context, bot, scale, (names.get(bot.id) ?? "") + bot.mode);
  }
}

/**
 * Badges under the clock: the summary, the round, and a countdown or "SPOTTED".
 * @param {CanvasRenderingContext2D} context
 * @param {Observation} observation
 */
export function drawSquad(context, { counters = [] }) {
  const of = Object.fromEntries(counters
    .filter(({ name }) => BOT_COUNTERS.includes(name)).map(({ name, value }) => [name, value]));
  if (!("bots" in of)) {
    return;
  }
  const summary = [
    `bots ${of.bots}`, `seeing ${of.bots_seeing}`, `chasing ${of.bots_chasing}`,
    `path ${of.bots_path}`,
  ];
  let row = counters.some(({ name, value }) => name === "room_alert" && value > 0) ? 1 : 0;
  drawBadge(context, row++, summary.join(" · "), PLAIN);
  if (!("lives" in of)) {
    return;
  }
  const best = "best_time" in of ? ` · best ${of.best_time.toFixed(2)} s` : "";
  const round = `lives ${of.lives} · lanterns left ${of.lanterns} · ${of.round_time ?? 0} s${best}`;
  drawBadge(context, row++, round, "#ffd45e");
  if ("countdown" in of) {
    drawBadge(context, row, `GATHER THE LANTERNS IN ${of.countdown}`, PLAIN);
  } else if (of.bots_chasing > 0) {
    drawBadge(context, row, "SPOTTED", "#ff6b5e");
  }
}
