import { byName, nameOf } from "../term/wording.js";
import { guard, html, nothing, repeat } from "../ui/lit.js";
import { redraw } from "../ui/screen.js";

const ROWS_IN_A_PAGE = 10;
/** Thousands of cells take a second to lay out, so rows are added as they come near the window. */
const ROWS_AT_A_TIME = 50;
const NEAR_PIXELS = 800;
const COLLATOR = new Intl.Collator(undefined, { numeric: true });

const BY_NAME = { id: "student", isDescending: false };

/** @typedef {import("./columns.js").Column} Column */

/** Students by columns, as a spreadsheet has them: one stop for Tab, and the arrows move within it. */
export class GradeTable {
  #order = BY_NAME;
  #drawnRows = ROWS_AT_A_TIME;
  #allRows = 0;
  #open;

  /** @param {(subject: string, assignment: string) => unknown} open */
  constructor(open) {
    this.#open = open;
  }

  /** Those with no value come last either way. @param {Api.GradeRow[]} rows @param {Column[]} columns */
  sorted(rows, columns) {
    if (!columns.some((each) => each.id === this.#order.id) && this.#order.id !== "student") this.#order = BY_NAME;
    const { id, isDescending } = this.#order;
    const sign = isDescending ? -1 : 1;
    const column = columns.find((each) => each.id === id);
    if (!column) return rows.toSorted((one, other) => sign * byName(one, other));
    return rows.toSorted((one, other) => {
      const [first, second] = [column.value(one), column.value(other)];
      if (first === second) return byName(one, other);
      if (first === undefined || second === undefined) return first === undefined ? 1 : -1;
      return sign * (typeof first === "number" ? first - Number(second) : COLLATOR.compare(first, String(second)));
    });
  }

  /** @param {Api.GradeRow[]} found @param {Column[]} columns */
  view(found, columns) {
    this.#allRows = found.length;
    this.#drawnRows = Math.max(ROWS_AT_A_TIME, Math.min(this.#drawnRows, found.length));
    const shown = found.slice(0, this.#drawnRows);
    return html`<div class="ledger" @scroll=${() => this.#drawMore()}>
      <table
        class="list"
        role="grid"
        aria-label="Grades"
        aria-readonly="true"
        aria-rowcount=${found.length + 2}
        @keydown=${move}
        @focusin=${rove}
        @click=${(/** @type {Event} */ event) => this.#clicked(event)}
      >
        <thead>
          <tr>
            ${this.#heading({ id: "student", title: "Student" })}${columns.map((column) => this.#heading(column))}
          </tr>
        </thead>
        <tbody>
          ${repeat(
            shown,
            ({ subject }) => subject,
            (row) => guard([row, columns], () => rowOf(row, columns)),
          )}
        </tbody>
        <tfoot>
          <tr>
            <th scope="row" tabindex="-1">Mean</th>
            ${columns.map((column) => html`<td tabindex="-1" class="number">${meanOf(found, column)}</td>`)}
          </tr>
        </tfoot>
      </table>
    </div>`;
  }

  /** The stop for Tab may have gone with its row. */
  drawn() {
    const table = document.querySelector(".ledger table");
    if (!table?.querySelector("[tabindex='0']")) table?.querySelector("button")?.setAttribute("tabindex", "0");
    this.#drawMore();
  }

  #drawMore() {
    const box = document.querySelector(".ledger");
    if (!box || this.#drawnRows >= this.#allRows) return;
    if (box.scrollHeight - box.scrollTop - box.clientHeight > NEAR_PIXELS) return;
    this.#drawnRows += ROWS_AT_A_TIME;
    redraw();
  }

  /** @param {string} subject @param {string} assignment */
  focus(subject, assignment) {
    const cell = `.ledger [data-subject="${CSS.escape(subject)}"] [data-opens="${CSS.escape(assignment)}"]`;
    /** @type {HTMLElement | null} */ (document.querySelector(cell))?.focus();
  }

  /** @param {Omit<Column, "value" | "cell">} column */
  #heading({ id, title, fullTitle, note, mean }) {
    const isChosen = this.#order.id === id;
    const sort = () => {
      this.#order = { id, isDescending: isChosen && !this.#order.isDescending };
      this.#drawnRows = ROWS_AT_A_TIME;
      document.querySelector(".ledger")?.scrollTo({ top: 0 });
      redraw();
    };
    const direction = this.#order.isDescending ? "descending" : "ascending";
    return html`<th scope="col" class=${mean ? "number" : ""} aria-sort=${isChosen ? direction : nothing}>
      <button class="text" tabindex="-1" data-repeats title=${fullTitle ?? nothing} @click=${sort}>${title}</button
      ><small>${note}</small>
    </th>`;
  }

  /** @param {Event} event */
  #clicked(event) {
    const button = /** @type {HTMLElement} */ (event.target).closest("button");
    const [subject, assignment] = [button?.closest("tr")?.dataset.subject, button?.dataset.opens];
    if (subject && assignment) this.#open(subject, assignment);
  }
}

/** @param {Api.GradeRow} row @param {Column[]} columns */
function rowOf(row, columns) {
  return html`<tr data-subject=${row.subject}>
    <th scope="row" tabindex="-1">${nameOf(row)}${row.name ? html`<small>${row.subject}</small>` : nothing}</th>
    ${columns.map(({ opens, cell, mean }) =>
      opens
        ? html`<td class="opens">
            <button tabindex="-1" data-opens=${opens} aria-haspopup="dialog">${cell(row)}</button>
          </td>`
        : html`<td tabindex="-1" class=${mean ? "number" : ""}>${cell(row)}</td>`,
    )}
  </tr>`;
}

/** @param {Api.GradeRow[]} rows @param {Column} column */
function meanOf(rows, { value, mean }) {
  const numbers = mean ? rows.map(value).filter((each) => typeof each === "number") : [];
  return numbers.length > 0 ? mean?.(numbers.reduce((sum, each) => sum + each) / numbers.length) : "";
}

/** @param {FocusEvent} event */
function rove(event) {
  /** @type {HTMLElement} */ (event.currentTarget).querySelector("[tabindex='0']")?.setAttribute("tabindex", "-1");
  /** @type {HTMLElement} */ (event.target).tabIndex = 0;
}

/** @param {KeyboardEvent} event */
function move(event) {
  const { rows } = /** @type {HTMLTableElement} */ (event.currentTarget);
  const cell = /** @type {HTMLTableCellElement} */ (/** @type {HTMLElement} */ (event.target).closest("td, th"));
  const [row, column] = [cell.closest("tr")?.rowIndex ?? 0, cell.cellIndex];
  const [toRow, toColumn] =
    {
      ArrowUp: [row - 1, column],
      ArrowDown: [row + 1, column],
      ArrowLeft: [row, column - 1],
      ArrowRight: [row, column + 1],
      PageUp: [row - ROWS_IN_A_PAGE, column],
      PageDown: [row + ROWS_IN_A_PAGE, column],
      Home: [event.ctrlKey ? 0 : row, 0],
      End: [event.ctrlKey ? Infinity : row, Infinity],
    }[event.key] ?? [];
  if (toRow === undefined || toColumn === undefined || event.altKey || event.metaKey) return;
  event.preventDefault();
  const within = (/** @type {number} */ index, /** @type {number} */ length) =>
    Math.max(0, Math.min(index, length - 1));
  const cells = rows[within(toRow, rows.length)]?.cells;
  const next = cells?.[within(toColumn, cells.length)];
  (next?.querySelector("button") ?? next)?.focus({ preventScroll: true });
  next?.scrollIntoView({ block: "nearest", inline: "nearest" });
}
