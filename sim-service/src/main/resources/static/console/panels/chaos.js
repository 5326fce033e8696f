import { field, openDialog } from "../ui/dialogs.js";
import { percent, qualifiedName, timeOfDay } from "../ui/format.js";
import { icon } from "../ui/icons.js";
import { html, nothing } from "../ui/lit.js";
import { attempt, notify } from "../ui/notices.js";
import { badge } from "../ui/parts.js";
import { faultDialog } from "./fault-dialog.js";

/** @typedef {[label: string, fault: object]} Shortcut */

/** @type {Shortcut[]} */
const FAULTS = [
  ["Kill a node", { type: "node-kill" }],
  ["Restore nodes", { type: "node-restore" }],
  ["Kill a Pod", { type: "pod-kill" }],
  ["Crash a container", { type: "container-crash" }],
  ["Leak memory", { type: "memory-leak" }],
  ["Add a node", { type: "node-add" }],
  ["DNS outage", { type: "dns-outage" }],
  ["Registry outage", { type: "registry-outage" }],
];

/** @type {Shortcut[]} */
const LOADS = [
  ["Spike ×10", { type: "load-spike", factor: 10 }],
  ["Calm", { type: "load-calm" }],
  ["Stop all", { type: "load-stop" }],
];

/** Faults and load. @implements {Panel} */
export class ChaosPanel {
  #lab;

  /** @param {import("../lab/lab.js").Lab} lab */
  constructor(lab) {
    this.#lab = lab;
  }

  view() {
    const { faults = [], traffic = [] } = this.#lab.overview ?? {};
    const allowed = this.#lab.allows("chaos");
    return html`<h2>Chaos</h2>
      ${
        allowed
          ? html`<p class="muted">The seed picks the victim. To pick one yourself, select its box in the diagram.</p>
              <div class="buttons">${this.#buttons(FAULTS)}</div>
              <button @click=${() => attempt(() => faultDialog((fault) => this.#inject(fault)))}>
                ${icon("bolt")}Any fault…
              </button>
              <h3>In effect</h3>
              ${faults.length > 0 ? faults.map((fault) => this.#fault(fault)) : html`<p class="muted">No faults.</p>`}`
          : html`<p class="muted">This scenario does not let students inject faults.</p>`
      }
      <h3>Load</h3>
      ${traffic.map((client) => this.#client(client))}
      <div class="row wraps">
        <button @click=${() => this.#addTraffic()}>${icon("plus")}Traffic…</button>
        ${allowed && traffic.length > 0 ? this.#buttons(LOADS) : nothing}
      </div>`;
  }

  /** @param {Shortcut[]} shortcuts */
  #buttons(shortcuts) {
    return shortcuts.map(
      ([label, fault]) => html`<button @click=${() => attempt(() => this.#inject(fault))}>${label}</button>`,
    );
  }

  /** @param {object} request */
  async #inject(request) {
    /** @type {Api.Fault} */
    const fault = await this.#lab.change("POST", "/chaos", request);
    notify(
      [
        `Injected ${fault.type}${fault.affected?.length ? ` on ${victimsOf(fault)}` : ""}.`,
        ...(fault.warnings ?? []),
      ].join(" "),
    );
  }

  /** @param {Api.Fault} fault */
  #fault(fault) {
    return html`<div class="tile">
      <div class="row">
        ${badge("bad", fault.type)}<span class="muted grow"
          >${fault.endsAt ? `until ${timeOfDay(fault.endsAt)}` : "until healed"}</span
        >
        <button
          class="small"
          ?disabled=${!this.#mayUndo(fault)}
          aria-label="Heal ${fault.type}"
          @click=${() => attempt(() => this.#lab.change("DELETE", `/chaos/${fault.id}`))}
        >
          Heal
        </button>
      </div>
      ${fault.affected?.length ? html`<p class="breaks">${victimsOf(fault)}</p>` : nothing}
    </div>`;
  }

  /** @param {Api.Traffic} client */
  #client({ name, url, successRate, effectiveRequestsPerSecond, reason, role }) {
    const remove = () => attempt(() => this.#lab.change("DELETE", `/traffic/${encodeURIComponent(name)}`));
    return html`<div class="tile">
      <div class="row">
        <strong class="clip grow">${name}</strong
        >${badge(successRate < 1 ? "bad" : "good", `${percent(successRate)} OK`)}
        ${this.#mayUndo({ role }) ? html`<button class="small" aria-label="Remove ${name}" @click=${remove}>Remove</button>` : nothing}
      </div>
      <p class="muted breaks">${+effectiveRequestsPerSecond.toFixed(1)} a second to ${url}</p>
      ${reason ? html`<p class="failed">${reason}</p>` : nothing}
    </div>`;
  }

  /** A student may undo only what a student did. @param {{role?: string | undefined}} thing */
  #mayUndo({ role }) {
    return this.#lab.instructs || (role ? role === "student" : !this.#lab.simulation?.scenario);
  }

  #addTraffic() {
    const service = this.#lab.overview?.services.find((each) => qualifiedName(each) !== "kubernetes");
    const url = service ? `http://${service.name}.${service.namespace}:${service.ports[0] ?? 80}` : "";
    openDialog({
      title: "Steady traffic",
      confirm: "Start",
      body: () =>
        html`${field("Name", "name", { value: "visitors", required: true })}
        ${field("URL", "url", { value: url, placeholder: "http://web.default", required: true })}
        ${field("Requests a second", "rate", { type: "number", value: 50, required: true })}`,
      submit: ({ name = "", url, rate }) =>
        this.#lab.change("PUT", `/traffic/${encodeURIComponent(name)}`, { url, requestsPerSecond: Number(rate) }),
    });
  }
}

/** @param {Api.Fault} fault */
function victimsOf({ affected = [] }) {
  const named = affected.slice(0, 3).map(qualifiedName).join(", ");
  return affected.length > 3 ? `${named} and ${affected.length - 3} more` : named;
}
