import { classPath, retryable } from "../api/client.js";
import { faultDialog } from "../panels/fault-dialog.js";
import { once } from "../ui/buttons.js";
import { confirmFirst, openDialog } from "../ui/dialogs.js";
import { count } from "../ui/format.js";
import { icon } from "../ui/icons.js";
import { html, nothing } from "../ui/lit.js";
import { notify } from "../ui/notices.js";
import { moreLinksDialog } from "./roster.js";

/** @typedef {import("./class-page.js").Scope} Scope */

/** One action, which a second try after a lost answer does not repeat. @param {Scope} scope @param {string[]} subjects none for everyone @param {string} action */
function prepare({ className, assignment, refresh }, subjects, action) {
  const post = retryable();
  return async (/** @type {object} */ details = {}) => {
    /** @type {{results: {subject: string, ok: boolean, error?: string, unchanged?: string}[]}} */
    const { results } = await post(classPath(className, "actions"), {
      action,
      assignment,
      students: subjects.length > 0 ? subjects : undefined,
      ...details,
    });
    refresh();
    const failed = results.filter((result) => !result.ok);
    const unchanged = results.filter((result) => result.unchanged);
    const names = (/** @type {typeof results} */ some) => some.map((result) => result.subject).join(", ");
    const done = results.length - failed.length - unchanged.length;
    const report = [
      results.length === 0 && "Nobody has an attempt under way.",
      done > 0 && `Done for ${count(done, "student")}.`,
      unchanged.length > 0 && `Nothing changed for ${names(unchanged)}: ${unchanged[0]?.unchanged}.`,
      failed.length > 0 && `It failed for ${names(failed)}: ${failed[0]?.error}`,
    ];
    notify(
      report.filter(Boolean).join(" "),
      failed.length > 0 ? "bad" : unchanged.length > 0 || done === 0 ? "warn" : "good",
    );
  };
}

/** @param {Scope} scope @param {string[]} subjects none for everyone @param {string} whom */
export function messageDialog(scope, subjects, whom) {
  openDialog({
    title: `Message to ${whom}`,
    confirm: "Send",
    body: () =>
      html`<label class="field">
        <span>Message</span><textarea name="message" rows="4" maxlength="4000" required></textarea>
        <small>It has your name, and stays on their screen until they have read it.</small>
      </label>`,
    submit: prepare(scope, subjects, "message"),
  });
}

/** What staff can do to many labs at once. @param {Scope} scope @param {string[]} ticked none for everyone */
export function bulkActions(scope, ticked) {
  const whom = ticked.length > 0 ? count(ticked.length, "student") : "everyone";
  const reset = () => {
    const act = prepare(scope, ticked, "reset");
    confirmFirst(
      `Reset the labs of ${whom}?`,
      "Each cluster and the student's files go back to the start, and the student is told. What they replace is kept as a snapshot. Scores and the costs of hints stay.",
      "Reset",
      () => act(),
    );
  };
  const fault = () => {
    const act = prepare(scope, ticked, "fault");
    return faultDialog((chosen) => act({ fault: chosen }));
  };
  return html`<div class="row wraps" role="group" aria-label="Actions for ${whom}">
    <span class="muted">For ${whom}</span>
    <button class="small" @click=${() => messageDialog(scope, ticked, whom)}>Message…</button>
    <button class="small" @click=${once(fault)}>${icon("bolt")}Fault…</button>
    <button class="small" @click=${once(() => prepare(scope, ticked, "pause")())}>${icon("pause")}Pause</button>
    <button class="small" @click=${once(() => prepare(scope, ticked, "resume")())}>${icon("play")}Resume</button>
    <button class="small" @click=${reset}>${icon("history")}Reset…</button>
    ${scope.manages ? html`<button class="small" @click=${() => moreLinksDialog(scope.className, ticked, whom)}>Links…</button>` : nothing}
  </div>`;
}
