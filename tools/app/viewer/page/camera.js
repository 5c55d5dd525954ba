// The top-down camera, and its conversions between the screen and the level.

/** @import { Bounds, Entity, Vec2 } from "./types.js" */

import { between, clamp } from "./geometry.js";

const STREET_SCALE = 7; // pixels a metre
const LEAD_SECONDS = 1.2; // the camera looks this far ahead of what it follows
const EASE_SECONDS = 0.35;

/** Looks straight down, with north up. The wheel zooms it, and dragging moves it. */
export class Camera {
  /** @type {Vec2} */
  centre = { x: 0, z: 0 };
  /** CSS pixels a metre. */
  scale = STREET_SCALE;
  /** The least and the greatest `scale` that zooming reaches. */
  limits = [0.02, 80];
  following = true;
  /** The mouse button that drags: 1 is the left, and 2 the right. */
  button = 1;
  #canvas;
  /** @type {Vec2} */
  #lead = { x: 0, z: 0 };

  /** @param {HTMLCanvasElement} canvas */
  constructor(canvas) {
    this.#canvas = canvas;
    canvas.addEventListener("wheel", (event) => this.#zoom(event), { passive: false });
    canvas.addEventListener("pointermove", (event) => this.#drag(event));
  }

  /**
   * @param {Entity} entity
   * @param {number} seconds since the last call
   */
  track({ position, heading, speed }, seconds) {
    const farthest = (0.3 * this.#canvas.clientHeight) / this.scale;
    const ahead = clamp(speed * LEAD_SECONDS, -farthest, farthest);
    const lead = { x: Math.sin(heading) * ahead, z: Math.cos(heading) * ahead };
    this.#lead = between(this.#lead, lead, 1 - Math.exp(-seconds / EASE_SECONDS));
    if (this.following) {
      this.centre = { x: position.x + this.#lead.x, z: position.z + this.#lead.z };
    }
  }

  follow() {
    this.following = true;
    this.scale = STREET_SCALE;
  }

  /** @param {Bounds} bounds */
  fit({ low, high }) {
    if (low.x < high.x) {
      const { clientWidth, clientHeight } = this.#canvas;
      this.following = false;
      this.centre = between(low, high, 0.5);
      this.scale = Math.min(clientWidth / (high.x - low.x), clientHeight / (high.z - low.z));
    }
  }

  /**
   * The place under the pointer.
   * @param {{offsetX: number, offsetY: number}} event on the canvas
   * @returns {Vec2}
   */
  placeAt({ offsetX, offsetY }) {
    return {
      x: this.centre.x + (offsetX - this.#canvas.clientWidth / 2) / this.scale,
      z: this.centre.z - (offsetY - this.#canvas.clientHeight / 2) / this.scale,
    };
  }

  /** @param {number} factor */
  zoomBy(factor) {
    this.scale = clamp(this.scale * factor, this.limits[0], this.limits[1]);
  }

  /**
   * What is in view, and all within `margin` metres of it.
   * @param {number} margin
   * @returns {Bounds}
   */
  view(margin) {
    const { x, z } = this.centre;
    const across = this.#canvas.clientWidth / this.scale / 2 + margin;
    const up = this.#canvas.clientHeight / this.scale / 2 + margin;
    return { low: { x: x - across, z: z - up }, high: { x: x + across, z: z + up } };
  }

  /**
   * Sizes the canvas to the screen's pixels, and makes it draw in the level's metres.
   * @param {CanvasRenderingContext2D} context
   */
  apply(context) {
    const canvas = this.#canvas;
    const width = Math.round(canvas.clientWidth * devicePixelRatio);
    const height = Math.round(canvas.clientHeight * devicePixelRatio);
    if (canvas.width !== width || canvas.height !== height) {
      Object.assign(canvas, { width, height });
    }
    const scale = this.scale * devicePixelRatio;
    const { x, z } = this.centre;
    // Whole pixels, so that tiles stay sharp and meet without seams.
    const [left, top] = [width / 2 - x * scale, height / 2 + z * scale].map(Math.round);
    context.setTransform(scale, 0, 0, -scale, left, top);
  }

  /** @param {WheelEvent} event */
  #zoom(event) {
    event.preventDefault();
    const before = this.placeAt(event);
    this.zoomBy(Math.exp(-event.deltaY / 500));
    if (!this.following) {
      // The place under the pointer stays there.
      const after = this.placeAt(event);
      this.centre.x += before.x - after.x;
      this.centre.z += before.z - after.z;
    }
  }

  /** @param {PointerEvent} event */
  #drag({ buttons, movementX, movementY }) {
    if (buttons === this.button && (movementX !== 0 || movementY !== 0)) {
      this.following = false;
      this.centre.x -= movementX / this.scale;
      this.centre.z += movementY / this.scale;
    }
  }
}
