// The main view of `lockstep view`.

/** @import { Playhead } from "./playhead.js" */
/** @import { Entity, Frame, Moment, Picture, Scenery, Vec2 } from "./types.js" */

import { blend, NOBODY } from "./frames.js";
import { Framing } from "./framing.js";
import { distance } from "./geometry.js";
import { ghostsOf, showPeers } from "./ghosts.js";
import { drawWhyLines } from "./investigate/why_lines.js";
import { Looks } from "./looks.js";
import { inkOn } from "./palette.js";
import { byId, element } from "./panels.js";
import { SideView } from "./side_view.js";
import { Stage } from "./stage.js";

const PICK_REACH = 10; // pixels beyond an entity's body
const CLICK_SLACK = 4; // pixels that the pointer may move, for a click and not a drag
const MAX_FLAGGED = 30; // entities; when more differ, their flags would only hide the picture

/** Draws the playhead's frames from above and from the side, with the legend and picking. */
export class Scene {
  stage;
  side;
  framing;
  showsGhost = true;
  /** Whether the camera had an entity to follow in the last picture. */
  isFollowing = false;
  #playhead;
  #looks = new Looks();
  #legend = "";

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {Scenery} scenery
   * @param {Playhead} playhead
   * @param {(entity: number | null) => void} onPick
   */
  constructor(canvas, scenery, playhead, onPick) {
    this.stage = new Stage(canvas, scenery, playhead.outline.rate);
    this.side = new SideView(byId("side"), this.stage, scenery);
    this.framing = new Framing(this.stage, this.side);
    this.#playhead = playhead;
    /** @type {(on: HTMLCanvasElement, find: (event: MouseEvent) => Entity | undefined) => void} */
    const offerPicking = (on, find) => {
      let pressed = { x: 0, z: 0 };
      on.addEventListener("pointerdown", ({ x, y }) => (pressed = { x, z: y }));
      on.addEventListener("click", (event) => {
        if (distance(pressed, { x: event.x, z: event.y }) <= CLICK_SLACK) {
          onPick(find(event)?.id ?? null);
        }
      });
    };
    offerPicking(canvas, (event) => this.#entityAt(this.stage.camera.placeAt(event)));
    offerPicking(byId("side"), (event) => this.side.entityAt(event, PICK_REACH));
  }

  /** The entities of the run, then those of the ghosts. */
  get entities() {
    return [...(this.#playhead.picture?.run.observation.entities ?? []), ...this.#ghosts()];
  }

  fit() {
    this.framing.fit(this.entities, this.#playhead.outline.extent);
  }

  draw() {
    const { picture, selected, details, outline } = this.#playhead;
    const frame = this.#frame((each) => each.run);
    if (!picture || !frame) {
      this.framing.keepFitted([], outline.extent);
      this.stage.draw({ tick: 0, focus: NOBODY, observation: { entities: [], lights: [] } });
      return;
    }
    const ghosts = this.#ghosts();
    const { camera } = this.stage;
    this.framing.keepFitted(this.entities, outline.extent);
    const { entities } = frame.observation;
    const followed = [...entities, ...ghosts].find(({ id }) => id === frame.focus);
    this.isFollowing = followed !== undefined && camera.following;
    if (followed && camera.following) {
      camera.centre = { ...followed.position };
    }
    const differing = details?.tick === picture.tick ? details.differing : [];
    const flagged = differing.length <= MAX_FLAGGED ? differing : [];
    const extras = {
      ghosts,
      lookOf: (/** @type {Entity} */ entity) => this.#looks.of(entity),
      labels: new Map(flagged.map((id) => [id, "≠"])),
      trails: [details?.speeds, this.showsGhost ? details?.ghost_speeds : undefined]
        .map((speeds) => speeds?.trail ?? []),
      annotate: (/** @type {CanvasRenderingContext2D} */ context) => {
        if (followed && details?.entity === selected) {
          const lines = details.why.map(({ line }) => line);
          drawWhyLines(context, camera.scale, followed, lines, entities);
        }
      },
    };
    this.stage.draw(frame, extras);
    this.side.draw(frame, extras);
    this.#showLegend(entities);
    showPeers(outline, picture);
  }

  /**
   * Returns the frame to draw. In slow motion it is interpolated between the latest two.
   * @param {(picture: Picture) => Moment | null} side
   * @returns {Frame | undefined}
   */
  #frame(side) {
    const { earlier, picture, position, playing, speed, followed } = this.#playhead;
    const focus = followed ?? NOBODY;
    const [before, now] = [earlier, picture].map((each) => each && side(each));
    if (before && now && playing && speed < 1 && now.tick === before.tick + 1) {
      return blend({ ...before, focus }, { ...now, focus }, position - before.tick);
    }
    return now ? { ...now, focus } : undefined;
  }

  #ghosts() {
    return ghostsOf(this.showsGhost ? this.#playhead.picture : null).flatMap((_, peer) => {
      const entities = this.#frame((each) => ghostsOf(each)[peer])?.observation.entities ?? [];
      return peer === 0 ? entities : entities.map((entity) => ({ ...entity, peer }));
    });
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
