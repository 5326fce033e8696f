import { call, queryOf } from "../api/client.js";
import { Reading } from "../api/reading.js";
import { HEALTH } from "../diagram/pod-box.js";
import { count, identityOf } from "../ui/format.js";
import { html, nothing, repeat } from "../ui/lit.js";
import { badge, causeChain, empty, loading, objectName, problem, segments } from "../ui/parts.js";
import { ActionRuns } from "./action-runs.js";
import { actionsFor } from "./actions.js";
import { COMPONENT_ROLES, CONTROLLER_ROLE } from "./components.js";
import { endOf, eventList } from "./event-list.js";
import { faultTile } from "./faults.js";
import { noticeList } from "./not-simulated.js";
import { countsOf, standingOf } from "./workloads.js";

/** @typedef {"Describe" | "YAML" | "Logs" | "Diagnosis"} Aspect */
/** @typedef {Api.Inspection & {aspect: Aspect, diagnosis?: {causes: Api.Cause[], notices: Api.Notice[]}}} Findings */

/** The selected box as it is now: what kubectl says of it, why it is unwell, and what can be done to it. @implements {Panel} */
export class Inspector {
  /** @type {Aspect} */
  #aspect = "Describe";
  /** Each selection has its own, so that a slow answer cannot pass for another object's. @type {Reading<Findings>} */
  #reading = new Reading();
  /** As last seen, for when the Pod is gone. @type {Api.Reference | undefined} */
  #owner;
  #output = "";
  #runs;
  #lab;

  /** @param {import("../lab/lab.js").Lab} lab @param {AbortSignal} signal */
  constructor(lab, signal) {
    this.#lab = lab;
    this.#runs = new ActionRuns(lab, signal);
  }

  /** How many actions are running. */
  get tally() {
    return this.#runs.running.length;
  }

  opened() {
    this.#reading = new Reading();
    this.#owner = undefined;
  }

  view() {
    const { selection: object, overview } = this.#lab;
    if (!object || !overview) {
      return html`<h2>Inspect</h2>
        ${this.#runs.view(object)}
        ${empty("search", "Nothing selected", "Select a Pod, a node, a Service or any other box in the diagram.")}`;
    }
    const isComponent = object.kind === "Component" || object.kind === "Controller";
    const findings = isComponent ? undefined : this.#reading.follow(this.#lab.version, () => this.#read(object));
    const state = isComponent ? { exists: true } : findings;
    // A fault names a controller as a component.
    const identity = identityOf(isComponent ? { ...object, kind: "Component" } : object);
    const faults = (overview.faults ?? []).filter((fault) =>
      fault.affected?.some((each) => identityOf(each) === identity),
    );
    return html`<div class="row top">
        ${badge("info", object.kind)}
        <h2>${objectName(object)}</h2>
      </div>
      ${state ? [standing(state), this.#buttons(object, state, overview)] : nothing}${this.#runs.view(object)}
      ${repeat(
        faults,
        ({ id }) => id,
        (fault) => faultTile(this.#lab, fault, false),
      )}
      ${isComponent ? this.#component(object) : this.#object(object, findings, faults.length > 0)}`;
  }

