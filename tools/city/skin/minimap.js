// The minimap of live play.

/** @import { Frame, Scenery, Vec2 } from "./types.js" */

import { between, clamp, contains } from "./geometry.js";
import { colourOf } from "./looks.js";
import { isFirstFlash } from "./marks.js";
import { COLOURS, DARK_COLOURS, LIGHTS } from "./palette.js";
import { freshContext } from "./panels.js";
import { SceneryPainter } from "./scenery.js";
import { Tiles } from "./tiles.js";

const STREET_SCALE = 0.35; // pixels a metre, unless the whole level fits at a larger scale
const MAX_SCALE = 4;
const LEVEL_MARGIN = 16; // m of the empty border in a painter's bounds that is left out
const STANDS_OUT = new Set(["chaser", "police", "bot"]);
const LANTERN = "#ffd45e";
const RIM = 9; // pixels from the edge, where a player who is out of range is shown

/** The streets around a place, or all of a small level, north up, with the entities on them. */
export class Minimap {
  #canvas;
  #painter;
  #tiles = new Tiles();

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {Scenery} scenery
   */
  constructor(canvas, scenery) {
    this.#canvas = canvas;
    this.#painter = new SceneryPainter(scenery);
    this.#painter.palette = { ...DARK_COLOURS, asphalt: "#66707d", roof: "#3f3a38" };
  }

  /**
   * @param {Frame} frame
   * @param {Vec2} place of the player
   * @param {Map<number, number[]>} players their numbers, by the entity that shows them
   */
  draw({ tick, focus, observation }, place, players) {
    const context = freshContext(this.#canvas);
    const half = this.#canvas.clientWidth / 2;
    const { centre, scale } = this.#framing(place, half);
    this.#drawStreets(context, centre, scale, half);
    const spotOf = (/** @type {Vec2} */ { x, z }) =>
      [half + (x - centre.x) * scale, half - (z - centre.z) * scale];
    const lanterns = new Set((observation.counters ?? [])
      .filter(({ name }) => name === "lantern").map(({ owner }) => owner));
    for (const entity of observation.entities) {
      const [x, y] = spotOf(entity.position);
      const size = STANDS_OUT.has(entity.kind) || lanterns.has(entity.id) ? 6 : 2;
      const isRed = entity.kind === "police" && !isFirstFlash(tick);
      const colour = lanterns.has(entity.id) ? LANTERN : isRed ? LIGHTS.red : colourOf(entity);
      context.fillStyle = size > 2 ? colour : COLOURS.paint;
      context.fillRect(x - size / 2, y - size / 2, size, size);
    }
    context.textAlign = "center";
    for (const { id, position } of observation.entities.filter((each) => players.has(each.id))) {
      const [x, y] = spotOf(position).map((at) => clamp(at, RIM, 2 * half - RIM));
      context.beginPath();
      context.arc(x, y, 7, 0, 2 * Math.PI);
      context.fillStyle = id === focus ? COLOURS.focus : COLOURS.paint;
      context.fill();
      context.fillStyle = "#000";
      context.fillText(String(players.get(id)), x, y + 4, 13);
    }
  }

  /**
   * @param {Vec2} place
   * @param {number} half pixels from the middle to an edge
   */
  #framing(place, half) {
    const { bounds } = this.#painter;
    const { low, high } = bounds;
    const across = Math.max(high.x - low.x, high.z - low.z) - 2 * LEVEL_MARGIN;
    const scale = Math.min((2 * half) / across, MAX_SCALE);
    return scale > STREET_SCALE && contains(bounds, place)
      ? { centre: between(low, high, 0.5), scale }
      : { centre: place, scale: STREET_SCALE };
  }

  /**
   * @param {CanvasRenderingContext2D} context
   * @param {Vec2} centre
   * @param {number} scale pixels a metre
   * @param {number} half pixels from the middle to an edge
   */
  #drawStreets(context, { x, z }, scale, half) {
    const reach = half / scale;
    const view = { low: { x: x - reach, z: z - reach }, high: { x: x + reach, z: z + reach } };
    const pixels = scale * devicePixelRatio;
    const [left, top] = [reach - x, reach + z].map((metres) => Math.round(metres * pixels));
    const storeys = this.#painter.storeys.sort((a, b) => a - b);
    context.save();
    context.setTransform(pixels, 0, 0, -pixels, left, top);
    this.#tiles.draw(context, view, (tile, part) =>
      storeys.map((storey) => this.#painter.draw(tile, part, scale, storey)).includes(true));
    context.restore();
  }
}
