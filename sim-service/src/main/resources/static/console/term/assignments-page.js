import { scenarioLink } from "../scenarios/parts.js";
import { once } from "../ui/buttons.js";
import { confirmFirst, openDialog } from "../ui/dialogs.js";
import { count } from "../ui/format.js";
import { icon } from "../ui/icons.js";
import { classLink } from "../ui/links.js";
import { html, nothing, repeat } from "../ui/lit.js";
import { cut } from "../ui/more.js";
import { badge, empty, iconButton, progressBar } from "../ui/parts.js";
import { assignmentDialog } from "./assignment-dialog.js";
import { ClassSheet } from "./class-sheet.js";
import { extensionDialog } from "./extension-dialog.js";
import { deadlineList, extensionWords, limitsOf, nameOf, points, titleOf } from "./wording.js";

const EXTENSIONS_SHOWN = 3;

/** A class's assignments, with their terms and how far the students are. @implements {Page} */
export class AssignmentsPage {
  #sheet;

  /** @param {string} name @param {Api.Identity} identity @param {AbortSignal} signal */
  constructor(name, identity, signal) {
    this.title = `Assignments of ${name}`;
    this.#sheet = new ClassSheet(name, identity, signal);
  }

  view() {
    const sheet = this.#sheet;
    const add = html`<button class="primary" @click=${once(() => assignmentDialog(sheet))}>
      ${icon("plus")}New assignment…
    </button>`;
    return sheet.view(
      "Assignments",
      () => (sheet.manages ? add : nothing),
      () => this.#list(),
    );
  }

  #list() {
    const { assignments } = this.#sheet;
    if (assignments.length === 0) {
      const advice = "An assignment is a scenario with its deadlines, attempts and weight. It can be an exam.";
      return html`<div class="card">${empty("flag", "No assignments yet", advice)}</div>`;
    }
    return html`<ol class="card assignments">
      ${repeat(
        assignments,
        ({ name }) => name,
        (assignment) => this.#assignment(assignment),
      )}
    </ol>`;
  }

  /** @param {Api.Assignment} assignment */
  #assignment(assignment) {
    const { name: className, students, assignments, manages } = this.#sheet;
    const { name, scenario, maxScore, weight, started, ended, warnings = [] } = assignment;
    const weights = assignments.reduce((sum, each) => sum + each.weight, 0);
    const worth = weight > 0 ? `${points(+((100 * weight) / weights).toFixed(1))}% of the total` : "not in the total";
    const toScenario = html` <a href=${scenarioLink(scenario)}>Open the scenario</a>`;
    return html`<li data-assignment=${name}>
      <div class="stack tight">
        <div class="row wraps">
          <h2 class="name"><a href=${classLink(className, "grades", name)}>${titleOf(assignment)}</a></h2>
          ${this.#badges(assignment)}
        </div>
        <p class="muted">
          ${name} · ${assignment.title ? `${assignment.scenarioTitle} · ` : ""}${count(maxScore, "point")}, ${worth}
          <br />${limitsOf(assignment)}
        </p>
      </div>
      ${deadlineList(assignment)}
      <div class="stack tight">
        <a href=${classLink(className, "progress", name)}>${ended} of ${students.length} handed in</a>
        ${progressBar(ended, students.length, "good")}
        <span class="muted">${started - ended} working · ${students.length - started} not started</span>
      </div>
      ${warnings.map((warning) => html`<p class="caution warn">${icon("alert")}<span>${warning}${manages ? toScenario : nothing}</span></p>`)}
      ${this.#extensions(assignment)}${manages ? this.#actions(assignment) : nothing}
    </li>`;
  }

  /** @param {Api.Assignment} assignment */
  #badges({ opensAt, dueAt, closesAt, mode, released }) {
    const { clock } = this.#sheet;
    const state = () => {
      if (opensAt && !clock.hasPassed(opensAt)) return badge("quiet", `Opens ${clock.distanceTo(opensAt)}`);
      if (clock.hasPassed(closesAt)) return badge("quiet", "Closed");
      return clock.hasPassed(dueAt) ? badge("warn", "Open for late work") : badge("good", "Open");
    };
    const exam = badge("info", released ? "Exam, marks released" : "Exam, marks withheld");
    return [state(), mode === "exam" ? exam : nothing];
  }

  /** @param {Api.Assignment} assignment */
  #extensions(assignment) {
    const sheet = this.#sheet;
    if (assignment.extensions.length === 0) return nothing;
    const { shown, more } = cut(`extensions ${assignment.name}`, assignment.extensions, EXTENSIONS_SHOWN);
    return html`<div class="extensions">
      ${shown.map((extension) => {
        const who = nameOf(sheet.person(extension.subject));
        const change = () => extensionDialog(sheet, assignment, extension.subject);
        return html`<p class="row">
          ${icon("clock")}<span class="name"><strong>${who}</strong>: ${extensionWords(extension)}</span>
          ${sheet.manages ? iconButton("pencil", `Change the extension of ${who}`, change) : nothing}
        </p>`;
      })}
      ${more}
    </div>`;
  }

  /** @param {Api.Assignment} assignment */
  #actions(assignment) {
    const sheet = this.#sheet;
    const { name, mode, released, started } = assignment;
    return html`<div class="row wraps actions" role="group" aria-label=${titleOf(assignment)}>
      <button class="small" @click=${once(() => assignmentDialog(sheet, assignment))}>Change…</button>
      ${sheet.students.length > 0 ? html`<button class="small" @click=${() => extensionDialog(sheet, assignment)}>Extension…</button>` : nothing}
      ${started > 0 ? html`<a class="button small" href=${classLink(sheet.name, "regrade", name)}>Regrade</a>` : nothing}
      ${mode === "exam" ? html`<button class="small" @click=${() => this.#release(assignment)}>${released ? "Withhold marks…" : "Release marks…"}</button>` : nothing}
      <span class="grow"></span>${iconButton("trash", `Delete ${name}`, () => this.#delete(assignment))}
    </div>`;
  }

  /** @param {Api.Assignment} assignment */
  #release(assignment) {
    const { name, released, ended, closesAt, extensions } = assignment;
    const sheet = this.#sheet;
    const waiting = sheet.students.length - ended;
    const isOver =
      sheet.clock.hasPassed(closesAt) && extensions.every((each) => sheet.clock.hasPassed(each.closesAt ?? closesAt));
    const early = `${count(waiting, "student")} may still sit it, and could learn from those who see their marks.`;
    openDialog({
      title: `${released ? "Withhold" : "Release"} the marks of ${titleOf(assignment)}?`,
      confirm: released ? "Withhold" : "Release",
      body: () =>
        released
          ? html`<p>Students no longer see their scores and comments.</p>`
          : html`<p>Each student whose attempt has ended sees their score, their points and your comment.</p>
              ${waiting > 0 && !isOver ? html`<p class="caution warn">${icon("alert")}<span>${early}</span></p>` : nothing}`,
      submit: () => sheet.change("PATCH", [], { assignments: [{ name, released: !released }] }),
    });
  }

  /** @param {Api.Assignment} assignment */
  #delete(assignment) {
    const work =
      assignment.started > 0 ? `The labs and results of ${count(assignment.started, "student")}, and any` : "Any";
    confirmFirst(
      `Delete ${titleOf(assignment)}?`,
      `${work} manual marks, go with it. This cannot be undone.`,
      "Delete",
      () => this.#sheet.change("DELETE", ["assignments", assignment.name]),
    );
  }
}
