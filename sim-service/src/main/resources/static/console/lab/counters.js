import { percent } from "../ui/format.js";
import { html } from "../ui/lit.js";

const COMPACT = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 3 });

/** @param {Api.Overview["counters"]} counts */
export function counters(counts) {
  const success = counts.clientSuccessRate;
  return html`<dl class="counters">
    ${counter("Pods ready", `${counts.podsReady}/${counts.pods}`)}
    ${counter("Requests OK", success === undefined ? "–" : percent(success), success !== undefined && success < 1)}
    ${counter("Scheduled", counts.scheduled)}
    ${counter("Unschedulable", counts.unschedulable, counts.unschedulable > 0)} ${counter("Restarts", counts.restarts)}
    ${counter("OOM kills", counts.oomKills)} ${counter("Evictions", counts.evictions)}
    ${counter("API calls", counts.apiRequests)}
  </dl>`;
}

/** @param {string} label @param {number | string} value */
function counter(label, value, alarming = false) {
  return html`<div class=${alarming ? "alarming" : ""}>
    <dt>${label}</dt>
    <dd>${typeof value === "number" ? COMPACT.format(value) : value}</dd>
  </div>`;
}
