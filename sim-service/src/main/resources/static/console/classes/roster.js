import { call, save } from "../api/client.js";
import { field, openDialog } from "../ui/dialogs.js";
import { freshName } from "../ui/format.js";
import { icon } from "../ui/icons.js";
import { classLink, studentLink } from "../ui/links.js";
import { html } from "../ui/lit.js";

function rosterField() {
  return html`<label class="field">
    <span>Students</span>
    <textarea name="roster" rows="7" required spellcheck="false"></textarea>
    <small>One a line, or a spreadsheet's CSV.</small>
  </label>`;
}

/** @param {Api.Scenario[]} scenarios */
export function newClassDialog(scenarios) {
  const offered = freshName("class");
  openDialog({
    title: "New class",
    confirm: "Create class",
    body: () =>
      html`${field("Name", "name", { value: offered, required: true })}
        <label class="field">
          <span>Scenario</span>
          <select name="scenario">
            ${scenarios.map(({ name, title }) => html`<option value=${name}>${title}</option>`)}
          </select>
        </label>
        ${rosterField()}`,
    submit: async (fields) => {
      /** @type {Api.Class} */
      const { name, students = [] } = await call("POST", "/classes", fields);
      showLinks(students).addEventListener("close", () => (location.hash = classLink(name)));
    },
  });
}

/** @param {string} classPath */
export function addStudentsDialog(classPath) {
  openDialog({
    title: "Add students",
    confirm: "Add",
    body: rosterField,
    submit: async (fields) => {
      /** @type {{students: Api.Student[]}} */
      const { students } = await call("POST", `${classPath}/students`, fields);
      showLinks(students.filter((student) => student.token));
    },
  });
}

/** @param {Api.Student[]} students with their tokens */
export function showLinks(students) {
  const selectAll = (/** @type {Event} */ event) => /** @type {HTMLInputElement} */ (event.target).select();
  const rows = [["student", "link"], ...students.map((student) => [student.subject, studentLink(student)])];
  const csv = rows.map((row) => `${row.map(cell).join(",")}\r\n`).join("");
  return openDialog({
    title: "Students' links",
    style: "wide",
    body: () =>
      html`<div class="row">
          <p class="grow">Each link signs its student in and opens their lab. They are shown only now.</p>
          <button type="button" @click=${() => save(new Blob(["\ufeff", csv], { type: "text/csv" }), "links.csv")}>
            ${icon("download")}Download CSV
          </button>
        </div>
        ${students.map((student) => html`<label class="link"><span class="name">${student.subject}</span><input readonly value=${studentLink(student)} @focus=${selectAll} /></label>`)}`,
  });
}

/** A spreadsheet would run a cell that starts like a formula. @param {string} text */
function cell(text) {
  return `"${text.replace(/^[=+\-@]/, "'$&").replaceAll('"', '""')}"`;
}
