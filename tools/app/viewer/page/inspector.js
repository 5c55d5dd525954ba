// The side panel, which shows an entity's fields and the differences between two runs.

/** @import { Playhead } from "./playhead.js" */
/** @import { Details, FieldRow } from "./types.js" */

import { accelerationSeries, Chart, speedSeries } from "./chart.js";
import { byId, element, show } from "./panels.js";

export const TABS = ["entity", "changes", "events"];

/** The side panel's tabs, and what the first two hold: one entity, and what differs. */
export class Inspector {
  tab = "";
  #playhead;
  #goTo;
  #charts;

  /**
   * @param {Playhead} playhead
   * @param {(entity: number) => void} goTo
   */
  constructor(playhead, goTo) {
    this.#playhead = playhead;
    this.#goTo = goTo;
    const seek = (/** @type {number} */ tick) => playhead.seek(tick);
    this.#charts = [
      { chart: new Chart(byId("speed-chart"), "Speed, m/s", seek), seriesOf: speedSeries },
      {
        chart: new Chart(byId("acceleration-chart"), "Acceleration, m/s²", seek),
        seriesOf: accelerationSeries,
      },
    ];
    this.open("entity");
  }

  /** @param {string} tab */
  open(tab) {
    this.tab = byId(`${tab}-tab`).hidden ? this.tab : tab;
    for (const each of TABS) {
      byId(each).hidden = each !== this.tab;
      byId(`${each}-tab`).ariaSelected = String(each === this.tab);
    }
  }

  /** Refreshes from the playhead's `details`. */
  update() {
    const { details } = this.#playhead;
    if (details) {
      this.#showEntity(details);
      this.#showChanges(details);
    }
  }

  drawCharts() {
    const { details, position, outline } = this.#playhead;
    if (details?.entity && this.tab === "entity") {
      for (const { chart, seriesOf } of this.#charts) {
        const [run, ghost] = [details.speeds, details.ghost_speeds].map(seriesOf);
        chart.draw(run, ghost, position, outline.last_tick);
      }
    }
  }

  /** @param {Details} details */
  #showEntity({ entity, state: fields, tick }) {
    const { picture, outline } = this.#playhead;
    const seen = [picture?.run, picture?.ghost]
      .map((moment) => moment?.observation.entities.find(({ id }) => id === entity))
      .find(Boolean);
    const name = [seen?.kind, seen?.class, entity].filter(Boolean).join(" ");
    show("entity-name", entity === 0 ? "" : seen ? name : `id ${entity}`);
    show("entity-hint", entity === 0 ? "Click an entity to see its state, or press N."
      : fields.length === 0 ? `It does not exist at tick ${tick}.`
      : tick > outline.ready ? "The charts appear once the run has been read this far." : "");
    byId("charts").hidden = entity === 0;
    const paired = fields.some(({ ghost, differs }) => ghost !== null || differs);
    fillTable(byId("fields"), fields, paired);
  }

  /** @param {Details} details */
  #showChanges({ tick, compared, changes, change_count: count }) {
    show("changes-tab", compared && count > 0 ? `Differences (${count})` : "Differences");
    const listed = count > changes.length ? `; these are the first ${changes.length}` : "";
    const keyframes = this.#playhead.outline.keyframes.length > 0;
    const hint = keyframes ? " K goes to the next keyframe." : "";
    show("changes-hint", !compared ? `Only one run's state is known at tick ${tick}.${hint}`
      : count === 0 ? `No field differs at tick ${tick}.`
      : `${count} ${count === 1 ? "field differs" : "fields differ"} at tick ${tick}${listed}.`);
    fillTable(byId("change-rows"), changes, true, this.#goTo);
  }
}

/**
 * @param {HTMLTableElement} table
 * @param {FieldRow[]} rows
 * @param {boolean} paired whether the ghost has a column
 * @param {(entity: number) => void} [goTo] makes a link of each entity's heading
 */
function fillTable(table, rows, paired, goTo) {
  const columns = paired ? ["Field", "This run", "Ghost"] : ["Field", "Value"];
  const head = element("tr", {}, ...columns.map((name) => element("th", {}, name)));
  /** @type {Map<string, HTMLElement>} */
  const groups = new Map();
  for (const { group, name, entity, run, ghost, differs } of rows) {
    if (!groups.has(group)) {
      const title = goTo && entity
        ? element("button", { onclick: () => goTo(entity) }, group)
        : group;
      const heading = element("th", { colSpan: columns.length }, title);
      groups.set(group, element("tbody", {}, element("tr", {}, heading)));
    }
    const cells = [name, run ?? "–", ghost ?? "–"].slice(0, columns.length).map((text, index) =>
      element("td", { className: index === 2 && !differs ? "same" : "" }, text));
    groups.get(group)?.append(element("tr", { className: differs ? "differs" : "" }, ...cells));
  }
  table.replaceChildren(...(rows.length > 0 ? [element("thead", {}, head)] : []));
  table.append(...groups.values());
}
