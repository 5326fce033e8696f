import { call, messageOf } from "../api/client.js";
import { qualifiedName } from "../ui/format.js";
import { html, nothing } from "../ui/lit.js";
import { badge, empty, loading, problem } from "../ui/parts.js";
import { redraw } from "../ui/screen.js";

/** More than a lab keeps, so one page has them all. */
const PAGE_LIMIT = 1000;

/** What the lab met and does not simulate, newest first. @implements {Panel} */
export class NoticesPanel {
  /** @type {Api.Notice[] | undefined} */
  #notices;
  #failure = "";
  /** The overview's count when they were last asked for. @type {number | undefined} */
  #readAt;
  #lab;

  /** @param {import("../lab/lab.js").Lab} lab */
  constructor(lab) {
    this.#lab = lab;
  }

  opened() {
    void this.#read();
  }

  view() {
    if (this.#readAt !== this.#lab.overview?.counters.notices) void this.#read();
    return html`<h2>Notices</h2>
      ${problem(this.#failure)}${this.#content()}`;
  }

  #content() {
    if (!this.#notices) return this.#failure ? nothing : loading();
    return this.#notices.length === 0
      ? empty("check", "No notices", "When this lab meets something that it does not simulate, it says so here.")
      : html`<p class="muted">
            A real cluster would behave differently here. These are the lab's limits, not mistakes.
          </p>
          ${noticeList([...this.#notices].reverse())}`;
  }

  async #read() {
    const asked = (this.#readAt = this.#lab.overview?.counters.notices);
    try {
      /** @type {{items: Api.Notice[]}} */
      const { items } = await call("GET", `${this.#lab.path}/notices?limit=${PAGE_LIMIT}`);
      if (asked === this.#readAt) this.#notices = items;
      this.#failure = "";
    } catch (error) {
      this.#failure = messageOf(error);
    }
    redraw();
  }
}

/** @param {Api.Notice[]} notices */
export function noticeList(notices) {
  return html`<ol class="events not-simulated">
    ${notices.map(
      ({ object, message, count }) =>
        html`<li>
          <div class="row">
            ${badge("warn", "Not simulated")}
            <span class="muted clip grow">${object ? `${object.kind} ${qualifiedName(object)}` : ""}</span>
            ${count > 1 ? html`<span class="muted">${count} times</span>` : nothing}
          </div>
          <p>${message}</p>
        </li>`,
    )}
  </ol>`;
}
