import { isManual } from "../term/grades.js";
import { byName, nameOf, points } from "../term/wording.js";
import { count } from "../ui/format.js";
import { classLink } from "../ui/links.js";
import { html, nothing } from "../ui/lit.js";
import { cut } from "../ui/more.js";
import { badge } from "../ui/parts.js";
import { redraw } from "../ui/screen.js";
import { readGradebook } from "./gradebook.js";

const ROWS_SHOWN = 50;
const METHODS = { replay: "Replayed", state: "State as handed in", none: "Not regraded" };

/** @param {Api.Regraded} item */
export function changes({ before, after, objectives, constraints }) {
  return (
    before.score !== after.score ||
    before.maxScore !== after.maxScore ||
    before.daysLate !== after.daysLate ||
    objectives.length + constraints.length > 0
  );
}

/** Whose marks a regrade changes, and by which method each was judged. */
export class RegradeReport {
  /** @type {Api.Outline[]} */
  #objectives = [];
  /** @type {Map<string, Api.Grade | undefined>} */
  #grades = new Map();
  #showsAll = false;
  #sheet;
  #assignment;

  /** @param {import("../term/class-sheet.js").ClassSheet} sheet @param {string} assignment */
  constructor(sheet, assignment) {
    this.#sheet = sheet;
    this.#assignment = assignment;
  }

  /** The gradebook has the objectives' titles, and knows who has been marked by hand. */
  async read() {
    const { assignments, rows } = await readGradebook(this.#sheet.path);
    this.#objectives = assignments.find(({ name }) => name === this.#assignment)?.objectives ?? [];
    this.#grades = new Map(rows.map((row) => [row.subject, row.assignments[this.#assignment]]));
  }

  /** @param {Api.Regrade} regrade */
  view({ items, grades }) {
    if (items.length === 0) return nothing;
    const people = new Map(this.#sheet.students.map((student) => [student.subject, student]));
    const personOf = (/** @type {Api.Regraded} */ { subject }) => people.get(subject) ?? { subject };
    const listed = items
      .filter((item) => this.#showsAll || changes(item) || item.method === "none")
      .sort((one, other) => byName(personOf(one), personOf(other)) || one.attempt - other.attempt);
    const { shown, more } = cut("regraded", listed, ROWS_SHOWN, (rest) => count(rest.length, "more attempt"));
    const toggle = () => {
      this.#showsAll = !this.#showsAll;
      redraw();
    };
    const marks = new Map(grades.map((grade) => [grade.subject, grade]));
    const methods = [...Map.groupBy(items, ({ method }) => method)];
    return html`<div class="row">
        <span class="muted grow"
          >${methods.map(([method, some]) => `${METHODS[method]}: ${some.length}`).join(" · ")}</span
        >
        <label class="row"
          ><input type="checkbox" .checked=${this.#showsAll} @change=${toggle} />Show the unchanged too</label
        >
      </div>
      ${
        listed.length > 0
          ? html`<table class="list flush regraded">
              <thead>
                <tr>
                  <th>Student</th>
                  <th>Their mark</th>
                  <th>Attempt</th>
                  <th>Its score</th>
                  <th>What changes</th>
                  <th>Method</th>
                </tr>
              </thead>
              <tbody>
                ${shown.map((item) => this.#row(item, personOf(item), marks.get(item.subject)))}
              </tbody>
            </table>`
          : nothing
      }${more}`;
  }

  /** @param {Api.Regraded} item @param {Api.Person} person @param {{before: number, after: number} | undefined} mark */
  #row({ subject, attempt, underWay, method, reason, before, after, objectives, constraints }, person, mark) {
    const grade = this.#grades.get(subject);
    const titleOf = (/** @type {string} */ id) => this.#objectives.find((each) => each.id === id)?.title ?? id;
    return html`<tr>
      <th scope="row" class="name">${nameOf(person)}</th>
      <td>
        ${mark ? markChange(mark) : "Stays"}${grade && isManual(grade) ? html`<small>Marked by hand</small>` : nothing}
      </td>
      <td>
        <a href=${classLink(this.#sheet.name, "replay", this.#assignment, subject, attempt)}
          >Replay attempt ${attempt}</a
        >
        ${underWay ? html`<small>Under way</small>` : nothing}
      </td>
      <td>${before.score} / ${before.maxScore} → ${after.score} / ${after.maxScore}</td>
      <td class="name">
        ${objectives.map((each) => html`<p>${titleOf(each.id)}: ${each.before} → ${each.after}</p>`)}
        ${constraints.map((each) => html`<p>The cost of ${each.id}: ${each.before} → ${each.after}</p>`)}
        ${before.daysLate === after.daysLate ? nothing : html`<p>Days late: ${before.daysLate ?? 0} → ${after.daysLate ?? 0}</p>`}
      </td>
      <td class="name">
        ${method === "none" ? badge("warn", METHODS.none) : METHODS[method]}${reason ? html`<small>Not replayed, since ${reason}</small>` : nothing}
      </td>
    </tr>`;
  }
}

/** @param {{before: number, after: number}} mark */
function markChange({ before, after }) {
  const gain =
    after > before ? badge("good", `+${points(after - before)}`) : badge("bad", `−${points(before - after)}`);
  return html`<strong>${points(before)} → ${points(after)}</strong> ${gain}`;
}
