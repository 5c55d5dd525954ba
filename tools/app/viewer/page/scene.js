// The main view of `lockstep view`.

/** @import { Playhead } from "./playhead.js" */
/** @import { Entity, Frame, Scenery, Vec2 } from "./types.js" */

import { blend } from "./frames.js";
import { distance, emptyBounds, include } from "./geometry.js";
import { Looks } from "./looks.js";
import { inkOn } from "./palette.js";
import { byId, element } from "./panels.js";
import { Stage } from "./stage.js";

const PICK_REACH = 10; // pixels beyond an entity's body
const CLICK_SLACK = 4; // pixels that the pointer may move, for a click and not a drag
const CLOSE_SCALE = 9; // pixels a metre
const MAX_FLAGGED = 30; // entities; when more differ, their flags would only hide the picture

/** Draws the playhead's frames on a stage, and handles the legend, following and picking. */
export class Scene {
  stage;
  showsGhost = true;
  #playhead;
  #looks = new Looks();
  #legend = "";

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {Scenery} scenery
   * @param {Playhead} playhead
   * @param {(entity: number) => void} onPick with 0 for none
   */
  constructor(canvas, scenery, playhead, onPick) {
    this.stage = new Stage(canvas, scenery);
    this.#playhead = playhead;
    let pressed = { x: 0, z: 0 };
    canvas.addEventListener("pointerdown", ({ x, y }) => (pressed = { x, z: y }));
    canvas.addEventListener("click", (event) => {
      if (distance(pressed, { x: event.x, z: event.y }) <= CLICK_SLACK) {
        onPick(this.#entityAt(this.stage.camera.placeAt(event))?.id ?? 0);
      }
    });
  }

  /** The entities of the run, then those of the ghost. */
  get entities() {
    return [...(this.#playhead.picture?.run.observation.entities ?? []), ...this.#ghosts()];
  }

  /** Shows the whole level, or for a game without scenery all of its entities. */
  fit() {
    const around = emptyBounds();
    include(around, this.entities.map(({ position }) => position), 10);
    const { camera, scenery } = this.stage;
    camera.following = false;
    camera.fit(scenery.storeys.length > 0 ? scenery.bounds : around);
  }

  /**
   * Zooms in on the selected entity and follows it.
   * @param {Vec2} [place] where to look should it be gone
   */
  closeIn(place) {
    const { camera } = this.stage;
    camera.following = true;
    camera.scale = Math.max(camera.scale, CLOSE_SCALE);
    camera.centre = place ? { ...place } : camera.centre;
  }

  draw() {
    const { picture, selected, details } = this.#playhead;
    const frame = this.#frame("run");
    if (!picture || !frame) {
      this.fit();
      this.stage.draw({ tick: 0, focus: 0, observation: { entities: [], lights: [] } });
      return;
    }
    const ghosts = (this.showsGhost && this.#frame("ghost")?.observation.entities) || [];
    const { camera } = this.stage;
    const followed = [...frame.observation.entities, ...ghosts].find(({ id }) => id === selected);
    if (followed && camera.following) {
      camera.centre = { ...followed.position };
    }
    const differing = details?.tick === picture.tick ? details.differing : [];
    const flagged = differing.length <= MAX_FLAGGED ? differing : [];
    this.stage.draw(frame, {
      ghosts,
      lookOf: (entity) => this.#looks.of(entity),
      labels: new Map(flagged.map((id) => [id, "≠"])),
    });
    this.#showLegend(frame.observation.entities);
  }

  /**
   * Returns the frame to draw. In slow motion it is interpolated between the latest two.
   * @param {"run" | "ghost"} side
   * @returns {Frame | undefined}
   */
  #frame(side) {
    const { earlier, picture, position, playing, rate, selected: focus } = this.#playhead;
    const [before, now] = [earlier?.[side], picture?.[side]];
    if (before && now && playing && rate < 1 && now.tick === before.tick + 1) {
      return blend({ ...before, focus }, { ...now, focus }, position - before.tick);
    }
    return now ? { ...now, focus } : undefined;
  }

  #ghosts() {
    return (this.showsGhost && this.#playhead.picture?.ghost?.observation.entities) || [];
  }

  /** @param {Vec2} place */
  #entityAt(place) {
    const gapTo = (/** @type {Entity} */ { position, heading, length, width }) => {
      const [east, north] = [place.x - position.x, place.z - position.z];
      const along = east * Math.sin(heading) + north * Math.cos(heading);
      const across = east * Math.cos(heading) - north * Math.sin(heading);
      return Math.max(Math.abs(along) - length / 2, Math.abs(across) - width / 2);
    };
    const near = this.entities.filter((each) => gapTo(each) * this.stage.camera.scale < PICK_REACH);
    return near.sort((a, b) => gapTo(a) - gapTo(b)).at(0);
  }

  /** @param {Entity[]} entities */
  #showLegend(entities) {
    const counted = this.#looks.count(entities);
    const legend = JSON.stringify(counted);
    if (legend !== this.#legend) {
      this.#legend = legend;
      byId("legend").replaceChildren(...counted.map(({ name, colour, letter, count }) => {
        const swatch = element("b", {}, letter);
        Object.assign(swatch.style, { background: colour, color: inkOn(colour) });
        return element("li", {}, swatch, name, element("small", {}, String(count)));
      }));
    }
  }
}
