import { ApiError, call, classPath, list } from "../api/client.js";
import { Poller } from "../api/poller.js";
import { tabMemory } from "../api/storage.js";
import { scenarioLink } from "../scenarios/parts.js";
import { unverified } from "../term/assignment-dialog.js";
import { ClassSheet } from "../term/class-sheet.js";
import { titleOf } from "../term/wording.js";
import { once } from "../ui/buttons.js";
import { choiceField, openDialog } from "../ui/dialogs.js";
import { count } from "../ui/format.js";
import { classLink } from "../ui/links.js";
import { html, nothing } from "../ui/lit.js";
import { connectionBanner, empty, problem, progressBar } from "../ui/parts.js";
import { redraw } from "../ui/screen.js";
import { changes, RegradeReport } from "./regrade-report.js";

const REFRESH_MILLIS = 750;

/** Mend a scenario, see whose marks would change, and apply that. @implements {Page} */
export class RegradePage {
  /** @type {Api.Scenario[]} */
  #scenarios = [];
  /** @type {string | undefined} */
  #scenario;
  /** @type {Api.Regrade | undefined} */
  #regrade;
  /** The regrade that is followed. It outlasts a reload, and a look at a replay. */
  #id;
  #name;
  #path;
  #sheet;
  #report;
  #poller;

  /** @param {string} className @param {string} name the assignment's @param {Api.Identity} identity @param {AbortSignal} signal */
  constructor(className, name, identity, signal) {
    this.title = `Regrade ${name}`;
    this.#name = name;
    this.#path = classPath(className, "assignments", name, "regrades");
    this.#id = tabMemory.read(this.#path, "");
    this.#sheet = new ClassSheet(className, identity, signal, async () => {
      if (identity.role === "instructor") this.#scenarios = await list("/scenarios");
    });
    this.#report = new RegradeReport(this.#sheet, name);
    this.#poller = new Poller(() => this.#read(), REFRESH_MILLIS, signal);
  }

  #isBusy() {
    return this.#regrade?.state === "previewing" || this.#regrade?.state === "applying";
  }

  async #read() {
    const id = this.#id;
    if (!id || (this.#regrade && !this.#isBusy())) return;
    try {
      /** @type {Api.Regrade} */
      const regrade = await call("GET", `${this.#path}/${id}`);
      if (id === this.#id) await this.#follow(regrade);
    } catch (error) {
      if (!(error instanceof ApiError && error.status === 404)) throw error;
      [this.#id, this.#regrade] = ["", undefined];
      tabMemory.remove(this.#path);
    }
  }

  /** @param {Api.Regrade} regrade */
  async #follow(regrade) {
    if (regrade.state === "ready" || regrade.state === "applied") await this.#report.read();
    [this.#id, this.#regrade] = [regrade.id, regrade];
    this.#scenario ??= regrade.scenario;
    if (regrade.state === "applied") tabMemory.remove(this.#path);
    else tabMemory.write(this.#path, regrade.id);
  }

  view() {
    return this.#sheet.view(
      "Assignments",
      () => nothing,
      () => this.#steps(),
    );
  }

  #steps() {
    const assignment = this.#sheet.assignments.find(({ name }) => name === this.#name);
    if (!assignment) return empty("alert", "There is no such assignment", "It may have been deleted.");
    if (!this.#sheet.manages)
      return empty("lock", "Only an instructor regrades", "You can mark by hand in the gradebook.");
    const chosen = this.#scenario ?? assignment.scenario;
    const preview = once(async () => this.#follow(await call("POST", this.#path, { scenario: chosen })));
    return html`<h2 class="page-title">Regrade ${titleOf(assignment)}</h2>
      ${connectionBanner(this.#poller)}
      <ol class="stages">
        <li class="card stack">${this.#mend(chosen)}</li>
        <li class="card stack">
          <h3>Preview</h3>
          <p class="muted">
            Each attempt is replayed under the mended checks. Where an upgrade rules that out, the state that was handed
            in is judged. No mark changes yet.
          </p>
          <div>
            <button class=${this.#regrade ? "" : "primary"} aria-disabled=${this.#isBusy()} @click=${preview}>
              ${this.#regrade ? "Preview again" : "Preview the regrade"}
            </button>
          </div>
          <div role="status" class="stack tight gapless">${this.#standing()}</div>
          ${this.#regrade && this.#regrade.state !== "previewing" ? this.#report.view(this.#regrade) : nothing}
        </li>
        <li class="card stack">${this.#apply()}</li>
      </ol>`;
  }

  /** @param {string} chosen */
  #mend(chosen) {
    const scenario = this.#scenarios.find(({ name }) => name === chosen);
    /** @type {[string, string][]} */
    const choices = this.#scenarios.map(({ name, title }) => [name, `${name}: ${title}`]);
    const changed = (/** @type {string} */ name) => {
      this.#scenario = name;
      redraw();
    };
    return html`<h3>Mend the scenario</h3>
      <p class="muted">
        The assignment keeps the file that it began with until you apply a regrade. Mend a built-in scenario in a copy.
      </p>
      <div class="row bottom">
        ${choiceField("Mended scenario", "scenario", scenario ? choices : [[chosen, `${chosen} (deleted)`], ...choices], chosen, { changed })}
        ${scenario ? html`<a class="button" href=${scenarioLink(chosen)}>Open it in the editor</a>` : nothing}
      </div>
      ${scenario ? unverified(scenario) : nothing}`;
  }

  #standing() {
    const regrade = this.#regrade;
    if (!regrade) return nothing;
    const { state, done, total, items, grades, error } = regrade;
    if (state === "failed") return problem(error ?? "The regrade failed.");
    if (state === "previewing") {
      return html`<p>Judged ${done} of ${count(total, "attempt")}…</p>
        ${progressBar(done, total, "info")}`;
    }
    const changed = items.filter(changes).length;
    return html`<p>
      <strong
        >${changed} of ${count(items.length, "attempt")} ${state === "applied" ? "changed" : "would change"}</strong
      >
      under ${regrade.scenario}, and with that ${count(grades.length, "mark")} in the gradebook.
    </p>`;
  }

  #apply() {
    const regrade = this.#regrade;
    const toGrades = html`<a href=${classLink(this.#sheet.name, "grades", this.#name)}>Open the gradebook</a>`;
    return html`<h3>Apply</h3>
      <p class="muted">
        The marks become those of the preview, and new attempts use the mended scenario. An attempt that has gone on
        since is judged again. Marks given by hand stay. Each change is in the audit trail.
      </p>
      ${regrade?.state === "ready" ? html`<div><button class="primary" @click=${() => this.#confirm(regrade)}>Apply the regrade…</button></div>` : nothing}
      <div role="status" class="gapless">
        ${
          regrade?.state === "applying"
            ? html`<p class="row"><span class="spinner"></span>Applying…</p>
                ${problem(regrade.error ?? "")}`
            : nothing
        }
        ${regrade?.state === "applied" ? html`<p class="caution good"><span>The regrade has been applied. ${toGrades}</span></p>` : nothing}
      </div>`;
  }

  /** @param {Api.Regrade} regrade */
  #confirm({ id, grades }) {
    const rising = grades.filter(({ before, after }) => after > before).length;
    const falling = grades.filter(({ before, after }) => after < before).length;
    openDialog({
      title: "Apply the regrade?",
      confirm: "Apply",
      body: () =>
        html`<p>
          It raises ${count(rising, "mark")} and lowers ${falling}. Students who can see their marks see the new ones at
          once.
        </p>`,
      submit: async () => this.#follow(await call("POST", `${this.#path}/${id}/apply`)),
    });
  }
}
