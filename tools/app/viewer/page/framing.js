// Fits the camera to a level, or to entities whose lengths may be in any unit.

/** @import { SideView } from "./side_view.js" */
/** @import { Stage } from "./stage.js" */
/** @import { Entity, Extent, Vec2 } from "./types.js" */

import { between, emptyBounds, include } from "./geometry.js";

const CLOSE_SCALE = 9; // pixels a metre, in a level with scenery
const CLOSE_ZOOM = 2; // times the scale that fits all, without scenery
const CLOSE_PIXELS = 70; // across a typical entity, beyond which closing in does not zoom
const ROOM = 1.2; // times what is fitted
const MIN_SIZES = 8; // the picture is at least this many times as wide as a typical entity
const POINT_SPAN = 20; // the width of a picture in which nothing has a size or a distance
/** A run that goes this much farther than its entities are apart is not shown whole. */
const MAX_ROAMING = 30;

/** @type {(extent: Extent) => number} */
const spanOf = ({ low, high, bottom, top }) =>
  Math.max(high.x - low.x, high.z - low.z, top - bottom);

/**
 * @param {Entity[]} entities at least one
 * @returns {Extent}
 */
function extentOf(entities) {
  const extent = { ...emptyBounds(), bottom: Infinity, top: -Infinity };
  for (const { position, y, height = 0 } of entities) {
    include(extent, [position], 0);
    extent.bottom = Math.min(extent.bottom, y);
    extent.top = Math.max(extent.top, y + height);
  }
  return extent;
}

/** Decides what the camera shows, until the user moves it. */
export class Framing {
  #stage;
  #side;
  /** The scale for following an entity, without scenery. */
  #closeScale = 1;
  /** The camera as it was last fitted, and what it was fitted to. */
  #fitted = { camera: "", content: "" };
  #hadEntities = false;
  #isPlaced = false;

  /**
   * @param {Stage} stage
   * @param {SideView} side
   */
  constructor(stage, side) {
    this.#stage = stage;
    this.#side = side;
    stage.camera.following = false;
    this.#fitted.camera = this.#cameraText();
  }

  get #isBare() {
    return this.#stage.scenery.storeys.length === 0;
  }

  /**
   * Shows the whole level, or without scenery all the places of the entities.
   * @param {Entity[]} entities
   * @param {Extent | null} roamed over the whole run, where that is known
   */
  fit(entities, roamed) {
    const { camera, scenery } = this.#stage;
    camera.following = false;
    this.#side.level = null;
    if (!this.#isBare) {
      camera.fit(scenery.bounds);
    } else if (entities.length > 0 || roamed) {
      const { centre, scale, level } = this.#wholeOf(entities, roamed);
      Object.assign(camera, { centre, scale });
      this.#side.level = level;
    }
    this.#fitted.camera = this.#cameraText();
  }

  /**
   * Fits again when there is more to fit, or another room for it, unless the user has taken over.
   * @param {Entity[]} entities
   * @param {Extent | null} roamed
   */
  keepFitted(entities, roamed) {
    const { camera } = this.#stage;
    const content = JSON.stringify([entities.length > 0, roamed, this.#side.shown]);
    if (content === this.#fitted.content) {
      return;
    }
    const areFirst = entities.length > 0 && !this.#hadEntities;
    this.#hadEntities ||= areFirst;
    this.#fitted.content = content;
    if (!camera.following && this.#cameraText() === this.#fitted.camera) {
      this.fit(entities, roamed);
    } else if (this.#isBare && areFirst) {
      this.#wholeOf(entities, roamed);
      camera.scale = camera.following && !this.#isPlaced ? this.#closeScale : camera.scale;
    }
  }

  /**
   * Puts the camera where the user had it.
   * @param {Vec2} centre
   * @param {number} scale
   * @param {boolean} following
   */
  place(centre, scale, following) {
    const { camera } = this.#stage;
    Object.assign(camera, { centre, scale, following });
    if (!this.#isBare) {
      camera.zoomBy(1); // within its limits
    }
    this.#isPlaced = true;
    this.#fitted.camera = "";
  }

  /**
   * Zooms in on the selected entity and follows it.
   * @param {Vec2} [place] where to look should it be gone
   */
  closeIn(place) {
    const { camera } = this.#stage;
    camera.following = true;
    camera.scale = Math.max(camera.scale, this.#isBare ? this.#closeScale : CLOSE_SCALE);
    camera.centre = place ? { ...place } : camera.centre;
  }

  /**
   * Also sets how far the camera zooms, and closes in.
   * @param {Entity[]} entities
   * @param {Extent | null} roamed not null if there is no entity
   */
  #wholeOf(entities, roamed) {
    const now = extentOf(entities);
    const apart = entities.length > 2 ? spanOf(now) : 0;
    const whole = roamed && (apart === 0 || spanOf(roamed) < MAX_ROAMING * apart) ? roamed : now;
    const sizes = entities.map(({ length, width }) => Math.max(length, width));
    const size = sizes.sort((a, b) => a - b)[sizes.length >> 1] ?? 0;
    const least = MIN_SIZES * size || spanOf(whole) / 1000 || POINT_SPAN;

    const { camera } = this.#stage;
    const { low, high } = camera.view(0);
    /** @type {(pixels: number, length: number) => number} */
    const scaleFor = (pixels, length) => Math.max(pixels, 1) / (ROOM * length + 2 * size);
    const scale = Math.min(
      scaleFor((high.x - low.x) * camera.scale, Math.max(whole.high.x - whole.low.x, least)),
      scaleFor((high.z - low.z) * camera.scale, Math.max(whole.high.z - whole.low.z, least / 2)),
      scaleFor(this.#side.shown ? this.#side.pixelHeight : 1000, whole.top - whole.bottom));
    this.#closeScale = Math.min(CLOSE_ZOOM * scale, CLOSE_PIXELS / size);
    camera.limits = [scale / 1000, Math.max(scale * 1000, size > 0 ? 200 / size : 0)];
    const level = (whole.bottom + whole.top + size) / 2;
    return { centre: between(whole.low, whole.high, 0.5), scale, level };
  }

  #cameraText() {
    const { centre, scale } = this.#stage.camera;
    return JSON.stringify([centre, scale]);
  }
}
