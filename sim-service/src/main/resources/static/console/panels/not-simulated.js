import { list } from "../api/client.js";
import { Reading } from "../api/reading.js";
import { html, nothing } from "../ui/lit.js";
import { badge, empty, loading, objectName, problem } from "../ui/parts.js";

/** What the lab met and does not simulate, newest first. @implements {Panel} */
export class NoticesPanel {
  /** @type {Reading<Api.Notice[]>} */
  #notices = new Reading();
  #lab;

  /** @param {import("../lab/lab.js").Lab} lab */
  constructor(lab) {
    this.#lab = lab;
  }

  get tally() {
    return this.#lab.overview?.counters.notices ?? 0;
  }

  opened() {
    this.#notices.refresh();
  }

  view() {
    const lab = this.#lab;
    const notices = this.#notices.follow(`${lab.version} ${lab.overview?.counters.notices}`, () =>
      list(`${lab.path}/notices`),
    );
    return html`<h2>Notices</h2>
      ${problem(this.#notices.failure)}${notices ? content(notices) : this.#notices.failure ? nothing : loading()}`;
  }
}

/** @param {Api.Notice[]} notices */
function content(notices) {
  return notices.length === 0
    ? empty("check", "No notices", "When this lab meets something that it does not simulate, it says so here.")
    : html`<p class="muted">A real cluster would behave differently here. These are the lab's limits, not mistakes.</p>
        ${noticeList(notices.toReversed())}`;
}

/** @param {Api.Notice[]} notices */
export function noticeList(notices) {
  return html`<ol class="events not-simulated">
    ${notices.map(
      ({ object, message, count }) =>
        html`<li>
          <div class="row">
            ${badge("warn", "Not simulated")}
            <span class="muted grow">${object ? html`${object.kind} ${objectName(object)}` : ""}</span>
            ${count > 1 ? html`<span class="muted">${count} times</span>` : nothing}
          </div>
          <p>${message}</p>
        </li>`,
    )}
  </ol>`;
}
