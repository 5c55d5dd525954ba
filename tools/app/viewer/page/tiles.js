// A tile cache for the level's scenery.

/** @import { Bounds } from "./types.js" */

const SIZE = 256; // device pixels a side

/**
 * Paints what is in view, and says whether there was anything.
 * @typedef {(context: CanvasRenderingContext2D, view: Bounds) => boolean} Paint
 */

/** Caches the drawn level in tiles, so that a moving camera paints only what comes into view. */
export class Tiles {
  /** @type {Map<string, HTMLCanvasElement | null>} */
  #tiles = new Map();
  #scale = 0;

  /**
   * @param {CanvasRenderingContext2D} context drawing in metres, moved by whole pixels
   * @param {Bounds} view
   * @param {Paint} paint
   */
  draw(context, view, paint) {
    const { a: scale, e: left, f: top } = context.getTransform();
    const kept = this.#tiles;
    this.#tiles = new Map();
    if (scale !== this.#scale) {
      // Tiles would not outlive a frame while the zoom changes.
      this.#scale = scale;
      paint(context, view);
      return;
    }
    context.save();
    context.resetTransform();
    const { width, height } = context.canvas;
    for (let row = Math.floor(-top / SIZE); top + row * SIZE < height; row++) {
      for (let column = Math.floor(-left / SIZE); left + column * SIZE < width; column++) {
        const key = `${column},${row}`;
        const tile = kept.has(key) ? kept.get(key) : this.#paintTile(column, row, paint);
        this.#tiles.set(key, tile ?? null);
        if (tile) {
          context.drawImage(tile, left + column * SIZE, top + row * SIZE);
        }
      }
    }
    context.restore();
  }

  /**
   * @param {number} column
   * @param {number} row
   * @param {Paint} paint
   */
  #paintTile(column, row, paint) {
    const tile = Object.assign(document.createElement("canvas"), { width: SIZE, height: SIZE });
    const context = /** @type {CanvasRenderingContext2D} */ (tile.getContext("2d"));
    context.setTransform(this.#scale, 0, 0, -this.#scale, -column * SIZE, -row * SIZE);
    const metres = SIZE / this.#scale;
    const painted = paint(context, {
      low: { x: column * metres, z: -(row + 1) * metres },
      high: { x: (column + 1) * metres, z: -row * metres },
    });
    return painted ? tile : null;
  }
}
