import { qualifiedName, timeOfDay } from "../ui/format.js";
import { html, nothing, svg } from "../ui/lit.js";
import { badge, empty } from "../ui/parts.js";

const PLOTTED_CALCULATIONS = 80;
const PLOT = { left: 26, right: 312, top: 10, bottom: 110 };

/** Each autoscaler's latest calculation, step by step, and its replicas over time. @implements {Panel} */
export class AutoscalingPanel {
  #lab;

  /** @param {import("../lab/lab.js").Lab} lab */
  constructor(lab) {
    this.#lab = lab;
  }

  view() {
    const autoscalers = this.#lab.overview?.autoscalers ?? [];
    return html`<h2>Autoscaling</h2>
      ${autoscalers.length === 0 ? empty("trend", "No autoscalers", html`Try <code>kubectl autoscale deployment web --max=8</code>, then add load from Chaos.`) : nothing}
      ${autoscalers.map((autoscaler) => this.#autoscaler(autoscaler))}`;
  }

  /** @param {Api.Autoscaler} autoscaler */
  #autoscaler(autoscaler) {
    const name = qualifiedName(autoscaler);
    const calculations = this.#lab
      .events("autoscaling")
      .filter(
        (event) =>
          event.timeline === this.#lab.simulation?.timeline && event.object && qualifiedName(event.object) === name,
      )
      .slice(-PLOTTED_CALCULATIONS);
    const latest = calculations.at(-1);
    return html`<div class="tile">
      <div class="row">
        <strong class="clip grow">${name}</strong
        >${badge("info", `${autoscaler.current} now, ${autoscaler.desired} desired`)}
      </div>
      <p class="muted">${[`${autoscaler.min} to ${autoscaler.max} replicas`, ...autoscaler.metrics].join(" · ")}</p>
      ${
        latest
          ? html`${plot(calculations, autoscaler.max, this.#lab.overview?.now ?? latest.time)}
              <h3>Calculation at ${timeOfDay(latest.time)}</h3>
              <ol class="steps">
                ${latest.data.steps.map((step) => html`<li>${step}</li>`)}
              </ol>`
          : html`<p class="muted">Waiting for its next calculation.</p>`
      }
    </div>`;
  }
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
