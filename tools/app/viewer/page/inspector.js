// The side panel, which shows an entity's fields, the differences between two runs, and charts.

/** @import { RowActions } from "./field_table.js" */
/** @import { Playhead } from "./playhead.js" */
/** @import { Details, FieldRow } from "./types.js" */

import { accelerationSeries, Chart, speedSeries } from "./chart.js";
import { FieldTable } from "./field_table.js";
import { CauseStrip } from "./investigate/cause_strip.js";
import { WhyPanel } from "./investigate/why_panel.js";
import { byId, show } from "./panels.js";
import { StateBrowser } from "./state_browser.js";

export const TABS = ["entity", "changes", "events", "state"];

/** The side panel's tabs, and what the first two hold: one entity, and what differs. */
export class Inspector {
  tab = "";
  #playhead;
  #fields;
  #changes;
  #browser;
  #charts;
  #why;
  #causes;
  /** @type {string | undefined} the path whose row is marked as charted */
  #marked;
  /** @type {Map<number, string>} the last name that was shown, for ticks without its entity */
  #names = new Map();

  /**
   * @param {Playhead} playhead
   * @param {Omit<RowActions, "activate">} jumps
   */
  constructor(playhead, jumps) {
    this.#playhead = playhead;
    const activate = (/** @type {FieldRow} */ { kind, path }) => {
      if (kind === "parts") {
        this.#browser.goTo(path);
        this.open("state");
      } else {
        playhead.chart(path === playhead.charted?.path ? null : path);
      }
    };
    const actions = { activate, ...jumps };
    this.#fields = new FieldTable(byId("fields"), actions);
    this.#changes = new FieldTable(byId("change-rows"), actions, true);
    this.#browser = new StateBrowser(playhead, actions);
    this.#why = new WhyPanel(playhead, jumps.goTo);
    const [speed, acceleration, field] =
      ["speed", "acceleration", "field"].map((name) => new Chart(byId(`${name}-chart`), playhead));
    this.#charts = { speed, acceleration, field };
    this.#causes = new CauseStrip(playhead, (click) => acceleration.seekTo(click));
    this.open("entity");
  }

  /** @param {string} tab */
  open(tab) {
    this.tab = TABS.includes(tab) && !byId(`${tab}-tab`).hidden ? tab : this.tab;
    for (const each of TABS) {
      byId(each).hidden = each !== this.tab;
      byId(`${each}-tab`).ariaSelected = String(each === this.tab);
    }
    this.#playhead.browse(this.tab === "state" ? this.#browser.wanted : null);
  }

  /** Refreshes from the playhead's `details`. */
  update() {
    const { details, charted } = this.#playhead;
    this.#marked = charted?.path;
    if (details) {
      this.#showEntity(details);
      this.#why.update(details);
      this.#showChanges(details);
      if (details.listing) {
        this.#browser.update(details.listing, details.tick);
      }
    }
  }

  drawCharts() {
    const { details, charted, tick, outline } = this.#playhead;
    if (charted?.path !== this.#marked) {
      this.update();
    }
    byId("charted").hidden = !charted;
    if (charted) {
      const isLoading = charted.missingAround(tick) !== undefined;
      show("charted-path", charted.path ?? "");
      byId("charted").ariaBusy = String(isLoading);
      const both = [charted.seriesAround(tick, "run"), charted.seriesAround(tick, "ghost")];
      const title = charted.period > 1 ? `Every ${charted.period} ticks` : "";
      this.#charts.field.draw(isLoading ? "Reading…" : title, both, false);
    }
    if (details && details.entity !== null && this.tab === "entity") {
      const both = [details.speeds, details.ghost_speeds];
      const unit = outline.is_trace ? "units" : "m";
      const source = details.speeds.is_measured ? ", from positions" : "";
      this.#charts.speed.draw(`Speed, ${unit}/s${source}`, both.map(speedSeries), true);
      this.#charts.acceleration.draw(`Acceleration, ${unit}/s²`,
        both.map((speeds) => accelerationSeries(speeds, outline.rate)), true);
      this.#causes.draw(this.#charts.acceleration.plot);
    }
  }

  /** @param {Details} details */
  #showEntity({ entity, name, given_name: given, state: fields, tick }) {
    const { ready } = this.#playhead.outline;
    show("entity-name", entity === null ? "" : name || this.#names.get(entity) || `id ${entity}`);
    show("given-name", given);
    this.#names = entity !== null && name ? new Map([[entity, name]]) : this.#names;
    show("entity-hint", entity === null ? "Click an entity to see its state, or press N."
      : fields.length === 0 && name ? "Its fields are ignored."
      : fields.length === 0 ? `It does not exist at tick ${tick}.`
      : tick > ready ? "The charts appear once the run has been read this far." : "");
    byId("charts").hidden = entity === null;
    this.#fields.fill(fields, this.#marked);
  }

  /** @param {Details} details */
  #showChanges({ tick, compared, changes, change_count: count, unshared_count: unshared }) {
    show("changes-tab", compared && count > 0 ? `Differences (${count})` : "Differences");
    const shown = changes.length - unshared;
    const listed = count > shown ? `; these are the first ${shown}` : "";
    const layouts = unshared === 0 ? ""
      : ` The layouts differ, so ${unshared} ${unshared === 1 ? "is" : "are"} not compared.`;
    const keyframes = this.#playhead.outline.keyframes.length > 0;
    const hint = keyframes ? " K goes to the next keyframe." : "";
    show("changes-hint", !compared ? `Only one run's state is known at tick ${tick}.${hint}`
      : count === 0 ? `No field differs at tick ${tick}.${layouts}`
      : `${count} ${count === 1 ? "field differs" : "fields differ"} at tick ${tick}${listed}.` +
        layouts);
    this.#changes.fill(changes, this.#marked);
  }
}
