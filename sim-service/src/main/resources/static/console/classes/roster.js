import { call, retryable } from "../api/client.js";
import { confirmFirst, openDialog } from "../ui/dialogs.js";
import { count } from "../ui/format.js";
import { notify } from "../ui/notices.js";
import { showLinks } from "./links.js";
import { RosterField } from "./roster-field.js";

/** Adds those who are new, and brings the others' names up to date. @param {string} classPath @param {() => void} done */
export function rosterDialog(classPath, done) {
  const post = retryable();
  const roster = new RosterField({
    compare: (text) => call("POST", `${classPath}/roster`, { roster: text, dryRun: true }),
    remove: (student) =>
      removeStudentDialog(classPath, student, () => {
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
      const { added, changed } = await post(`${classPath}/roster`, await roster.request());
      done();
      if (added.length > 0) showLinks(added);
      else notify(`Nobody is new. ${count(changed.length, "student")} changed.`, "good");
    },
  });
}

/** @param {string} classPath @param {Api.RosterEntry} student @param {() => void} done */
export function removeStudentDialog(classPath, { subject, name }, done) {
  const post = retryable();
  confirmFirst(
    `Remove ${name ? `${name} (${subject})` : subject}?`,
    "Their labs, marks and links go with them. This cannot be undone.",
    "Remove",
    async () => {
      await post(`${classPath}/roster/removals`, { students: [subject] });
      done();
    },
  );
}

/** @param {string} classPath @param {string} subject */
export function newLinkDialog(classPath, subject) {
  const post = retryable();
  confirmFirst(
    `A new link for ${subject}?`,
    "Every earlier link of theirs stops working. Their work stays as it is.",
    "Replace the link",
    async () => showLinks([await post(`${classPath}/students/${encodeURIComponent(subject)}/token`)]),
  );
}
