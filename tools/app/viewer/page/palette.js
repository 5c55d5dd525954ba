// The viewer's colours.

export const COLOURS = {
  ground: "#d3dbc8",
  grid: "#c2cbb6",
  gridText: "#5c6654",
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
  focus: "#ff5a1f",
  trail: "rgb(60 140 220 / 70%)",
  ghostTrail: "rgb(215 120 30 / 80%)",
};

/** @typedef {typeof COLOURS} Palette */

/** @type {Palette} */
export const DARK_COLOURS = {
  ...COLOURS,
  ground: "#171c22",
  grid: "#252c35",
  gridText: "#8892a0",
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

// After Okabe and Ito, whose colours stay apart for those who cannot tell red from green.
export const LEGEND_COLOURS = [
  "#f4f5f7", "#56b4e9", "#f0e442", "#cc79a7", "#2bbf96", "#e69f00", "#8f8cf0", "#a3a9b1",
];

/** Of each peer's ghost in turn. They are light, since a ghost's dashes lie on a dark line. */
const GHOST_COLOURS = ["#ffffff", "#ffb300", "#56d8ff", "#ff8ad8", "#7dff8a", "#ff6b5a"];

/** @param {{peer?: number}} ghost */
export const ghostColour = ({ peer = 0 }) => GHOST_COLOURS[peer % GHOST_COLOURS.length];

/**
 * Pixels around a ghost. Peers that agree are then rings around one another, and none is hidden.
 * @param {{peer?: number}} ghost
 */
export const ghostMargin = ({ peer = 0 }) => 3.5 * (peer % GHOST_COLOURS.length);

/**
 * Returns black or white, whichever is more legible on `colour`.
 * @param {string} colour as #rrggbb
 */
export function inkOn(colour) {
  const [red, green, blue] = [1, 3, 5].map((at) => parseInt(colour.slice(at, at + 2), 16));
  return 0.3 * red + 0.59 * green + 0.11 * blue < 110 ? "#fff" : "#000";
}
