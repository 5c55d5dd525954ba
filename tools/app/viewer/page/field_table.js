// A table of fields, with a column for each run.

/** @import { FieldRow } from "./types.js" */

import { element } from "./panels.js";

const MAX_PATH_BYTES = 850; // as JSON: the server drops a tab whose request is over 1,024

const HINTS = { text: "", number: "Chart this field", parts: "Open" };

/** @type {(row: FieldRow) => boolean} whether the server can be asked about it */
const canAskAbout = ({ path }) =>
  path !== "" && new TextEncoder().encode(JSON.stringify(path)).length <= MAX_PATH_BYTES;

/**
 * @typedef {object} RowActions
 * @property {(row: FieldRow) => void} activate for a number, or for something with parts
 * @property {(entity: number) => void} goTo
 * @property {(path: string, direction: 1 | -1) => void} goToChange
 */

/** @type {(action: (event: MouseEvent) => void) => (event: MouseEvent) => void} */
const insteadOfTheRow = (action) => (event) => {
  event.stopPropagation();
  action(event);
};

/** Its rows stay while only their values change, so they can be clicked as the run plays. */
export class FieldTable {
  #table;
  #actions;
  #linksHeadings;
  #layout = "";
  /** @type {HTMLTableRowElement[]} */
  #lines = [];

  /**
   * @param {HTMLTableElement} table
   * @param {RowActions} actions
   * @param {boolean} linksHeadings whether each entity's heading is a link to it
   */
  constructor(table, actions, linksHeadings = false) {
    this.#table = table;
    this.#actions = actions;
    this.#linksHeadings = linksHeadings;
  }

  /**
   * @param {FieldRow[]} rows
   * @param {string | undefined} charted the path of the field that is charted
   * @param {boolean} hasHeadings
   */
  fill(rows, charted, hasHeadings = true) {
    const paired = rows.some(({ ghost, differs }) => ghost !== null || differs);
    const layout = JSON.stringify([paired, rows.map((row) =>
      [row.group, row.name, row.kind, row.entity, row.link])]);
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
        const holder = line.cells[column + 1].firstElementChild ?? line.cells[column + 1];
        if (holder.textContent !== (text ?? "–")) {
          holder.textContent = text ?? "–";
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
      return body.appendChild(this.#line(row, columns.length));
    });
    const head = element("tr", {}, ...columns.map((name) => element("th", {}, name)));
    this.#table.replaceChildren(...(rows.length > 0 ? [element("thead", {}, head)] : []));
    this.#table.append(...groups.values());
  }

  /**
   * @param {FieldRow} row
   * @param {number} columns
   */
  #line(row, columns) {
    const { activate, goTo, goToChange } = this.#actions;
    const { name, path, link } = row;
    const kind = canAskAbout(row) ? row.kind : "text";
    const cells = Array.from({ length: columns }, () => element("td", {}));
    cells[0].append(name);
    if (canAskAbout(row)) {
      cells[0].prepend(element("button", {
        className: "last-change",
        title: "Go to its last change; with Shift, its next",
        ariaLabel: `Go to the last change of ${name}`,
        onclick: insteadOfTheRow(({ shiftKey }) => goToChange(path, shiftKey ? 1 : -1)),
      }));
    }
    if (link !== null) {
      const onclick = insteadOfTheRow(() => goTo(link));
      cells[1].append(element("button", { className: "link", title: "Go to it", onclick }));
    }
    const line = element("tr", { className: kind, title: HINTS[kind] }, ...cells);
    if (kind !== "text") {
      line.tabIndex = 0;
      line.onclick = () => activate(row);
      line.onkeydown = ({ key, target }) => key !== "Enter" || target !== line || activate(row);
    }
    return line;
  }

  /**
   * @param {FieldRow} row
   * @param {number} colSpan
   */
  #heading({ group, entity }, colSpan) {
    const title = this.#linksHeadings && entity !== null
      ? element("button", { className: "link", onclick: () => this.#actions.goTo(entity) }, group)
      : group || "Top level";
    return element("tr", {}, element("th", { colSpan }, title));
  }
}
