import { newLinkDialog, removeStudentDialog, rosterDialog } from "../classes/roster.js";
import { field, numberField, openDialog } from "../ui/dialogs.js";
import { count } from "../ui/format.js";
import { icon } from "../ui/icons.js";
import { html, nothing, repeat } from "../ui/lit.js";
import { cut } from "../ui/more.js";
import { empty, iconButton } from "../ui/parts.js";
import { Assistants } from "./assistants.js";
import { ClassSheet } from "./class-sheet.js";
import { StudentSearch } from "./student-search.js";
import { byName, nameOf } from "./wording.js";

const STUDENTS_SHOWN = 100;

/** A class's students and its assistants. @implements {Page} */
export class PeoplePage {
  #search = new StudentSearch();
  #sheet;
  #assistants;

  /** @param {string} name @param {Api.Identity} identity @param {AbortSignal} signal */
  constructor(name, identity, signal) {
    this.title = `People of ${name}`;
    const assistants = identity.role === "instructor" ? new Assistants(name) : undefined;
    this.#assistants = assistants;
    this.#sheet = new ClassSheet(name, identity, signal, async () => assistants?.read());
  }

  view() {
    const sheet = this.#sheet;
    const add = html`<button class="primary" @click=${() => rosterDialog(sheet.path, () => sheet.refresh())}>
      ${icon("plus")}Add or update students…
    </button>`;
    return sheet.view(
      "People",
      () => (sheet.manages ? add : nothing),
      () =>
        html`<div class="people">
          <section class="card" aria-label="Students">${this.#students()}</section>
          ${this.#assistants?.view()}
        </div>`,
    );
  }

  #students() {
    const { students, manages } = this.#sheet;
    if (students.length === 0) return empty("people", "No students yet", "Add a roster, and each gets a link.");
    const found = this.#search.among(students).sort(byName);
    const { shown, more } = cut("people", found, STUDENTS_SHOWN, (rest) => count(rest.length, "more student"));
    return html`<div class="row toolbar">${this.#search.view(found.length, students.length)}</div>
      <table class="list">
        <thead>
          <tr>
            <th>Name</th>
            <th>Signs in as</th>
            <th>Number</th>
            <th>Extra time</th>
            ${manages ? html`<th><span class="unseen">Actions</span></th>` : nothing}
          </tr>
        </thead>
        <tbody>
          ${repeat(
            shown,
            ({ subject }) => subject,
            (student) => this.#student(student),
          )}
        </tbody>
      </table>
      ${more === nothing ? nothing : html`<div class="list-end">${more}</div>`}`;
  }

  /** @param {Api.Student} student */
  #student(student) {
    const sheet = this.#sheet;
    const who = nameOf(student);
    const actions = html`<td>
      <div class="row end">
        ${iconButton("pencil", `Change ${who}`, () => this.#change(student))}
        <button
          class="small"
          aria-label="New link for ${who}"
          @click=${() => newLinkDialog(sheet.path, student.subject)}
        >
          New link…
        </button>
        ${iconButton("trash", `Remove ${who}`, () => removeStudentDialog(sheet.path, student, () => sheet.refresh()))}
      </div>
    </td>`;
    return html`<tr>
      <th scope="row" class="name">${who}</th>
      <td class="name">${student.subject}</td>
      <td class="name">${student.studentNumber || "–"}</td>
      <td>${student.extraTimePercent ? `${student.extraTimePercent}%` : "–"}</td>
      ${sheet.manages ? actions : nothing}
    </tr>`;
  }

  /** @param {Api.Student} student */
  #change(student) {
    openDialog({
      title: `Change ${nameOf(student)}`,
      confirm: "Save",
      body: () =>
        html`${field("Name", "name", { value: student.name })}
        ${field("Student number", "studentNumber", { value: student.studentNumber })}
        ${numberField("Extra time in %", "extraTimePercent", student.extraTimePercent || undefined, { max: 1000, whole: true, placeholder: 0, help: "It lengthens every time limit of theirs. To move a closing time, give an extension." })}`,
      submit: (fields) =>
        this.#sheet.change("PATCH", ["students", student.subject], {
          ...fields,
          extraTimePercent: Number(fields.extraTimePercent),
        }),
    });
  }
}
