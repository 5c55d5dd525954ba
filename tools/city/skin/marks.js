// Draws effects over the entities: shots, blasts, and the states that their counters report.

/** @import { Counter, Entity, Frame, GameEvent, Vec2 } from "./types.js" */

import { drawLabel } from "./entities.js";
import { clamp } from "./geometry.js";
import { COLOURS } from "./palette.js";

const LEAD_COLOUR = "#b3202a";
const TRACER_COLOUR = "#ffd23f";
const STEADY = matchMedia("(prefers-reduced-motion: reduce)");

/**
 * Returns the phase of a police light's flash. With reduced motion it is always the first.
 * @param {number} tick
 */
export const isFirstFlash = (tick) => STEADY.matches || tick % 30 < 15;

/** Ticks for which an event stays in the picture, by its type. */
const LINGERS = new Map([
  ["shot", 8], ["blast", 30], ["hit", 14], ["ability", 24],
  ["tagged", 90], ["round_won", 180], ["round_lost", 180],
]);

/** The events that are written over their subject. */
const CALLS = new Map([["tagged", "Tagged!"], ["round_won", "Won!"], ["round_lost", "Lost"]]);

/**
 * @typedef {(context: CanvasRenderingContext2D, entity: Entity, about: About) => void} Mark
 * @typedef {{counter: Counter, counters: Counter[], scale: number, tick: number,
 *   byId: Map<number, Entity>}} About
 */

/** @param {number} stars */
export const starsText = (stars) => "★".repeat(clamp(stars, 0, 5)).padEnd(3, "☆");

/** @param {Map<string, number>} counters those of one player */
function wantedText(counters) {
  const stars = starsText(counters.get("stars") ?? 0);
  return `${stars} heat ${counters.get("heat")}${counters.has("seen") ? " SEEN" : ""}`;
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Vec2} centre
 * @param {number} radius
 * @param {string} colour
 */
function fillDisc(context, { x, z }, radius, colour) {
  context.beginPath();
  context.arc(x, z, radius, 0, 2 * Math.PI);
  context.fillStyle = colour;
  context.fill();
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Vec2} from
 * @param {Vec2} to
 * @param {string} colour
 * @param {number} width
 */
function strokeLine(context, from, to, colour, width) {
  context.beginPath();
  context.moveTo(from.x, from.z);
  context.lineTo(to.x, to.z);
  context.strokeStyle = colour;
  context.lineWidth = width;
  context.stroke();
}

/** @type {(colour: string) => Mark} */
const covered = (colour) => (context, { position, heading, length, width }) => {
  context.save();
  context.translate(position.x, position.z);
  context.rotate(-heading);
  context.fillStyle = colour;
  context.fillRect(-width / 2, -length / 2, width, length);
  context.restore();
};

/** @type {Map<string, Mark>} by the name of the counter */
const MARKS = new Map([
  ["wrecked", covered("rgb(15 15 15 / 70%)")],
  ["flipped", covered("rgb(70 60 50 / 85%)")],
  ["burning", (context, { position, width }, { tick }) => {
    const flicker = 1 + 0.15 * Math.sin(tick / 2);
    fillDisc(context, position, 0.7 * width * flicker, "rgb(255 110 20 / 75%)");
    fillDisc(context, position, (0.35 * width) / flicker, "rgb(255 225 90 / 90%)");
  }],
  ["lead", (context, { position }, { counter, byId, scale }) => {
    const walker = byId.get(counter.value);
    if (walker) {
      strokeLine(context, position, walker.position, LEAD_COLOUR, 1.5 / scale);
    }
  }],
  ["light_bar", (context, { position, heading }, { tick, scale }) => {
    const side = isFirstFlash(tick) ? 0.45 : -0.45;
    const [east, south] = [side * Math.cos(heading), side * Math.sin(heading)];
    const lamp = { x: position.x + east, z: position.z - south };
    fillDisc(context, lamp, Math.max(1.3, 6 / scale), "rgb(70 130 255 / 35%)");
    fillDisc(context, lamp, Math.max(0.35, 2 / scale), "#cfe2ff");
  }],
  ["heat", (context, entity, { counter, counters, scale }) => {
    if (counter.value > 0) {
      const own = counters.filter(({ owner }) => owner === entity.id);
      drawLabel(context, entity, scale, wantedText(new Map(own.map((c) => [c.name, c.value]))));
    }
  }],
  ["visibility", (context, { position, width }) =>
    fillDisc(context, position, 1.1 * width, "rgb(150 160 175 / 80%)")],
  ["hidden", (context, { position, width }) =>
    fillDisc(context, position, width, "rgb(30 40 55 / 45%)")],
]);

/** Draws the effects. It keeps recent events, which would otherwise show for only one frame. */
export class Marks {
  /** @type {{tick: number, event: GameEvent}[]} */
  #recent = [];
  #tick = -1;

  /**
   * @param {CanvasRenderingContext2D} context
   * @param {Frame} frame
   * @param {number} scale pixels a metre
   */
  draw(context, { tick, observation }, scale) {
    const { entities, counters = [], events = [] } = observation;
    if (tick !== this.#tick) {
      this.#tick = tick;
      this.#recent = [
        ...this.#recent.filter((each) =>
          each.tick < tick && tick - each.tick < (LINGERS.get(each.event.type) ?? 0)),
        ...events.filter(({ type }) => LINGERS.has(type)).map((event) => ({ tick, event })),
      ];
    }
    const marked = counters.filter(({ name }) => MARKS.has(name));
    if (marked.length + this.#recent.length === 0) {
      return;
    }
    const byId = new Map(entities.map((entity) => [entity.id, entity]));
    for (const counter of marked) {
      const owner = byId.get(counter.owner);
      if (owner) {
        MARKS.get(counter.name)?.(context, owner, { counter, counters, scale, tick, byId });
      }
    }
    for (const { tick: then, event } of this.#recent) {
      context.globalAlpha = 1 - (tick - then) / (LINGERS.get(event.type) ?? 1);
      drawEvent(context, event, byId.get(event.subject), scale);
    }
    context.globalAlpha = 1;
  }
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {GameEvent} event
 * @param {Entity | undefined} subject
 * @param {number} scale
 */
function drawEvent(context, { type, position, value }, subject, scale) {
  const call = CALLS.get(type);
  if (call && subject) {
    // The last tag and the end of its round come together.
    drawLabel(context, subject, scale, type === "tagged" && value === 0 ? "" : call);
  } else if (type === "blast") {
    fillDisc(context, position, Math.max(value, 0), "rgb(255 170 50 / 65%)");
  } else if (type === "ability") {
    fillDisc(context, position, Math.max(value, 1), "rgb(170 90 255 / 45%)");
  } else if (type === "hit") {
    fillDisc(context, subject?.position ?? position, Math.max(0.6, 5 / scale), COLOURS.tailLight);
  } else if (subject) {
    strokeLine(context, subject.position, position, TRACER_COLOUR, 2 / scale);
  }
}
