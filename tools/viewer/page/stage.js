/** @import { Entity, Frame, Scenery } from "./types.js" */

import { Camera } from "./camera.js";
import { drawEntity, drawRing } from "./entities.js";
import { contains } from "./geometry.js";
import { COLOURS, LIGHTS } from "./palette.js";
import { SceneryPainter, storeyOf } from "./scenery.js";
import { Tiles } from "./tiles.js";
import { TICKS_PER_SECOND } from "./types.js";

const TUNNEL_OPACITY = 0.45;
const RAMP_LEEWAY = 2.5; // m: on a ramp, an entity is drawn over the next piece of road too

/** Draws frames of one level on a canvas. It does not know where they come from. */
export class Stage {
  #context;
  #lamps;
  #tiles;

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {Scenery} scenery
   */
  constructor(canvas, scenery) {
    this.#context = /** @type {CanvasRenderingContext2D} */ (
      canvas.getContext("2d", { alpha: false })
    );
    this.#lamps = scenery.lamps;
    this.scenery = new SceneryPainter(scenery);
    this.#tiles = new Map(this.scenery.storeys.map((storey) => [storey, new Tiles()]));
    this.camera = new Camera(canvas);
  }

  /**
   * From the deepest tunnel to the highest bridge, each storey with the entities on it.
   * @param {Frame} frame
   */
  draw(frame) {
    const { camera } = this;
    const context = this.#context;
    camera.apply(context);
    const view = camera.view(15);
    context.fillStyle = COLOURS.ground;
    context.fillRect(view.low.x, view.low.z, view.high.x - view.low.x, view.high.z - view.low.z);

    const entities = frame.observation.entities.filter(({ position }) => contains(view, position));
    const storeyFor = (/** @type {Entity} */ entity) => storeyOf(entity.y + RAMP_LEEWAY);
    const storeys = new Set([0, ...this.scenery.storeys, ...entities.map(storeyFor)]);
    for (const storey of [...storeys].sort((a, b) => a - b)) {
      context.globalAlpha = storey < 0 ? TUNNEL_OPACITY : 1;
      this.#tiles.get(storey)?.draw(context, view, (tile, part) =>
        this.scenery.draw(tile, part, camera.scale, storey));
      for (const entity of entities.filter((each) => storeyFor(each) === storey)) {
        drawEntity(context, entity, camera.scale);
      }
    }
    this.#drawLamps(frame);
    for (const entity of entities.filter(({ id }) => id === frame.focus)) {
      drawRing(context, entity, camera.scale);
    }
  }

  /** @param {Frame} frame */
  #drawLamps({ tick, observation }) {
    const context = this.#context;
    const view = this.camera.view(5);
    const dark = tick % TICKS_PER_SECOND >= TICKS_PER_SECOND / 2;
    for (const { from, to, light } of this.#lamps) {
      const state = observation.lights[light];
      if (contains(view, from) && !(state === "flashing" && dark)) {
        context.beginPath();
        context.moveTo(from.x, from.z);
        context.lineTo(to.x, to.z);
        context.strokeStyle = LIGHTS[state];
        // Red is the thick bar, for those who cannot tell it from green.
        context.lineWidth = Math.max(state === "red" ? 0.9 : 0.45, 1 / this.camera.scale);
        context.stroke();
      }
    }
  }
}
