// The ghosts of several peers, and their legend.

/** @import { Moment, Outline, Picture } from "./types.js" */

import { ghostColour } from "./palette.js";
import { byId, element } from "./panels.js";

/**
 * Returns each ghost's moment, or null where it is not known.
 * @param {Picture | null | undefined} picture
 * @returns {(Moment | null)[]}
 */
export const ghostsOf = (picture) => (picture ? [picture.ghost, ...picture.more_ghosts] : []);

/**
 * Lists the files when there are several ghosts, and says which lack the tick that is shown.
 * @param {Outline} outline
 * @param {Picture} picture
 */
export function showPeers({ run, ghost, more_ghosts: more }, picture) {
  const list = byId("peers");
  const known = [picture.run, ...ghostsOf(picture)].map((each) => each?.tick === picture.tick);
  if (more.length === 0 || list.dataset.known === String(known)) {
    return;
  }
  list.dataset.known = String(known);
  list.replaceChildren(...[run, ghost ?? "", ...more].map((name, index) => {
    const swatch = element("b", { className: index === 0 ? "solid" : "" });
    swatch.style.color = index === 0 ? "" : ghostColour({ peer: index - 1 });
    const remark = known[index] ? ["solid", "compared"][index] ?? "" : "not at this tick";
    return element("li", {}, swatch, name, element("small", {}, remark));
  }));
}
