import { call, classPath, download } from "../api/client.js";
import { Poller } from "../api/poller.js";
import { follow } from "../api/streams.js";
import { STATUS_ICONS } from "../panels/objective.js";
import { classTabs } from "../term/class-tabs.js";
import { StudentSearch } from "../term/student-search.js";
import { byName, nameInFull, nameOf, titleOf } from "../term/wording.js";
import { once } from "../ui/buttons.js";
import { ago } from "../ui/format.js";
import { topBar } from "../ui/frame.js";
import { icon } from "../ui/icons.js";
import { classLink } from "../ui/links.js";
import { html, live, nothing, repeat } from "../ui/lit.js";
import { connectionBanner, empty, loading, progressBar, valueOf } from "../ui/parts.js";
import { redraw } from "../ui/screen.js";
import { bulkActions } from "./bulk-actions.js";
import { rosterDialog } from "./roster.js";
import { isStuck, standing } from "./standing.js";
import { StudentDetail } from "./student-detail.js";
import { troubles } from "./troubles.js";

const REFRESH_MILLIS = 5000;

/**
 * The assignment on show, and what its viewer may do.
 * @typedef {{className: string, assignment: string | undefined, manages: boolean, refresh: () => void}} Scope
 */

/** One assignment, live: students by objectives. @implements {Page} */
export class ClassPage {
  /** @type {Api.Class | undefined} */
  #class;
  /** @type {Api.ClassProgress | undefined} */
  #progress;
  /** @type {StudentDetail | undefined} */
  #detail;
  /** @type {Set<string>} */
  #ticked = new Set();
  #search = new StudentSearch();
  /** @type {Scope} */
  #scope;
  #identity;
  #progressPath;
  #poller;

  /** @param {string} name @param {Api.Identity} identity @param {AbortSignal} signal @param {string} [assignment] none in a class of one */
  constructor(name, identity, signal, assignment) {
    this.title = name;
    this.#identity = identity;
    this.#progressPath = classPath(name, ...(assignment ? ["assignments", assignment] : []), "progress");
    this.#poller = new Poller(() => this.#read(), REFRESH_MILLIS, signal);
    const refresh = () => this.#poller.refresh();
    this.#scope = { className: name, assignment, manages: identity.role === "instructor", refresh };
    // The stream only says when to read again, and a read reports whatever refused it.
    follow(`${classPath(name)}/events/stream?type=scenario,command`, undefined, signal, refresh).catch(refresh);
  }