  /** @param {Api.Reference} object @param {Api.Inspection} state @param {Api.Overview} overview */
  #buttons(object, state, overview) {
    const actions = actionsFor(object, state, overview).filter(
      (action) => !this.#lab.isFrozen && ("command" in action || this.#lab.allows("chaos")),
    );
    /** @param {import("./actions.js").Action} action */
    const perform = async (action) => {
      await this.#runs.start(object, action);
      this.#reading.refresh();
    };
    return actions.length > 0
      ? html`<div class="row wraps actions">
          ${actions.map((action) => html`<button class="small" aria-disabled=${this.#runs.isRunning(action)} @click=${() => perform(action)}>${action.label}</button>`)}
        </div>`
      : nothing;
  }

  /** @param {Api.Reference} component */
  #component({ name }) {
    const role = COMPONENT_ROLES[name];
    if (role && name !== "scheduler") return html`<p>${role}</p>`;
    const window = this.#lab.history.window({ types: [role ? "scheduling" : "decision"] });
    const events = window.events.filter((event) => event.type === "scheduling" || event.data.component === name);
    return html`<p>${role ?? CONTROLLER_ROLE}</p>
      <h3>What it did</h3>
      ${eventList(events)}${endOf(window, events.length, html`<p class="muted">Nothing yet.</p>`)}`;
  }

  /** @param {Api.Reference} object @param {Findings | undefined} findings @param {boolean} hasFaults */
  #object(object, findings, hasFaults) {
    if (findings?.exists === false) return this.#gone(object);
    const aspect = this.#aspectOf(object);
    const choose = (/** @type {Aspect} */ chosen) => {
      this.#aspect = chosen;
      this.#reading.refresh();
    };
    const { failure } = this.#reading;
    const content = () =>
      findings?.aspect !== aspect
        ? loading()
        : findings.diagnosis
          ? verdict(findings, hasFaults)
          : this.#printed(findings);
    return html`${segments("Aspect", this.#aspectsOf(object), aspect, choose)}${failure ? problem(failure) : content()}`;
  }

  /** @param {Api.Reference} object */
  #gone({ kind }) {
    const owner = this.#owner;
    return html`${empty("trash", "It is gone", `The cluster has no ${kind} of this name now.`)}
    ${owner ? html`<button class="tile" @click=${() => this.#lab.select(owner)}><span>Inspect its ${owner.kind} ${objectName(owner)}</span></button>` : nothing}`;
  }

  /** @param {Findings} findings */
  #printed({ aspect, command, output }) {
    const selection = getSelection();
    // New text would undo the selection of someone who is copying.
    if (selection?.isCollapsed !== false || !selection.anchorNode?.parentElement?.closest(".output")) {
      this.#output = output || "(nothing)";
    }
    return html`<div class="output ${aspect === "Logs" ? "tail" : ""}" role="group" aria-label=${aspect} tabindex="0">
      <pre><b>$ ${command}</b>${"\n"}${this.#output}</pre>
    </div>`;
  }

  /** @param {Api.Reference} object */
  #aspectsOf(object) {
    /** @type {Aspect[]} */
    const aspects = ["Describe", "YAML"];
    if (object.kind === "Pod") aspects.push("Logs");
    if (this.#lab.allows("diagnosis")) aspects.push("Diagnosis");
    return aspects;
  }

  /** @param {Api.Reference} object */
  #aspectOf(object) {
    return this.#aspectsOf(object).includes(this.#aspect) ? this.#aspect : "Describe";
  }

  /** @param {Api.Reference} object @returns {Promise<Findings>} */
  async #read(object) {
    const { kind, namespace, name } = object;
    const aspect = this.#aspectOf(object);
    const which = { object: `${kind.toLowerCase()}/${name}`, namespace };
    const view = aspect === "Diagnosis" ? "" : aspect.toLowerCase();
    /** @type {Api.Inspection} */
    const state = await call("GET", `${this.#lab.path}/inspection?${queryOf({ ...which, view })}`);
    if (state.pod?.owner && object === this.#lab.selection) this.#owner = { ...state.pod.owner, namespace };
    return view || !state.exists
      ? { ...state, aspect }
      : { ...state, aspect, diagnosis: await call("GET", `${this.#lab.path}/diagnosis?${queryOf(which)}`) };
  }
}

/** @param {Api.Inspection} state */
function standing({ pod, workload, terminating }) {
  if (pod) {
    const facts = [`${pod.readyContainers}/${pod.totalContainers} ready`, count(pod.restarts, "restart"), pod.node];
    return html`<p class="standing muted">
      ${badge(HEALTH[pod.health].tone, pod.status)} ${facts.filter(Boolean).join(" · ")}
    </p>`;
  }
  if (terminating) return html`<p class="standing">${badge("quiet", "Terminating")}</p>`;
  return workload
    ? html`<p class="standing muted">
        ${badge(standingOf(workload).tone, standingOf(workload).words)} ${countsOf(workload)}
      </p>`
    : nothing;
}

/** @param {Findings} findings @param {boolean} hasFaults */
function verdict(findings, hasFaults) {
  const { causes = [], notices = [] } = findings.diagnosis ?? {};
  return html`${causes.length > 0 ? causeChain(causes) : noCause(findings, hasFaults)}${notices.length > 0 ? noticeList(notices) : nothing}`;
}

/** To find no cause is not always to be healthy. @param {Findings} findings @param {boolean} hasFaults */
function noCause({ terminating, pod }, hasFaults) {
  if (terminating) return empty("trash", "Being deleted", "Nothing holds it up so far.");
  if (hasFaults) return empty("bolt", "No symptom yet", "A fault is in effect on it.");
  if (pod?.health === "unsteady")
    return empty("loop", "Running again", "A container has lately restarted. Describe says why.");
  return empty("check", "Healthy", "Nothing is wrong with it.");
}
