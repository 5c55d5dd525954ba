// The search box, which finds an entity anywhere in the run.

/** @import { Server } from "../connection.js" */
/** @import { Playhead } from "../playhead.js" */
/** @import { KnownEntity } from "../types.js" */

import { pause } from "../fetcher.js";
import { byId, clockText, element } from "../panels.js";

const RETRY_MS = 200;
const MAX_QUERY = 200; // characters: the server drops a tab whose request is over 1,024 bytes

/** @type {(text: string) => number | undefined} */
const idIn = (text) =>
  (/^\d{1,10}$/.test(text) && Number(text) < 2 ** 32 ? Number(text) : undefined);

export class Search {
  /** @type {HTMLInputElement} */
  #box = byId("search");
  #server;
  #playhead;
  #goTo;
  /** @type {Promise<KnownEntity[]>} what the text in the box finds */
  #found = Promise.resolve([]);
  #chosen = 0;

  /**
   * @param {Server} server
   * @param {Playhead} playhead
   * @param {(entity: number) => void} goTo
   */
  constructor(server, playhead, goTo) {
    this.#server = server;
    this.#playhead = playhead;
    this.#goTo = goTo;
    this.#box.maxLength = MAX_QUERY;
    this.#box.addEventListener("input", () => this.#refresh());
    this.#box.addEventListener("focus", () => this.#refresh());
    this.#box.addEventListener("blur", () => (byId("found").hidden = true));
    this.#box.addEventListener("keydown", (event) => this.#takeKey(event));
    // A click on the list must not take the focus, which would close it.
    byId("found").addEventListener("mousedown", (/** @type {Event} */ event) =>
      event.preventDefault());
  }

  focus() {
    this.#box.focus();
    this.#box.select();
  }

  /**
   * Goes to the entity with this id or name, once the run has been read far enough to know it.
   * @param {string} name
   * @param {boolean} maySeek whether to leave the tick for one at which the entity is there
   */
  async goToNamed(name, maySeek) {
    const playhead = this.#playhead;
    const id = idIn(name);
    if (id !== undefined) {
      this.#goTo(id);
    }
    const { tick, selected } = playhead;
    for (; playhead.tick === tick && playhead.selected === selected; await pause(RETRY_MS)) {
      const isRead = playhead.outline.ready >= playhead.outline.last_tick;
      const [first] = await this.#ask(name);
      if (first?.is_exact) {
        return maySeek ? this.#choose(first) : first.id === selected || this.#goTo(first.id);
      }
      if (isRead) {
        return id !== undefined || playhead.say(`No entity has the id or the name "${name}".`);
      }
    }
  }

  /**
   * @param {string} query
   * @returns {Promise<KnownEntity[]>}
   */
  #ask(query) {
    return this.#server.ask("find", { path: query.slice(0, MAX_QUERY), tick: this.#playhead.tick });
  }

  #refresh() {
    const query = this.#box.value.trim();
    const id = idIn(query);
    this.#chosen = 0;
    // An id may be of something that is never observed, or that the run has not been read up to.
    this.#found = this.#ask(query).then((found) => (id === undefined || found[0]?.is_exact ? found
      : [{ id, title: `id ${id}`, name: "", first: null, last: 0, is_exact: true }, ...found]));
    this.#list();
  }

  async #list() {
    const found = await this.#found;
    const { rate, ready, last_tick: last } = this.#playhead.outline;
    const rows = found.map((entity, index) => {
      const life = entity.first === null ? ""
        : `${clockText(entity.first, rate)} to ${clockText(entity.last, rate)}`;
      const title = entity.name ? `${entity.name}: ${entity.title}` : entity.title;
      const ariaSelected = String(index === this.#chosen);
      return element("li", { role: "option", ariaSelected, onclick: () => this.#choose(entity) },
        title, element("small", {}, life));
    });
    const none = ready < last ? "Nothing yet: the run is still being read." : "Nothing matches.";
    byId("found").replaceChildren(...(rows.length > 0 ? rows : [element("li", {}, none)]));
    byId("found").hidden = this.#box.value.trim() === "" || document.activeElement !== this.#box;
    rows[this.#chosen]?.scrollIntoView({ block: "nearest" });
  }

  /** @param {KeyboardEvent} event */
  async #takeKey(event) {
    const { key } = event;
    if (key === "ArrowDown" || key === "ArrowUp") {
      event.preventDefault();
      const { length } = await this.#found;
      this.#chosen = (this.#chosen + (key === "ArrowDown" ? 1 : length - 1)) % Math.max(length, 1);
      await this.#list();
    } else if (key === "Enter") {
      const entity = (await this.#found)[this.#chosen];
      return entity && this.#choose(entity);
    } else if (key === "Escape") {
      this.#box.blur();
    }
  }

  /** @param {KnownEntity} entity */
  #choose({ id, first, last }) {
    const { tick, outline } = this.#playhead;
    if (first !== null && (tick < first || (tick > last && last < outline.ready))) {
      this.#playhead.stopAt(tick < first ? first : last);
    }
    this.#box.blur();
    this.#goTo(id);
  }
}
