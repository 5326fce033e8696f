import { call } from "../api/client.js";
import { faultDialog } from "../panels/fault-dialog.js";
import { once } from "../ui/buttons.js";
import { confirmFirst, openDialog } from "../ui/dialogs.js";
import { count } from "../ui/format.js";
import { icon } from "../ui/icons.js";
import { html } from "../ui/lit.js";
import { notify } from "../ui/notices.js";

/** What an instructor can do to many labs at once. @param {string} classPath @param {string[]} ticked none for everyone */
export function bulkActions(classPath, ticked) {
  const whom = ticked.length > 0 ? count(ticked.length, "student") : "everyone";

  /** @param {string} action @param {object} [details] */
  async function act(action, details) {
    /** @type {{results: {subject: string, ok: boolean, error?: string, unchanged?: string}[]}} */
    const { results } = await call("POST", `${classPath}/actions`, {
      action,
      students: ticked.length > 0 ? ticked : undefined,
      ...details,
    });
    const failed = results.filter((result) => !result.ok);
    const unchanged = results.filter((result) => result.unchanged);
    const names = (/** @type {typeof results} */ some) => some.map((result) => result.subject).join(", ");
    const done = results.length - failed.length - unchanged.length;
    const report = [
      (done > 0 || results.length === 0) && `Done for ${count(done, "student")}.`,
      unchanged.length > 0 && `Nothing changed for ${names(unchanged)}: ${unchanged[0]?.unchanged}.`,
      failed.length > 0 && `It failed for ${names(failed)}: ${failed[0]?.error}`,
    ];
    notify(report.filter(Boolean).join(" "), failed.length > 0 ? "bad" : unchanged.length > 0 ? "warn" : "good");
  }

  const message = () =>
    openDialog({
      title: `Message to ${whom}`,
      confirm: "Send",
      body: () =>
        html`<label class="field"><span>Message</span><textarea name="message" rows="4" required></textarea></label>`,
      submit: (fields) => act("message", fields),
    });
  const reset = () =>
    confirmFirst(
      `Reset the labs of ${whom}?`,
      "Each cluster and the student's files go back to the start, and the student is told. What they replace is kept as a snapshot. Scores and the costs of hints stay.",
      "Reset",
      () => act("reset"),
    );

  return html`<div class="row wraps toolbar" role="group" aria-label="Actions for ${whom}">
    <span class="muted grow">For ${whom}</span>
    <button class="small" @click=${message}>Message…</button>
    <button class="small" @click=${once(() => faultDialog((fault) => act("fault", { fault })))}>
      ${icon("bolt")}Fault…
    </button>
    <button class="small" @click=${once(() => act("pause"))}>${icon("pause")}Pause</button>
    <button class="small" @click=${once(() => act("resume"))}>${icon("play")}Resume</button>
    <button class="small" @click=${reset}>${icon("history")}Reset…</button>
  </div>`;
}
