import { focusNote } from "../lab/focus-bar.js";
import { identityOf } from "../ui/format.js";
import { html, nothing, repeat } from "../ui/lit.js";
import { cut, ranked } from "../ui/more.js";
import { badge, empty, objectName, progressBar } from "../ui/parts.js";
import { eventList } from "./event-list.js";

const MAX_SHOWN = 20;
const LATEST_EVENTS = 6;

/** Desired against actual. @implements {Panel} */
export class WorkloadsPanel {
  #lab;

  /** @param {import("../lab/lab.js").Lab} lab */
  constructor(lab) {
    this.#lab = lab;
  }

  view() {
    const lab = this.#lab;
    const { workloads = [], budgets = [] } = lab.overview ?? {};
    const { namespace, search } = lab.focus;
    const latest = lab.history
      .window({ types: ["decision", "scheduling", "chaos"], namespace, search })
      .events.slice(0, LATEST_EVENTS);
    const someWorkloads = cut(
      "workloads",
      ranked(workloads, (workload) => standingOf(workload).rank),
      MAX_SHOWN,
    );
    const someBudgets = cut(
      "budgets",
      ranked(budgets, ({ healthy, desired }) => Math.sign(healthy - desired)),
      MAX_SHOWN,
    );
    const none = lab.isNarrowed
      ? html`<p class="muted">No workload matches.</p>`
      : empty(
          "layers",
          "No workloads yet",
          "Create a Deployment in the terminal, and watch the controllers bring it about.",
        );
    return html`<h2>Desired against actual</h2>
      ${focusNote(lab)}${workloads.length === 0 ? none : nothing}
      ${repeat(someWorkloads.shown, identityOf, (workload) => this.#workload(workload))}${someWorkloads.more}
      ${someBudgets.shown.map(
        (budget) =>
          html`<button class="tile" @click=${() => lab.select({ ...budget, kind: "PodDisruptionBudget" })}>
            <span><strong>${objectName(budget)}</strong> <span class="muted">PodDisruptionBudget</span></span>
            <span class="muted"
              >${budget.healthy} healthy · ${budget.desired} needed · ${budget.disruptionsAllowed} may be evicted</span
            >
          </button>`,
      )}${someBudgets.more}
      ${
        latest.length > 0
          ? html`<h3>Latest decisions</h3>
              ${eventList(latest)}`
          : nothing
      }`;
  }

  /** @param {Api.Workload} workload */
  #workload(workload) {
    const { tone, words } = standingOf(workload);
    return html`<button class="tile" @click=${() => this.#lab.select(workload)}>
      <span class="row top">
        <span class="grow"><strong>${objectName(workload)}</strong> <span class="muted">${workload.kind}</span></span>
        ${badge(tone, words)}
      </span>
      ${progressBar(workload.ready, workload.desired, tone)}
      <span class="muted">${countsOf(workload)}</span>
    </button>`;
  }
}

/** The lowest rank is listed first. @param {Api.Workload} workload @returns {{rank: number, tone: import("../ui/parts.js").Tone, words: string}} */
export function standingOf({ kind, desired, current, ready, updated, failed }) {
  if (failed) return { rank: 1, tone: "bad", words: "Failed" };
  if (kind === "Job") {
    return ready >= desired
      ? { rank: 4, tone: "quiet", words: "Complete" }
      : { rank: 2, tone: "warn", words: "Unfinished" };
  }
  return ready === desired && current === desired && updated === desired
    ? { rank: 3, tone: "good", words: "In step" }
    : { rank: 0, tone: "warn", words: "Not in step" };
}

/** @param {Api.Workload} workload */
export function countsOf({ kind, desired, current, ready, updated }) {
  if (kind === "CronJob") return `${current} active`;
  return kind === "Job"
    ? `${desired} desired · ${current} active · ${ready} succeeded`
    : `${desired} desired · ${current} current · ${updated} updated · ${ready} ready`;
}
