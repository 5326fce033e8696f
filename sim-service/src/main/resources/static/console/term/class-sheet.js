import { call, classPath } from "../api/client.js";
import { Poller } from "../api/poller.js";
import { count } from "../ui/format.js";
import { topBar } from "../ui/frame.js";
import { html, nothing } from "../ui/lit.js";
import { connectionBanner, empty, loading } from "../ui/parts.js";
import { classTabs } from "./class-tabs.js";
import { ServiceClock, TIME_ZONE } from "./real-time.js";

const REFRESH_MILLIS = 15_000;

/** What the pages of a class share: the class, kept fresh, and the frame with its tabs. */
export class ClassSheet {
  /** @type {Api.Student[]} */
  students = [];
  /** @type {Api.Assignment[]} */
  assignments = [];
  clock = new ServiceClock();
  isLoaded = false;
  #identity;
  #poller;

  /**
   * @param {string} name @param {Api.Identity} identity @param {AbortSignal} signal
   * @param {() => Promise<void>} [readMore] what else the page shows @param {number} [periodMillis]
   */
  constructor(name, identity, signal, readMore, periodMillis = REFRESH_MILLIS) {
    this.name = name;
    this.path = classPath(name);
    /** An assistant sees and marks, and sets nothing up. */
    this.manages = identity.role === "instructor";
    this.#identity = identity;
    const read = async () => {
      await Promise.all([this.#read(), readMore?.()]);
      this.isLoaded = true;
    };
    this.#poller = new Poller(read, periodMillis, signal);
  }

  async #read() {
    /** @type {Api.Class} */
    const { now, students = [], assignments = [] } = await call("GET", this.path);
    this.clock.set(now);
    [this.students, this.assignments] = [students, assignments];
  }

  refresh() {
    this.#poller.refresh();
  }

  /**
   * Makes a call that changes the class, and reads the class again, so that the next dialog starts from what is now true.
   * @template T @param {string} method @param {string[]} within @param {unknown} [body] @returns {Promise<T>}
   */
  async change(method, within, body) {
    /** @type {T} */
    const answer = await call(method, classPath(this.name, ...within), body);
    // The change has been made, so a failure to read is not the dialog's to report.
    await this.#read().catch(() => this.refresh());
    return answer;
  }

  /** @param {string} subject @returns {Api.Person} */
  person(subject) {
    return this.students.find((student) => student.subject === subject) ?? { subject };
  }

  /** @param {import("./class-tabs.js").Section | undefined} section @param {() => unknown} buttons @param {() => unknown} content */
  view(section, buttons, content) {
    const waiting = this.#poller.failure
      ? empty("alert", "This class cannot be opened", html`<a href="#/">Back to the home page</a>`)
      : loading();
    return html`${topBar(this.#identity, html`<span class="crumb">${this.name}</span>`)}${connectionBanner(this.#poller)}
      <main class="sheet broad">
        <div class="heading">
          <div>
            <h1>${this.name}</h1>
            <p class="muted">
              ${this.isLoaded ? `${count(this.students.length, "student")} · ` : ""}Times are in ${TIME_ZONE}
            </p>
          </div>
          ${this.isLoaded ? buttons() : nothing}
        </div>
        ${classTabs(this.name, section)}${this.isLoaded ? content() : waiting}
      </main>`;
  }
}
