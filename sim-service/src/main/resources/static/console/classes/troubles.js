import { nameOf } from "../term/wording.js";
import { count } from "../ui/format.js";
import { html, nothing } from "../ui/lit.js";
import { badge } from "../ui/parts.js";
import { isStuck, obstacle, standing } from "./standing.js";

/** Who needs help, and what the class trips over. @param {Api.ClassProgress} progress @param {(student: Api.StudentProgress) => void} show */
export function troubles({ objectives, students }, show) {
  const stuck = students
    .filter(isStuck)
    .sort((one, other) => (other.secondsOnObjective ?? 0) - (one.secondsOnObjective ?? 0));
  const errors = objectives.flatMap(({ title, commonErrors }) => commonErrors.map((error) => ({ title, ...error })));
  return html`<div class="troubles">
    <section class="card stack">
      <h2>Who is stuck</h2>
      ${stuck.length === 0 ? html`<p class="muted">Nobody who is at work has been on one objective for five minutes.</p>` : nothing}
      <ul class="events">
        ${stuck.map(
          (student) =>
            html`<li>
              <div class="row">
                <button class="text name" @click=${() => show(student)}>${nameOf(student)}</button>
                <span class="muted name grow"
                  >${objectives.find(({ id }) => id === student.currentObjective)?.title}</span
                >
                ${standing(student)}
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
