// Chooses the animation clip of a soldier or a monster from the observation. No hash depends on it.

const COMPASS = ["N", "NE", "E", "SE", "S", "SW", "W", "NW"];
const SETTLE = 0.1; // radians past the edge of a sector before the direction changes
const CLIP_TICKS = 30; // how long a clip blocks those of lower layers

/** A higher layer wins. */
export const LAYERS = { legs: 0, torso: 1, head: 2 };

/** @typedef {{key: string, layer: number}} Clip */

/** @type {Record<string, {base: string, layer?: number, undirected?: boolean} | undefined>} */
const BY_STATE = {
  dead: { base: "death", undirected: true },
  sleep: { base: "sleep", undirected: true },
  grenade: { base: "throw", layer: LAYERS.torso, undirected: true },
  patrol: { base: "walk" },
  investigate: { base: "walk" },
  search: { base: "run" },
  flee: { base: "run" },
  retreat: { base: "run" },
  evade_grenade: { base: "run" },
  wounded: { base: "crawl" },
  take_cover: { base: "crouch" },
  combat: { base: "combat", layer: LAYERS.torso },
  kill_wounded: { base: "combat", layer: LAYERS.torso },
  psi_attack: { base: "psi", layer: LAYERS.torso },
};

/**
 * Returns one of eight directions. It stays `last` while the heading wavers at that sector's edge.
 * @param {number} heading radians from north toward east
 * @param {string} [last]
 */
export function compassOf(heading, last = "") {
  const sector = (2 * Math.PI) / COMPASS.length;
  const off = heading - COMPASS.indexOf(last) * sector;
  if (last && Math.abs(Math.atan2(Math.sin(off), Math.cos(off))) <= sector / 2 + SETTLE) {
    return last;
  }
  return COMPASS.at(Math.round(heading / sector) % COMPASS.length) ?? "N";
}

/**
 * Returns a name such as `combat_rifle_SE`. A state with no entry plays the clip of its own name.
 * @param {string} state
 * @param {string} weapon
 * @param {string} direction
 * @returns {Clip}
 */
export function clipFor(state, weapon, direction) {
  const { base, layer = LAYERS.legs, undirected = false } =
    (Object.hasOwn(BY_STATE, state) && BY_STATE[state]) || { base: state };
  return { key: [base, weapon, ...(undirected ? [] : [direction])].join("_"), layer };
}

/** Tracks the clip that one character is playing. */
export class Animator {
  /** @type {Clip | undefined} */
  playing;
  #since = 0;

  /**
   * Starts a clip unless it is playing or a recent one of a higher layer is. Returns whether it
   * did.
   * @param {Clip} clip
   * @param {number} tick
   */
  request(clip, tick) {
    const { playing } = this;
    if (playing && (playing.key === clip.key ||
        (clip.layer < playing.layer && tick - this.#since < CLIP_TICKS))) {
      return false;
    }
    this.force(clip, tick);
    return true;
  }

  /**
   * @param {Clip} clip
   * @param {number} tick
   */
  force(clip, tick) {
    this.playing = clip;
    this.#since = tick;
  }
}
