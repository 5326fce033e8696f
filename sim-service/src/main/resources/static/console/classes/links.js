import { save } from "../api/client.js";
import { openDialog } from "../ui/dialogs.js";
import { icon } from "../ui/icons.js";
import { studentLink } from "../ui/links.js";
import { html, nothing } from "../ui/lit.js";

/** @param {Api.Student[]} students with their tokens @param {string} [className] */
export function showLinks(students, className) {
  const selectAll = (/** @type {Event} */ event) => /** @type {HTMLInputElement} */ (event.target).select();
  const rows = [
    ["student", "link", "name", "student number"],
    ...students.map((each) => [each.subject, studentLink(each), each.name ?? "", each.studentNumber ?? ""]),
  ];
  const csv = new Blob(["\ufeff", ...rows.map((row) => `${row.map(cell).join(",")}\r\n`)], { type: "text/csv" });
  return openDialog({
    title: "Students' links",
    style: "wide",
    body: () =>
      html`<div class="row">
          <p class="grow">
            Each link signs its student in. These are shown only now; <b>Links…</b> on the class's Progress page makes
            more.
          </p>
          <button type="button" @click=${() => save(csv, className ? `${className}-links.csv` : "links.csv")}>
            ${icon("download")}Download CSV
          </button>
        </div>
        ${students.map(
          (student) =>
            html`<label class="link">
              <span class="name"
                >${student.subject}${student.name ? html`<small class="muted">${student.name}</small>` : nothing}</span
              >
              <input readonly value=${studentLink(student)} @focus=${selectAll} />
            </label>`,
        )}`,
  });
}

/** A spreadsheet would run a cell that starts like a formula. @param {string} text */
function cell(text) {
  return `"${text.replace(/^\s*[=+\-@]/, "'$&").replaceAll('"', '""')}"`;
}
