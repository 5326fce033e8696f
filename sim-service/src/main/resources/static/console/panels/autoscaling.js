import { focusNote } from "../lab/focus-bar.js";
import { qualifiedName, timeOfDay } from "../ui/format.js";
import { icon } from "../ui/icons.js";
import { html, nothing, repeat, svg } from "../ui/lit.js";
import { cut, ranked } from "../ui/more.js";
import { badge, empty, objectName, segments } from "../ui/parts.js";
import { redraw } from "../ui/screen.js";
import { word } from "./actions.js";
import { endOf } from "./event-list.js";
import { trafficDialog } from "./traffic-dialog.js";

const KIND = "HorizontalPodAutoscaler";
const MAX_SHOWN = 10;
const LISTS = /** @type {const} */ (["Those that scaled", "All"]);
const PLOT = { left: 26, right: 312, top: 10, bottom: 110 };
/** Enough for three replicas of nginx, with this request, to need more. */
const SAMPLE = { request: "cpu=50m", requestsPerSecond: 200 };

/** Each autoscaler's calculations, step by step, and its replicas over time. @implements {Panel} */
export class AutoscalingPanel {
  /** The autoscaler whose calculations are shown; if it is not listed, the first. */
  #chosen = "";
  /** @type {(typeof LISTS)[number]} */
  #list = "Those that scaled";
  #lab;

  /** @param {import("../lab/lab.js").Lab} lab */
  constructor(lab) {
    this.#lab = lab;
  }

  view() {
    const lab = this.#lab;
    const autoscalers = ranked(lab.overview?.autoscalers ?? [], (each) => Number(!isBlind(each)));
    const chosen = autoscalers.find((each) => qualifiedName(each) === this.#chosen) ?? autoscalers[0];
    const { shown, more } = cut("autoscalers", autoscalers, MAX_SHOWN);
    const none = () => (lab.isNarrowed ? html`<p class="muted">No autoscaler matches.</p>` : this.#recipe());
    return html`<h2>Autoscaling</h2>
      ${focusNote(lab)}${repeat(shown, qualifiedName, (each) => this.#tile(each, each === chosen))}${more}
      ${chosen ? this.#calculations(chosen) : none()}`;
  }

  /** The commands that this lab still needs, and no others, so that each succeeds. */
  #recipe() {
    const { workloads = [], services = [] } = this.#lab.overview ?? {};
    const isWeb = (/** @type {Api.Named} */ object) => qualifiedName(object) === "web";
    const hasDeployment = workloads.some((each) => each.kind === "Deployment" && isWeb(each));
    const commands = [
      ...(hasDeployment ? [] : ["create deployment web --image=nginx"]),
      `set resources deployment web --requests=${SAMPLE.request}`,
      ...(services.some(isWeb) ? [] : ["expose deployment web --port=80"]),
      "autoscale deployment web --max=8",
    ];
    return html`${empty("trend", "No autoscalers", "An autoscaler compares the CPU that Pods use with what they request. Try:")}
    ${hint(commands.map((command) => `kubectl -n default ${command}`))}`;
  }

  /** @param {Api.Autoscaler} autoscaler @param {boolean} isChosen */
  #tile(autoscaler, isChosen) {
    const { min, max, current, desired, metrics } = autoscaler;
    const choose = () => {
      this.#chosen = qualifiedName(autoscaler);
      redraw();
    };
    return html`<button class="tile" aria-pressed=${isChosen} @click=${choose}>
      <span class="row top">
        <strong class="grow">${objectName(autoscaler)}</strong>
        ${isBlind(autoscaler) ? badge("warn", "No reading") : badge("info", `${current} now, ${desired} desired`)}
      </span>
      <span class="muted">${[`${min} to ${max} replicas`, ...metrics].join(" · ")}</span>
    </button>`;
  }

