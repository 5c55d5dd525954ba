export const COLOURS = {
  ground: "#d3dbc8",
  park: "#b5d19c",
  field: "#dfdcae",
  square: "#dfdacd",
  water: "#9cc5e0",
  tree: "#7fa96f",
  timber: "#7a5539",
  awning: "#d9694f",
  pavement: "#eceae3",
  parapet: "#aeb2b8",
  asphalt: "#4d535d",
  dirt: "#b39a72",
  paint: "#eef0f2",
  centreLine: "#f0cf65",
  roof: "#cdb099",
  wall: "#917a67",
  deck: "#c3c0b6",
  block: "#75706a",
  shadow: "rgb(20 25 35 / 22%)",
  busStop: "#2f7fd1",
  glass: "#1f2833",
  headlight: "#fff6c9",
  tailLight: "#c4161c",
  lead: "#b3202a",
  strip: "#d3202a",
  tracer: "#ffd23f",
  focus: "#ff5a1f",
};

/** @typedef {typeof COLOURS} Palette */

/** @type {Palette} */
export const DARK_COLOURS = {
  ...COLOURS,
  ground: "#171c22",
  park: "#1b2a22",
  field: "#22241f",
  square: "#23272e",
  water: "#172c40",
  tree: "#28422f",
  timber: "#7d6652",
  awning: "#94503f",
  pavement: "#262d36",
  parapet: "#69727e",
  asphalt: "#3d444e",
  dirt: "#51473a",
  paint: "#98a1ac",
  centreLine: "#a8924a",
  roof: "#2e2c2d",
  wall: "#514a45",
  deck: "#39404a",
  block: "#7b8088",
  shadow: "rgb(0 0 0 / 35%)",
};

export const LIGHTS = { green: "#2fe08a", amber: "#ffb300", red: "#ff3b30", flashing: "#ffb300" };

/** @type {Record<string, string | undefined>} */
const BY_NAME = {
  player: COLOURS.focus, police: "#2457e6", taxi: "#f7c600", bus: "#1fa6a0",
  strip: COLOURS.strip, soldier: "#5d7f2e", monster: "#8b2fa8",
};
const PAINTS = ["#f4f5f7", "#b9c2cc", "#7fa8d6", "#8fbf9f", "#d9c9a3", "#a793c9", "#c98f9b"];

/** @type {Record<string, string | undefined>} of whoever is after the player, by its mode */
export const HOSTILE = {
  idle: "#56b4e9", alert: "#f0e442", chase: "#b3126b", search: "#e69f00", return: "#2bbf96",
  flee: "#8f6cf0",
};

/** @type {Record<string, string>} */
export const BOT_MODES = {
  idle: "#a3a9b1", patrol: "#56b4e9", investigate: "#e69f00", chase: "#b3126b", strafe: "#cc79a7",
  flee: "#8f6cf0", objective: "#f0e442", return: "#2bbf96",
};

/** @type {Record<string, string | undefined>} of people and dogs, by their role */
export const SHIRTS = {
  civilian: "#b9c2cc", commuter: "#3b4a63", jogger: "#9be015", shopkeeper: "#fff1c9",
  dog_walker: "#2bbf96", street_sweeper: "#ff9f1c", foot_officer: "#2457e6", smoker: "#8a7f78",
  vendor: "#e8577e", queuer: "#56b4e9", sitter: "#a793c9", pet: "#a9713c", stray: "#6e5a45",
  target: "#f0e442", vip: "#ffffff",
};

/** @param {import("./types.js").Entity} entity */
export function colourOf(entity) {
  const hostile = entity.kind === "chaser" ? HOSTILE[entity.mode] : undefined;
  const bot = entity.kind === "bot" ? BOT_MODES[entity.mode] : undefined;
  return hostile ?? bot ?? SHIRTS[entity.role] ?? BY_NAME[entity.kind] ?? BY_NAME[entity.class]
    ?? PAINTS[entity.id % PAINTS.length];
}

/**
 * Black or white, whichever can be read on it.
 * @param {string} colour as #rrggbb
 */
export function inkOn(colour) {
  const [red, green, blue] = [1, 3, 5].map((at) => parseInt(colour.slice(at, at + 2), 16));
  return 0.3 * red + 0.59 * green + 0.11 * blue < 110 ? "#fff" : "#000";
}
