// The minimap of live play.

/** @import { Frame, Scenery, Vec2 } from "./types.js" */

import { clamp } from "./geometry.js";
import { colourOf } from "./looks.js";
import { isFirstFlash } from "./marks.js";
import { COLOURS, DARK_COLOURS, LIGHTS } from "./palette.js";
import { freshContext } from "./panels.js";
import { SceneryPainter } from "./scenery.js";
import { Tiles } from "./tiles.js";

const SCALE = 0.35; // pixels a metre
const STANDS_OUT = new Set(["chaser", "police", "bot"]);
const RIM = 9; // pixels from the edge, where a player who is out of range is shown

/** The streets around a place, north up, with a dot for each entity and a number for a player. */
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
    this.#painter.palette = { ...DARK_COLOURS, asphalt: "#66707d" };
  }

  /**
   * @param {Frame} frame
   * @param {Vec2} centre
   * @param {Map<number, number>} players each one's number, by the entity that it moves
   */
  draw({ tick, focus, observation }, centre, players) {
    const context = freshContext(this.#canvas);
    const half = this.#canvas.clientWidth / 2;
    this.#drawStreets(context, centre, half);
    const spotOf = (/** @type {Vec2} */ { x, z }) =>
      [half + (x - centre.x) * SCALE, half - (z - centre.z) * SCALE];
    for (const entity of observation.entities) {
      const [x, y] = spotOf(entity.position);
      const size = STANDS_OUT.has(entity.kind) ? 6 : 2;
      const isRed = entity.kind === "police" && !isFirstFlash(tick);
      context.fillStyle = isRed ? LIGHTS.red : size > 2 ? colourOf(entity) : COLOURS.paint;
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
      context.fillText(String(players.get(id)), x, y + 4);
    }
  }

  /**
   * @param {CanvasRenderingContext2D} context
   * @param {Vec2} centre
   * @param {number} half pixels from the middle to an edge
   */
  #drawStreets(context, { x, z }, half) {
    const reach = half / SCALE;
    const view = { low: { x: x - reach, z: z - reach }, high: { x: x + reach, z: z + reach } };
    const scale = SCALE * devicePixelRatio;
    const [left, top] = [reach - x, reach + z].map((metres) => Math.round(metres * scale));
    const storeys = this.#painter.storeys.sort((a, b) => a - b);
    context.save();
    context.setTransform(scale, 0, 0, -scale, left, top);
    this.#tiles.draw(context, view, (tile, part) =>
      storeys.map((storey) => this.#painter.draw(tile, part, SCALE, storey)).includes(true));
    context.restore();
  }
}
