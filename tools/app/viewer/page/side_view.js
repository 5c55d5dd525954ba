// The side view: height against a horizontal axis.

/** @import { Box, ScreenPoint, Vec3 } from "./boxes.js" */
/** @import { Extras, Stage } from "./stage.js" */
/** @import { Entity, Frame, Scenery } from "./types.js" */

import { boxOf, drawBox, drawGhostBox, reachOf, shiftBetween } from "./boxes.js";
import { clamp, contains } from "./geometry.js";
import { drawGrid } from "./grid.js";
import { COLOURS } from "./palette.js";
import { byId, freshContext } from "./panels.js";
import { Surfaces } from "./surfaces.js";

const MIN_SHIFT = 1.5; // pixels: a ghost that is nearer to its twin would only blur it
const FADE = 120; // pixels of depth from the middle, over which things fade
const FAINTEST = 0.3;

/**
 * Shows what is in the view from above, with the same centre and scale. Dragging or zooming either
 * moves both.
 */
export class SideView {
  /** @type {number | null} the height in the middle; null for that of the entities in view */
  level = null;
  #canvas;
  #stage;
  #surfaces;
  /** The heading of the axis that points right on the screen. */
  #axis = Math.PI / 2;
  /** @type {Box[]} */
  #boxes = [];

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {Stage} stage
   * @param {Scenery} scenery
   */
  constructor(canvas, stage, scenery) {
    this.#canvas = canvas;
    this.#stage = stage;
    this.#surfaces = new Surfaces(scenery);
    canvas.addEventListener("wheel", (event) => {
      event.preventDefault();
      stage.camera.zoomBy(Math.exp(-event.deltaY / 500));
    }, { passive: false });
    canvas.addEventListener("pointermove", (event) => this.#drag(event));
    byId("axis").addEventListener("change", () => byId("axis").blur());
  }

  get shown() {
    return !byId("side-pane").hidden;
  }

  get pixelHeight() {
    return this.#canvas.clientHeight;
  }

  /** @param {boolean} shown */
  toggle(shown = !this.shown) {
    byId("side-pane").hidden = !shown;
    byId("show-side").ariaPressed = String(shown);
  }

  /** @param {number} angle radians, clockwise from above */
  turn(angle) {
    this.toggle(true);
    this.#axis += angle;
    const degrees = ((Math.round((this.#axis * 180) / Math.PI) % 360) + 360) % 360;
    byId("axis").lastElementChild.textContent = `Along ${degrees}°`;
    byId("axis").value = degrees === 90 ? "x" : degrees === 0 ? "z" : "turned";
  }

  /**
   * @param {MouseEvent} event on the canvas
   * @param {number} reach pixels beyond an entity's box
   */
  entityAt({ offsetX, offsetY }, reach) {
    const gapTo = (/** @type {Box} */ box) => {
      const { across, up } = reachOf(box);
      const { left, top } = box.centre;
      return Math.max(Math.abs(offsetX - left) - across, Math.abs(offsetY - top) - up, 0);
    };
    // Of those under the pointer, the one that was drawn last.
    const near = this.#boxes.filter((box) => gapTo(box) < reach).reverse();
    return near.sort((a, b) => gapTo(a) - gapTo(b)).at(0)?.entity;
  }

  /**
   * @param {Frame} frame
   * @param {Required<Extras>} extras
   */
  draw({ focus, observation }, { ghosts, lookOf, labels }) {
    if (!this.shown) {
      return;
    }
    const { camera, scenery } = this.#stage;
    // Turned, the picture is wider than the view from above is deep.
    const view = camera.view(0);
    const slab = camera.view(Math.max(view.high.x - view.low.x - view.high.z + view.low.z, 0) / 2);
    const inView = (/** @type {Entity} */ { position, length, width }) =>
      contains(slab, position, length + width);
    const entities = observation.entities.filter(inView);
    const selected = [...observation.entities, ...ghosts].find(({ id }) => id === focus);
    this.#aim(entities, selected);

    const context = freshContext(this.#canvas);
    const project = this.#drawBackground(context);
    /** @type {(depth: number) => number} */
    const opacityAt = (depth) => clamp(1.2 - Math.abs(depth) / FADE, 0, 1);
    this.#surfaces.draw(context, slab, camera.scale, scenery.palette, project, opacityAt);

    const toBox = (/** @type {Entity} */ entity) => boxOf(entity, camera.scale, project);
    const rank = (/** @type {Box} */ box) => (box.entity.id === focus ? -1e30 : box.centre.depth);
    const solids = entities.map(toBox).sort((a, b) => rank(b) - rank(a));
    /** @type {(box: Box) => number} */
    const opacityOf = ({ entity, centre }) => (camera.following && entity.id !== focus
      ? Math.max(opacityAt(centre.depth), FAINTEST) : 1);
    context.lineJoin = "round";
    for (const box of solids) {
      context.globalAlpha = opacityOf(box);
      drawBox(context, box, lookOf(box.entity).colour);
    }
    const twins = new Map(solids.map((box) => [box.entity.id, box]));
    const apart = ghosts.filter(inView).map(toBox).filter((box) => {
      const twin = twins.get(box.entity.id);
      return !twin || shiftBetween(box, twin) >= MIN_SHIFT;
    });
    for (const box of apart) {
      context.globalAlpha = opacityOf(box);
      drawGhostBox(context, box);
    }
    context.globalAlpha = 1;
    solids.forEach((box) => mark(context, box, box.entity.id === focus, labels.get(box.entity.id)));
    this.#boxes = [...apart, ...solids];
  }

  /**
   * Sets the axis and the height in the middle.
   * @param {Entity[]} entities in view
   * @param {Entity | undefined} selected
   */
  #aim(entities, selected) {
    /** @type {Record<string, number | undefined>} */
    const axes = { x: Math.PI / 2, z: 0, heading: selected?.heading };
    this.#axis = axes[byId("axis").value] ?? this.#axis;
    if (selected && this.#stage.camera.following) {
      this.level = selected.y + (selected.height || selected.width) / 2;
    }
    const heights = entities.map(({ y }) => y).sort((a, b) => a - b);
    this.level ??= heights[heights.length >> 1] ?? null;
  }

  /**
   * @param {CanvasRenderingContext2D} context
   * @returns {(point: Vec3) => ScreenPoint}
   */
  #drawBackground(context) {
    const { camera: { centre, scale }, scenery: { palette } } = this.#stage;
    const { clientWidth: width, clientHeight: height } = this.#canvas;
    const [east, north, level] = [Math.sin(this.#axis), Math.cos(this.#axis), this.level ?? 0];
    const middle = centre.x * east + centre.z * north;
    const [across, up] = [width / 2 / scale, height / 2 / scale];
    context.fillStyle = palette.ground;
    context.fillRect(0, 0, width, height);
    const low = { x: middle - across, z: level - up };
    drawGrid(context, { low, high: { x: middle + across, z: level + up } }, scale, palette);
    return ({ x, y, z }) => ({
      left: width / 2 + ((x - centre.x) * east + (z - centre.z) * north) * scale,
      top: height / 2 - (y - level) * scale,
      depth: ((z - centre.z) * east - (x - centre.x) * north) * scale,
    });
  }

  /** @param {PointerEvent} event */
  #drag({ buttons, movementX, movementY }) {
    const { camera } = this.#stage;
    if (buttons === 1 && (movementX !== 0 || movementY !== 0)) {
      camera.following = false;
      camera.centre.x -= (Math.sin(this.#axis) * movementX) / camera.scale;
      camera.centre.z -= (Math.cos(this.#axis) * movementX) / camera.scale;
      this.level = (this.level ?? 0) + movementY / camera.scale;
    }
  }
}

/**
 * Draws the ring of the selection, and a label.
 * @param {CanvasRenderingContext2D} context
 * @param {Box} box
 * @param {boolean} isSelected
 * @param {string | undefined} label
 */
function mark(context, box, isSelected, label) {
  if (!isSelected && !label) {
    return;
  }
  const { left, top } = box.centre;
  const { across, up } = reachOf(box);
  const radius = Math.hypot(across, up) + 4;
  if (isSelected) {
    context.beginPath();
    context.arc(left, top, radius, 0, 2 * Math.PI);
    Object.assign(context, { strokeStyle: COLOURS.focus, lineWidth: 1.5 });
    context.stroke();
  }
  if (label) {
    Object.assign(context, { font: "700 13px system-ui, sans-serif", textAlign: "center" });
    Object.assign(context, { strokeStyle: COLOURS.glass, fillStyle: "#fff", lineWidth: 3.5 });
    context.strokeText(label, left, top - radius - 4);
    context.fillText(label, left, top - radius - 4);
  }
}
