// The renderer that the viewer, live play and the reports share.

/** @import { Bounds, Entity, Frame, Scenery, Vec2 } from "./types.js" */
/** @import { Palette } from "./palette.js" */

import { Camera } from "./camera.js";
import { drawEntity, drawGhost, drawLabel, drawRing, drawTrail, isFar } from "./entities.js";
import { contains, distance } from "./geometry.js";
import { drawGrid } from "./grid.js";
import { colourOf } from "./looks.js";
import { LIGHTS } from "./palette.js";
import { SceneryPainter, storeyOf } from "./scenery.js";
import { skin } from "./skin.js";
import { Tiles } from "./tiles.js";

const TUNNEL_OPACITY = 0.45;
const RAMP_LEEWAY = 2.5; // m: on a ramp, an entity is drawn over the next piece of road too
const LETTERED = 11; // pixels across an entity, from which a letter fits on it
const MAX_MARGIN = 2000; // pixels around the picture in which entities are still drawn
const MIN_SHIFT = 1.5; // pixels: a ghost that is nearer to its twin would only blur it
const MAX_LINK = 25; // m: a ghost that is farther from its twin has no line to it

/**
 * @typedef {object} Extras
 * @property {Entity[]} [ghosts] the entities of another run; those in the same place are left out
 * @property {(entity: Entity) => {colour: string, letter: string}} [lookOf]
 * @property {Map<number, string>} [labels] a few letters above an entity, by its id
 * @property {Vec2[][]} [trails] the path of the entity in focus, and that of its ghost
 * @property {(context: CanvasRenderingContext2D) => void} [annotate] draws over the entities
 */

/** Draws frames of one level on a canvas. It does not know where they come from. */
export class Stage {
  #context;
  #lamps;
  #rate;
  #tiles;
  #overlay = skin.createOverlay?.();

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {Scenery} scenery
   * @param {number} rate ticks a second, by which lamps flash
   */
  constructor(canvas, scenery, rate) {
    this.#context = /** @type {CanvasRenderingContext2D} */ (
      canvas.getContext("2d", { alpha: false })
    );
    this.#lamps = scenery.lamps;
    this.#rate = rate;
    this.scenery = new SceneryPainter(scenery);
    this.#tiles = new Map(this.scenery.storeys.map((storey) => [storey, new Tiles()]));
    this.camera = new Camera(canvas);
  }

  /** @param {Palette} palette */
  usePalette(palette) {
    this.scenery.palette = palette;
    this.#tiles = new Map(this.scenery.storeys.map((storey) => [storey, new Tiles()]));
  }

  /**
   * Draws each storey and its entities, from the deepest tunnel to the highest bridge.
   * @param {Frame} frame
   * @param {Extras} extras
   */
  draw(frame, { ghosts = [], lookOf, labels, trails = [], annotate } = {}) {
    const { camera } = this;
    const context = this.#context;
    camera.apply(context);
    const view = camera.view(Math.min(15, MAX_MARGIN / camera.scale));
    context.fillStyle = this.scenery.palette.ground;
    context.fillRect(view.low.x, view.low.z, view.high.x - view.low.x, view.high.z - view.low.z);

    const isBare = this.scenery.storeys.length === 0;
    if (isBare) {
      drawGrid(context, camera.view(0), camera.scale, this.scenery.palette);
    }
    trails.forEach((trail, index) => drawTrail(context, trail, camera.scale, index > 0));

    const inView = (/** @type {Entity} */ { position, length, width }) =>
      contains(view, position, length + width);
    const entities = frame.observation.entities.filter(inView);
    if (isBare) {
      entities.sort((a, b) => a.y - b.y);
    }
    this.#drawStoreys(frame, view, entities, lookOf);
    this.#overlay?.drawWorld(context, frame, camera.scale);
    this.#drawLamps(frame);
    annotate?.(context);
    this.#drawGhosts(ghosts.filter(inView), frame);
    for (const entity of entities) {
      if (entity.id === frame.focus) {
        drawRing(context, entity, camera.scale);
      }
      const label = labels?.get(entity.id);
      if (label) {
        drawLabel(context, entity, camera.scale, label);
      }
    }
    this.#overlay?.drawScreen(context, frame);
  }

  /**
   * From afar an entity is a speck, so it is drawn over all the scenery and its shade.
   * @param {Frame} frame
   * @param {Bounds} view
   * @param {Entity[]} entities
   * @param {Extras["lookOf"]} lookOf
   */
  #drawStoreys(frame, view, entities, lookOf) {
    const context = this.#context;
    const { scale } = this.camera;
    const isBare = this.scenery.storeys.length === 0;
    const storeyFor = (/** @type {Entity} */ { y }) => (isBare ? 0 : storeyOf(y + RAMP_LEEWAY));
    const paint = (/** @type {Entity} */ entity) => {
      const look = lookOf?.(entity);
      drawEntity(context, entity, scale, look?.colour ?? colourOf(entity), skin.drawShape);
      if (look?.letter && scale * entity.width >= LETTERED) {
        drawLabel(context, entity, scale, look.letter, look.colour);
      }
    };
    const [inStoreys, onTop] = isFar(scale) ? [[], entities] : [entities, []];
    const storeys = new Set([0, ...this.scenery.storeys, ...inStoreys.map(storeyFor)]);
    for (const storey of [...storeys].sort((a, b) => a - b)) {
      context.globalAlpha = storey < 0 ? TUNNEL_OPACITY : 1;
      this.#tiles.get(storey)?.draw(context, view, (tile, part) =>
        this.scenery.draw(tile, part, scale, storey));
      inStoreys.filter((each) => storeyFor(each) === storey).forEach(paint);
    }
    context.globalAlpha = 1;
    this.#overlay?.drawShade?.(context, frame);
    onTop.forEach(paint);
  }

  /**
   * @param {Entity[]} ghosts
   * @param {Frame} frame
   */
  #drawGhosts(ghosts, { focus, observation }) {
    const twins = new Map(ghosts.length > 0 ? observation.entities.map((e) => [e.id, e]) : []);
    for (const ghost of ghosts) {
      const twin = twins.get(ghost.id);
      const swung = Math.abs(Math.sin((ghost.heading - (twin?.heading ?? 0)) / 2)) * ghost.length;
      const apart = twin ? distance(twin.position, ghost.position) : Infinity;
      if ((apart + swung) * this.camera.scale >= MIN_SHIFT) {
        const linked = apart < Math.max(MAX_LINK, 3 * ghost.length) || ghost.id === focus;
        drawGhost(this.#context, ghost, this.camera.scale, linked ? twin : undefined);
      }
    }
  }

  /** @param {Frame} frame */
  #drawLamps({ tick, observation }) {
    const context = this.#context;
    const view = this.camera.view(5);
    const dark = tick % this.#rate >= this.#rate / 2;
    for (const { from, to, light } of this.#lamps) {
      const state = observation.lights[light];
      if (state && contains(view, from) && !(state === "flashing" && dark)) {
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
