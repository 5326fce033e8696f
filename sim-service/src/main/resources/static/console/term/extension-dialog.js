import { choiceField, numberField, openDialog, optionalNumber } from "../ui/dialogs.js";
import { html, keyed, nothing } from "../ui/lit.js";
import { deadlineFields, deadlinesOf } from "./deadline-fields.js";
import { dayAndTime, lengthOf } from "./real-time.js";
import { byName, nameInFull, nameOf, titleOf } from "./wording.js";

/**
 * Other times, more time or more attempts, for one student.
 * @param {import("./class-sheet.js").ClassSheet} sheet @param {Api.Assignment} assignment
 * @param {string} [fixedSubject] whose it is; without it the dialog asks
 */
export function extensionDialog(sheet, assignment, fixedSubject) {
  let subject = fixedSubject ?? "";
  const existing = () => assignment.extensions.find((extension) => extension.subject === subject);
  const path = () => ["assignments", assignment.name, "extensions", subject];
  const usual = (/** @type {string | undefined} */ time, /** @type {string} */ otherwise) =>
    `The class: ${time ? dayAndTime(time) : otherwise}`;

  /** @param {() => void} draw */
  function studentField(draw) {
    /** @type {[string, string][]} */
    const students = sheet.students.toSorted(byName).map((student) => [student.subject, nameInFull(student)]);
    const changed = (/** @type {string} */ chosen) => {
      subject = chosen;
      draw();
    };
    return choiceField("Student", "subject", [["", "Choose…"], ...students], subject, { changed });
  }

  function terms() {
    const old = existing();
    const { opensAt, dueAt, closesAt, minutes, attempts } = assignment;
    return html`${deadlineFields(old ?? {}, { opensAt: usual(opensAt, "at once"), dueAt: usual(dueAt, "when it closes"), closesAt: usual(closesAt, "never") })}
      <div class="fields">
        ${numberField("Extra minutes", "extraMinutes", old?.extraMinutes || undefined, { whole: true, placeholder: 0, help: `The class: ${minutes ? lengthOf(minutes) : "no time limit"}. They also move the closing time, unless you give one.` })}
        ${numberField("Extra attempts", "extraAttempts", old?.extraAttempts || undefined, { max: 100, whole: true, placeholder: 0, help: `The class: ${attempts}` })}
      </div>`;
  }

  const takeBack = () => sheet.change("DELETE", path()).then(() => dialog.close());
  const dialog = openDialog({
    title: `Extension of ${titleOf(assignment)}${fixedSubject ? ` for ${nameOf(sheet.person(fixedSubject))}` : ""}`,
    confirm: "Grant",
    style: "wide",
    body: (draw) =>
      html`${fixedSubject ? nothing : studentField(draw)}${keyed(existing(), terms())}
        <p class="muted">
          What you leave empty stays as for the class. If their last attempt ran out of time and now has some, it goes
          on.
        </p>`,
    aside: (perform) =>
      existing() ? html`<button type="button" @click=${perform(takeBack)}>Take it back</button>` : nothing,
    submit: (fields) => {
      const extension = {
        ...deadlinesOf(fields, existing()),
        extraMinutes: optionalNumber(fields.extraMinutes),
        extraAttempts: optionalNumber(fields.extraAttempts),
      };
      if (!subject) throw new Error("Choose a student.");
      if (!Object.values(extension).some(Boolean)) throw new Error("Give a time, extra minutes or extra attempts.");
      return sheet.change("PUT", path(), extension);
    },
  });
  return dialog;
}
