import { call, download } from "../api/client.js";
import { Poller } from "../api/poller.js";
import { follow } from "../api/streams.js";
import { STATUS_ICONS } from "../panels/objective.js";
import { classTabs } from "../term/class-tabs.js";
import { once } from "../ui/buttons.js";
import { ago, count } from "../ui/format.js";
import { topBar } from "../ui/frame.js";
import { icon } from "../ui/icons.js";
import { html, nothing, repeat } from "../ui/lit.js";
import { badge, connectionBanner, empty, loading, progressBar } from "../ui/parts.js";
import { redraw } from "../ui/screen.js";
import { bulkActions } from "./bulk-actions.js";
import { rosterDialog } from "./roster.js";
import { isStuck, obstacle, standing, STUCK_SECONDS } from "./standing.js";
import { StudentDetail } from "./student-detail.js";

const REFRESH_MILLIS = 5000;

/** The instructor's dashboard: students by objectives, live. @implements {Page} */
export class ClassPage {
  /** @type {Api.Class | undefined} */
  #class;
  /** @type {Api.ClassProgress | undefined} */
  #progress;
  /** @type {StudentDetail | undefined} */
  #detail;
  /** @type {Set<string>} */
  #ticked = new Set();
  #identity;
  #path;
  #progressPath;
  #poller;

  /** @param {string} name @param {Api.Identity} identity @param {AbortSignal} signal @param {string} [assignment] none in a class of one */
  constructor(name, identity, signal, assignment) {
    this.title = name;
    this.#identity = identity;
    this.#path = `/classes/${encodeURIComponent(name)}`;
    this.#progressPath = `${this.#path}${assignment ? `/assignments/${assignment}` : ""}/progress`;
    this.#poller = new Poller(() => this.#read(), REFRESH_MILLIS, signal);
    const refresh = () => this.#poller.refresh();
    // The stream only says when to read again, and a read reports whatever refused it.
    follow(`${this.#path}/events/stream?type=scenario,command`, undefined, signal, refresh).catch(refresh);
  }

  async #read() {
    this.#class ??= await call("GET", this.#path);
    this.#progress = await call("GET", this.#progressPath);
    const detailed = this.#progress?.students.find((student) => student.subject === this.#detail?.subject);
    if (!detailed) this.#detail = undefined;
    await this.#detail?.read(detailed?.endedAt !== undefined);
  }

  view() {
    return html`${topBar(this.#identity, html`<span class="crumb">${this.title}</span>`)}${connectionBanner(this.#poller)}
      <main class="sheet broad">
        <div class="heading">
          <div>
            <h1>${this.title}</h1>
            <p class="muted">${this.#class ? `Scenario ${this.#class.scenario}` : ""}</p>
          </div>
          <button @click=${() => rosterDialog(this.#path, () => this.#poller.refresh())}>
            ${icon("plus")}Add students…
          </button>
          <button @click=${once(() => download(`${this.#progressPath}?format=csv`, `${this.title}.csv`))}>
            ${icon("download")}Download CSV
          </button>
        </div>
        ${classTabs(this.title, "Progress")}
        ${this.#progress ? this.#dashboard(this.#progress) : this.#poller.failure ? nothing : loading()}
      </main>`;
  }

  /** @param {Api.ClassProgress} progress */
  #dashboard({ objectives, students }) {
    if (students.length === 0)
      return html`<div class="card">
        ${empty("people", "No students yet", "Add some, and each gets a lab and a link.")}
      </div>`;
    const detailed = students.find((student) => student.subject === this.#detail?.subject);
    return html`${summary(students)}
      <div class="dashboard">
        <div class="stack">
          <div class="card">
            ${bulkActions(this.#path, [...this.#ticked])}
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
                    students,
                    (student) => student.subject,
                    (student) => this.#row(student, student === detailed),
                  )}
                </tbody>
              </table>
            </div>
          </div>
          ${this.#troubles(objectives, students)}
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
          <input type="checkbox" aria-label="Select ${subject}" .checked=${this.#ticked.has(subject)} @change=${tick} />
          <button class="text name" aria-expanded=${isShown} @click=${() => this.#show(student)}>${subject}</button>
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
    this.#detail = student && new StudentDetail(student, this.#path);
    this.#poller.refresh();
    redraw();
  }

  /** @param {Api.ClassObjective[]} objectives @param {Api.StudentProgress[]} students */
  #troubles(objectives, students) {
    const stuck = students
      .filter(isStuck)
      .sort((one, other) => (other.secondsOnObjective ?? 0) - (one.secondsOnObjective ?? 0));
    const errors = objectives.flatMap(({ title, commonErrors }) => commonErrors.map((error) => ({ title, ...error })));
    return html`<div class="troubles">
      <section class="card stack">
        <h2>Who is stuck</h2>
        ${stuck.length === 0 ? html`<p class="muted">Nobody has spent ${STUCK_SECONDS / 60} minutes on one objective.</p>` : nothing}
        <ul class="events">
          ${stuck.map(
            (student) =>
              html`<li>
                <div class="row">
                  <button class="text name" @click=${() => this.#show(student)}>${student.subject}</button>
                  <span class="muted name grow"
                    >${objectives.find(({ id }) => id === student.currentObjective)?.title}</span
                  >${standing(student)}
                </div>
                <p>${obstacle(student)}</p>
                ${
                  student.lastFailedCommand
                    ? html`<pre>${student.lastFailedCommand.command}</pre>
                        <pre class="failed">${student.lastFailedCommand.error}</pre>`
                    : nothing
                }
              </li>`,
          )}
        </ul>
      </section>
      <section class="card stack">
        <h2>Common errors</h2>
        ${errors.length === 0 ? html`<p class="muted">No command has failed.</p>` : nothing}
        <ul class="events">
          ${errors.map(
            (error) =>
              html`<li>
                <div class="row">
                  <span class="muted name grow">${error.title}</span>${badge("quiet", count(error.count, "time"))}
                </div>
                <pre>${error.message}</pre>
              </li>`,
          )}
        </ul>
      </section>
    </div>`;
  }
}

/** @param {Api.StudentProgress[]} students */
function summary(students) {
  const figures = {
    Students: students.length,
    Started: students.filter((student) => student.lastActivity).length,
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
