// The colours of the city's entities, and their entries in the legend.

/** @import { Entity } from "./types.js" */

import { COLOURS, LEGEND_COLOURS } from "./palette.js";

const STRIP = "#d3202a";

/** @type {Record<string, string | undefined>} by kind, or else by class */
const BY_NAME = {
  police: "#2457e6", taxi: "#f7c600", bus: "#1fa6a0", strip: STRIP, soldier: "#5d7f2e",
  monster: "#8b2fa8", drone: "#5b8cff",
};

/** @type {Record<string, string | undefined>} */
const CHASER_MODES = {
  idle: "#56b4e9", alert: "#f0e442", chase: "#b3126b", search: "#e69f00", return: "#2bbf96",
  flee: "#8f6cf0",
};

/** @type {Record<string, string>} */
export const BOT_MODES = {
  idle: "#a3a9b1", patrol: "#56b4e9", investigate: "#e69f00", chase: "#b3126b", strafe: "#cc79a7",
  flee: "#8f6cf0", objective: "#f0e442", return: "#2bbf96",
};

/** @type {Record<string, string | undefined>} of people and dogs, by their role */
const SHIRTS = {
  civilian: "#b9c2cc", commuter: "#3b4a63", jogger: "#9be015", shopkeeper: "#fff1c9",
  dog_walker: "#2bbf96", street_sweeper: "#ff9f1c", foot_officer: "#2457e6", smoker: "#8a7f78",
  vendor: "#e8577e", queuer: "#56b4e9", sitter: "#a793c9", pet: "#a9713c", stray: "#6e5a45",
  target: "#f0e442", vip: "#ffffff",
};

/** Fixed legend colours, so that a kind and mode look the same in every recording. */
const LEGEND = new Map([
  ...["drive", "follow", "queue", "red", "giveway"].map((mode, index) =>
    /** @type {[string, string]} */ ([`traffic · ${mode}`, LEGEND_COLOURS[index]])),
  ...Object.entries(CHASER_MODES).map(([mode, colour]) =>
    /** @type {[string, string]} */ ([`chaser · ${mode}`, colour])),
  ...Object.entries(BOT_MODES).map(([mode, colour]) =>
    /** @type {[string, string]} */ ([`bot · ${mode}`, colour])),
  ["police", "#5b8cff"],
  ["parked · police", "#a9c1ff"],
  ["sentry · suspicious", LEGEND_COLOURS[2]],
  ["sentry · search", LEGEND_COLOURS[5]],
  ["sentry · alert", COLOURS.tailLight],
  ["object · strip", STRIP],
  ["object · drone", "#5b8cff"],
  ["parked", LEGEND_COLOURS[7]],
]);

/** @param {Entity} entity */
export function cityColourOf({ kind, class: type, role, mode }) {
  const byMode = (kind === "chaser" && CHASER_MODES[mode]) || (kind === "bot" && BOT_MODES[mode]);
  const byClass = kind === "player" ? undefined : BY_NAME[type];
  return byMode || (SHIRTS[role] ?? BY_NAME[kind] ?? byClass);
}

/** @param {Entity} entity */
export function legendEntryOf({ form, kind, class: type, role, mode }) {
  // The crowd is told apart by its roles: its modes would only fill the legend.
  const shirt = SHIRTS[role];
  const detail = shirt ? role : mode || (LEGEND.has(`${kind} · ${type}`) ? type : "");
  return { detail, colour: shirt ?? LEGEND.get(`${kind || form} · ${detail}`) ?? LEGEND.get(kind) };
}