  async #read() {
    this.#class ??= await call("GET", classPath(this.title));
    /** @type {Api.ClassProgress} */
    const progress = await call("GET", this.#progressPath);
    progress.students.sort(byName);
    this.#progress = progress;
    const present = progress.students.map((student) => student.subject);
    this.#ticked = new Set(present.filter((subject) => this.#ticked.has(subject)));
    const detailed = progress.students.find((student) => student.subject === this.#detail?.subject);
    if (detailed) await this.#detail?.read(detailed);
    else this.#detail = undefined;
  }

  view() {
    const { assignment, manages, refresh } = this.#scope;
    const fileName = `${this.title}${assignment ? `-${assignment}` : ""}.csv`;
    return html`${topBar(this.#identity, html`<span class="crumb">${this.title}</span>`)}${connectionBanner(this.#poller)}
      <main class="sheet broad">
        <div class="heading">
          <div>
            <h1>${this.title}</h1>
            <p class="muted">${this.#subtitle()}</p>
          </div>
          ${this.#assignmentChoice()}
          ${manages ? html`<button @click=${() => rosterDialog(classPath(this.title), refresh)}>${icon("plus")}Add students…</button>` : nothing}
          <button @click=${once(() => download(`${this.#progressPath}?format=csv`, fileName))}>
            ${icon("download")}Download CSV
          </button>
        </div>
        ${classTabs(this.title, "Progress")}
        ${this.#progress ? this.#dashboard(this.#progress) : this.#poller.failure ? nothing : loading()}
      </main>`;
  }

  drawn() {
    this.#detail?.drawn();
  }

  #subtitle() {
    const shown = this.#class?.assignments?.find(({ name }) => name === this.#scope.assignment);
    const scenario = shown?.scenario ?? this.#class?.scenario;
    return scenario ? `Scenario ${scenario}` : "\u00a0";
  }

  #assignmentChoice() {
    const assignments = this.#class?.assignments ?? [];
    if (assignments.length < 2 || !this.#scope.assignment) return nothing;
    const go = (/** @type {Event} */ event) => (location.hash = classLink(this.title, "progress", valueOf(event)));
    return html`<select aria-label="Assignment" @change=${go}>
      ${assignments.map((each) => html`<option value=${each.name} ?selected=${each.name === this.#scope.assignment}>${each.name}: ${titleOf(each)}</option>`)}
    </select>`;
  }

  /** @param {Api.ClassProgress} progress */
  #dashboard(progress) {
    const { objectives, students } = progress;
    if (students.length === 0)
      return html`<div class="card">${empty("people", "No students yet", "Add some, and each gets a link.")}</div>`;
    const detailed = students.find((student) => student.subject === this.#detail?.subject);
    const found = this.#search.among(students);
    return html`${summary(students)}
      <div class="dashboard">
        <div class="stack">
          <div class="card">
            <div class="row wraps toolbar">
              ${this.#search.view(found.length, students.length)}${bulkActions(this.#scope, [...this.#ticked])}
            </div>
            <div class="scrolls">
              <table class="list grid">
                <thead>
                  <tr>
                    <th>Student</th>
                    <th>Standing</th>
                    ${objectives.map(({ title, done }) => html`<th class="objective">${title}${progressBar(done, students.length, "good")}<small>${done} of ${students.length}</small></th>`)}
                    <th>Score</th>
                    <th>Hints</th>
                    <th>Last active</th>
                  </tr>
                </thead>
                <tbody>
                  ${repeat(
                    found,
                    (student) => student.subject,
                    (student) => this.#row(student, student === detailed),
                  )}
                </tbody>
              </table>
            </div>
          </div>
          ${troubles(progress, (student) => this.#show(student))}
        </div>
        ${detailed ? this.#detail?.view(detailed, () => this.#show(undefined)) : nothing}
      </div>`;
  }

  /** @param {Api.StudentProgress} student @param {boolean} isShown */
  #row(student, isShown) {
    const { subject } = student;
    const tick = () => {
      if (!this.#ticked.delete(subject)) this.#ticked.add(subject);
      redraw();
    };
    return html`<tr class=${isShown ? "chosen" : ""}>
      <th scope="row">
        <div class="row">
          <input
            type="checkbox"
            aria-label="Select ${nameInFull(student)}"
            .checked=${live(this.#ticked.has(subject))}
            @change=${tick}
          />
          <div>
            <button class="text name" aria-expanded=${isShown} @click=${() => this.#show(student)}>
              ${nameOf(student)}
            </button>
            ${nameOf(student) === subject ? nothing : html`<small class="muted name">${subject}</small>`}
          </div>
        </div>
      </th>
      <td>${standing(student)}</td>
      ${student.objectives.map(
        ({ status, missing }) =>
          html`<td class="objective">
            <span class="mark ${status}" role="img" aria-label=${status} title=${missing ?? status}
              >${icon(STATUS_ICONS[status])}</span
            >
          </td>`,
      )}
      <td class="points">${student.score} / ${student.maxScore}</td>
      <td>${student.hintsTaken}</td>
      <td class="muted">${student.lastActivity ? ago(student.lastActivity) : "–"}</td>
    </tr>`;
  }

  /** @param {Api.StudentProgress | undefined} student */
  #show(student) {
    if (!student) this.#detail?.returnFocus();
    this.#detail = student && new StudentDetail(student.subject, this.#scope);
    this.#poller.refresh();
    redraw();
  }
}

/** @param {Api.StudentProgress[]} students */
function summary(students) {
  const figures = {
    Students: students.length,
    Started: students.filter((student) => student.lastActivity || student.hintsTaken > 0).length,
    Finished: students.filter((student) => student.complete).length,
    Stuck: students.filter(isStuck).length,
    "Mean score": +(students.reduce((sum, student) => sum + student.score, 0) / students.length).toFixed(1),
  };
  return html`<dl class="counters card">
    ${Object.entries(figures).map(
      ([label, value]) =>
        html`<div>
          <dt>${label}</dt>
          <dd>${value}</dd>
        </div>`,
    )}
  </dl>`;
}
