// A table of fields, with a column for each run.

/** @import { FieldRow } from "./types.js" */

import { element } from "./panels.js";

const MAX_PATH_BYTES = 850; // as JSON: the server drops a tab whose request is over 1,024

const HINTS = { text: "", number: "Chart this field", parts: "Open" };

/** @type {(row: FieldRow) => FieldRow["kind"]} */
const kindOf = ({ kind, path }) =>
  (new TextEncoder().encode(JSON.stringify(path)).length > MAX_PATH_BYTES ? "text" : kind);

/** Its rows stay while only their values change, so they can be clicked as the run plays. */
export class FieldTable {
  #table;
  #activate;
  #goTo;
  #layout = "";
  /** @type {HTMLTableRowElement[]} */
  #lines = [];

  /**
   * @param {HTMLTableElement} table
   * @param {(row: FieldRow) => void} activate called for a number, or for something with parts
   * @param {(entity: number) => void} [goTo] makes a link of each entity's heading
   */
  constructor(table, activate, goTo) {
    this.#table = table;
    this.#activate = activate;
    this.#goTo = goTo;
  }

  /**
   * @param {FieldRow[]} rows
   * @param {string | undefined} charted the path of the field that is charted
   * @param {boolean} hasHeadings
   */
  fill(rows, charted, hasHeadings = true) {
    const paired = rows.some(({ ghost, differs }) => ghost !== null || differs);
    const layout = JSON.stringify([paired, rows.map((row) =>
      [row.group, row.name, row.kind, row.entity])]);
    if (layout !== this.#layout) {
      this.#layout = layout;
      this.#build(rows, paired ? ["Field", "This run", "Ghost"] : ["Field", "Value"], hasHeadings);
    }
    rows.forEach(({ path, run, ghost, differs }, index) => {
      const line = this.#lines[index];
      line.classList.toggle("differs", differs);
      line.classList.toggle("charted", path === charted);
      line.cells[2]?.classList.toggle("same", !differs);
      (paired ? [run, ghost] : [run]).forEach((text, column) => {
        if (line.cells[column + 1].textContent !== (text ?? "–")) {
          line.cells[column + 1].textContent = text ?? "–";
        }
      });
    });
  }

  /**
   * @param {FieldRow[]} rows
   * @param {string[]} columns
   * @param {boolean} hasHeadings
   */
  #build(rows, columns, hasHeadings) {
    /** @type {Map<string, HTMLElement>} */
    const groups = new Map();
    this.#lines = rows.map((row) => {
      const body = groups.get(row.group) ??
        element("tbody", {}, ...(hasHeadings ? [this.#heading(row, columns.length)] : []));
      groups.set(row.group, body);
      const kind = kindOf(row);
      const cells = columns.map((_, index) => element("td", {}, index === 0 ? row.name : ""));
      const line = element("tr", { className: kind, title: HINTS[kind] }, ...cells);
      if (kind !== "text") {
        line.tabIndex = 0;
        line.onclick = () => this.#activate(row);
        line.onkeydown = ({ key }) => key !== "Enter" || this.#activate(row);
      }
      return body.appendChild(line);
    });
    const head = element("tr", {}, ...columns.map((name) => element("th", {}, name)));
    this.#table.replaceChildren(...(rows.length > 0 ? [element("thead", {}, head)] : []));
    this.#table.append(...groups.values());
  }

  /**
   * @param {FieldRow} row
   * @param {number} colSpan
   */
  #heading({ group, entity }, colSpan) {
    const goTo = this.#goTo;
    const title = goTo && entity !== null
      ? element("button", { onclick: () => goTo(entity) }, group)
      : group || "Top level";
    return element("tr", {}, element("th", { colSpan }, title));
  }
}
