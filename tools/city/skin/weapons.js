/** The names of the counters that hold a carried weapon's ammunition. */
export const WEAPONS =
  new Set(["pistol", "rifle", "shotgun", "sniper", "dart_gun", "grenade", "medkit"]);
