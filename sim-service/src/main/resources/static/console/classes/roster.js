import { call, classPath, retryable } from "../api/client.js";
import { nameInFull } from "../term/wording.js";
import { confirmFirst, openDialog } from "../ui/dialogs.js";
import { count } from "../ui/format.js";
import { html } from "../ui/lit.js";
import { notify } from "../ui/notices.js";
import { showLinks } from "./links.js";
import { RosterField } from "./roster-field.js";

/** Adds those who are new, and brings the others' names up to date. @param {string} path @param {() => void} done */
export function rosterDialog(path, done) {
  const post = retryable();
  const roster = new RosterField({
    compare: (text) => call("POST", `${path}/roster`, { roster: text, dryRun: true }),
    remove: (student) =>
      removeStudentDialog(path, student, () => {
        roster.refresh();
        done();
      }),
  });
  openDialog({
    title: "Add or update students",
    confirm: "Apply",
    style: "wide",
    body: (draw) => roster.view(draw),
    submit: async () => {
      /** @type {Api.RosterChanges} */
      const { added, changed } = await post(`${path}/roster`, await roster.request());
      done();
      if (added.length > 0) showLinks(added);
      else notify(`Nobody is new. ${count(changed.length, "student")} changed.`, "good");
    },
  });
}

/** @param {string} path @param {Api.Person} student @param {() => void} done */
export function removeStudentDialog(path, student, done) {
  const post = retryable();
  confirmFirst(
    `Remove ${nameInFull(student)}?`,
    "Their labs, marks and links go with them. This cannot be undone.",
    "Remove",
    async () => {
      await post(`${path}/roster/removals`, { students: [student.subject] });
      done();
    },
  );
}

/** @param {string} path @param {string} subject */
export function newLinkDialog(path, subject) {
  const post = retryable();
  confirmFirst(
    `A new link for ${subject}?`,
    "Every earlier link of theirs stops working. Their work stays as it is.",
    "Replace the link",
    async () => showLinks([await post(`${path}/students/${encodeURIComponent(subject)}/token`)]),
  );
}

/** For links that were lost before they were handed out. @param {string} className @param {string[]} subjects none for everyone @param {string} whom */
export function moreLinksDialog(className, subjects, whom) {
  const post = retryable();
  openDialog({
    title: `More links for ${whom}`,
    confirm: "Make links",
    body: () => html`<p>Each student gets one more link. Those that they have go on working.</p>`,
    submit: async () => {
      /** @type {{students: Api.Student[]}} */
      const { students } = await post(classPath(className, "roster", "links"), { students: subjects });
      showLinks(students, className);
    },
  });
}
