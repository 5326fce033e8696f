import { qualifiedName } from "../ui/format.js";
import { html, nothing } from "../ui/lit.js";
import { badge, empty, progressBar } from "../ui/parts.js";
import { eventList } from "./event-list.js";

const MAX_SHOWN = 100;
const LATEST_EVENTS = 6;

/** Desired against actual. @implements {Panel} */
export class WorkloadsPanel {
  #lab;

  /** @param {import("../lab/lab.js").Lab} lab */
  constructor(lab) {
    this.#lab = lab;
  }

  view() {
    const { workloads = [], budgets = [] } = this.#lab.overview ?? {};
    const latest = this.#lab.events("decision", "scheduling", "chaos").slice(-LATEST_EVENTS);
    return html`<h2>Desired against actual</h2>
      ${workloads.length === 0 ? empty("layers", "No workloads yet", "Create a Deployment in the terminal, and watch the controllers bring it about.") : nothing}
      ${workloads.slice(0, MAX_SHOWN).map((workload) => this.#workload(workload))}
      ${workloads.length > MAX_SHOWN ? html`<p class="muted">and ${workloads.length - MAX_SHOWN} more</p>` : nothing}
      ${budgets.map(
        (budget) =>
          html`<button class="tile" @click=${() => this.#lab.select({ ...budget, kind: "PodDisruptionBudget" })}>
            <span class="row"
              ><strong class="clip">${qualifiedName(budget)}</strong
              ><span class="muted">PodDisruptionBudget</span></span
            >
            <span class="muted"
              >${budget.healthy} healthy · ${budget.desired} needed · ${budget.disruptionsAllowed} may be evicted</span
            >
          </button>`,
      )}
      ${
        latest.length > 0
          ? html`<h3>Latest decisions</h3>
              ${eventList(latest)}`
          : nothing
      }`;
  }

  /** @param {Api.Workload} workload */
  #workload(workload) {
    const { kind, desired, current, ready, updated } = workload;
    const isJob = kind === "Job";
    const settled = ready === desired && (isJob || (current === desired && updated === desired));
    const counts = isJob
      ? `${desired} desired · ${current} active · ${ready} succeeded`
      : `${desired} desired · ${current} current · ${updated} updated · ${ready} ready`;
    return html`<button class="tile" @click=${() => this.#lab.select(workload)}>
      <span class="row">
        <strong class="clip">${qualifiedName(workload)}</strong><span class="muted grow">${kind}</span>
        ${settled ? badge("good", "In step") : badge("warn", "Not in step")}
      </span>
      ${progressBar(ready, desired, settled ? "good" : "warn")}
      <span class="muted">${kind === "CronJob" ? `${current} active` : counts}</span>
    </button>`;
  }
}
