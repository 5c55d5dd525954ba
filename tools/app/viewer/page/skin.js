// The plain skin, for a game that registers none. A game's own skin.js is served in its place.

/** @type {import("./types.js").Skin} */
export const skin = {};