  /** @param {Api.Autoscaler} autoscaler */
  #calculations(autoscaler) {
    const { history, overview } = this.#lab;
    const { namespace, name } = autoscaler;
    /** @type {import("../api/event-window.js").EventQuery<"autoscaling">} */
    const query = { types: ["autoscaling"], object: { kind: KIND, name }, namespace };
    const all = history.window(query);
    const [latest] = all.events;
    if (!latest) return endOf(all, 0, html`<p class="muted">Waiting for its first calculation.</p>`);
    // They have a window of their own, since a quiet hour would push them out of the other.
    const listed = this.#list === "All" ? all : history.window({ ...query, search: '"scaled"' });
    const calculations = listed.events.filter((event) => listed === all || hasScaled(event));
    return html`${this.#nextStep(autoscaler, latest)}
      ${plot(all.events.toReversed(), autoscaler.max, overview?.now ?? latest.time)}
      <h3>Calculation at ${timeOfDay(latest.time)}</h3>
      ${stepsOf(latest)}
      <h3>Its calculations</h3>
      ${segments("Calculations", LISTS, this.#list, (list) => {
        this.#list = list;
        redraw();
      })}
      <div class="calculations">${repeat(calculations, ({ id }) => id, folded)}</div>
      ${endOf(listed, calculations.length, html`<p class="muted">It has not scaled yet.</p>`)}`;
  }

  /** What it lacks to be of use. @param {Api.Autoscaler} autoscaler @param {Api.EventOf<"autoscaling">} latest */
  #nextStep({ namespace, target }, latest) {
    const { workloads = [], traffic = [] } = this.#lab.overview ?? {};
    const isWorkload = workloads.some((each) => each.namespace === namespace && each.name === target.name);
    if (latest.message.includes("missing request for cpu") && isWorkload && target.kind === "Deployment") {
      return html`<p>It measures CPU against the Pods' requests, and one of them has none. Try:</p>
        ${hint([`kubectl -n ${word(namespace)} set resources deployment ${word(target.name)} --requests=${SAMPLE.request}`])}`;
    }
    const addTraffic = () => trafficDialog(this.#lab, { namespace, name: target.name }, SAMPLE.requestsPerSecond);
    return traffic.length === 0
      ? html`<div class="callout row">
          <span class="grow">Give it load to see it scale.</span>
          <button class="small" @click=${addTraffic}>${icon("plus")}Traffic…</button>
        </div>`
      : nothing;
  }
}

/** @param {Api.Autoscaler} autoscaler */
function isBlind({ metrics }) {
  return metrics.some((metric) => metric.includes("<unknown>"));
}

/** @param {Api.EventOf<"autoscaling">} calculation */
function hasScaled({ data }) {
  return data.steps.some((step) => step.startsWith("scaled "));
}

/** @param {string[]} commands */
function hint(commands) {
  return html`<div class="hint">${commands.map((command) => html`<code>${command}</code>`)}</div>`;
}

/** @param {Api.EventOf<"autoscaling">} calculation */
function stepsOf({ data }) {
  return html`<ol class="steps">
    ${data.steps.map((step) => html`<li>${step}</li>`)}
  </ol>`;
}

/** @param {Api.EventOf<"autoscaling">} calculation */
function folded(calculation) {
  const { currentReplicas: from, desiredReplicas: to } = calculation.data;
  const outcome = hasScaled(calculation)
    ? badge("info", `Scaled from ${from} to ${to}`)
    : to === from && to !== undefined
      ? badge("quiet", `Stayed at ${from}`)
      : badge("warn", "Failed");
  return html`<details>
    <summary><time>${timeOfDay(calculation.time)}</time> ${outcome}</summary>
    ${stepsOf(calculation)}
  </details>`;
}

/** @param {Api.EventOf<"autoscaling">[]} calculations @param {number} maxReplicas @param {string} now */
function plot(calculations, maxReplicas, now) {
  const { left, right, top, bottom } = PLOT;
  const start = calculations[0]?.time ?? now;
  const span = Math.max(1, Date.parse(now) - Date.parse(start));
  const most = Math.max(maxReplicas, ...calculations.map(({ data }) => data.currentReplicas ?? 0));
  const x = (/** @type {string} */ time) =>
    Math.min(right, left + ((right - left) * (Date.parse(time) - Date.parse(start))) / span);
  const y = (/** @type {number} */ replicas) => bottom - ((bottom - top) * replicas) / most;
  /** @param {"currentReplicas" | "desiredReplicas"} series */
  const steps = (series) =>
    calculations
      .map(
        ({ time, data }, index) =>
          `${index === 0 ? `M${left} ` : `H${x(time)}V`}${y(data[series] ?? data.currentReplicas ?? 0)}`,
      )
      .join("") + `H${right}`;
  return html`<svg
      class="plot"
      viewBox="0 0 320 130"
      role="img"
      aria-label="Replicas from ${timeOfDay(start)} to ${timeOfDay(now)}"
    >
      ${[...new Set([0, Math.round(most / 2), most])].map(
        (replicas) =>
          svg`<path class="grid" d="M${left} ${y(replicas)}H${right}" /><text x=${left - 6} y=${y(replicas) + 3} text-anchor="end">${replicas}</text>`,
      )}
      <path class="area" d="${steps("currentReplicas")}V${bottom}H${left}z" />
      <path class="current" d=${steps("currentReplicas")} />
      <path class="desired" d=${steps("desiredReplicas")} />
      <text x=${left} y="126">${timeOfDay(start)}</text>
      <text x=${right} y="126" text-anchor="end">${timeOfDay(now)}</text>
    </svg>
    <p class="plot-key muted"><span class="current">Current replicas</span><span class="desired">Desired</span></p>`;
}
