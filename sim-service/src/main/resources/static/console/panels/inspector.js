import { call, messageOf } from "../api/client.js";
import { INSPECTOR_TERMINAL } from "../lab/lab.js";
import { qualifiedName } from "../ui/format.js";
import { html, nothing } from "../ui/lit.js";
import { badge, causeChain, empty, iconButton, loading, problem, segments } from "../ui/parts.js";
import { redraw } from "../ui/screen.js";
import { actionsFor, kubectlName } from "./actions.js";
import { COMPONENT_ROLES, CONTROLLER_ROLE } from "./components.js";
import { eventList } from "./event-list.js";
import { noticeList } from "./not-simulated.js";

/** @typedef {"Describe" | "YAML" | "Logs" | "Diagnosis"} Aspect */

const LOG_LINES = 200;

/**
 * The selected box: what kubectl says of it, why it is unwell, and what can be done to it. Its commands run clean, so
 * that the student's profile and kubeconfig cannot turn them on another object.
 * @implements {Panel}
 */
export class Inspector {
  /** @type {Aspect} */
  #aspect = "Describe";
  /** Each reading has its own holder, so that a slow one cannot overwrite a later one. @type {{content?: unknown}} */
  #reading = {};
  /** @type {{object: Api.Reference, ran: string, output: string} | undefined} */
  #lastAction;
  #lab;

  /** @param {import("../lab/lab.js").Lab} lab */
  constructor(lab) {
    this.#lab = lab;
  }

  opened() {
    void this.#read(this.#aspect);
  }

  view() {
    const { selection: object, overview } = this.#lab;
    if (!object || !overview) {
      return html`<h2>Inspect</h2>
        ${empty("search", "Nothing selected", "Select a Pod, a node, a Service or any other box in the diagram.")}`;
    }
    const actions = actionsFor(object, overview).filter((action) => "command" in action || this.#lab.allows("chaos"));
    const last = this.#lastAction?.object === object ? this.#lastAction : undefined;
    return html`<div class="row">
        ${badge("info", object.kind)}
        <h2 class="breaks">${qualifiedName(object)}</h2>
      </div>
      <div class="row wraps">
        ${actions.map((action) => html`<button class="small" @click=${() => this.#perform(object, action)}>${action.label}</button>`)}
      </div>
      ${
        last
          ? html`<div class="ran" role="status">
              <pre><b>${last.ran}</b></pre>
              <pre>${last.output}</pre>
            </div>`
          : nothing
      }
      ${
        isObject(object)
          ? html`<div class="row">
                ${segments("Aspect", this.#aspectsOf(object), this.#aspect, (aspect) => this.#read(aspect))}
                ${iconButton("loop", "Read again", () => this.#read(this.#aspect))}
              </div>
              ${this.#reading.content ?? loading()}`
          : this.#component(object)
      }`;
  }

  /** @param {Api.Reference} component */
  #component({ name }) {
    const events = this.#lab
      .events("decision", "scheduling")
      .filter((event) => (event.type === "decision" ? event.data.component : "scheduler") === name);
    return html`<p>${COMPONENT_ROLES[name] ?? CONTROLLER_ROLE}</p>
      ${
        events.length > 0
          ? html`<h3>What it did</h3>
              ${eventList(events)}`
          : nothing
      }`;
  }

  /** @param {Api.Reference} object */
  #aspectsOf(object) {
    /** @type {Aspect[]} */
    const aspects = ["Describe", "YAML"];
    if (object.kind === "Pod") aspects.push("Logs");
    if (this.#lab.allows("diagnosis")) aspects.push("Diagnosis");
    return aspects;
  }

  /** @param {Aspect} wanted */
  async #read(wanted) {
    const object = this.#lab.selection;
    if (!object || !isObject(object)) return;
    const aspect = (this.#aspect = this.#aspectsOf(object).includes(wanted) ? wanted : "Describe");
    /** @type {{content?: unknown}} */
    const reading = (this.#reading = {});
    redraw();
    const content = aspect === "Diagnosis" ? this.#diagnose(object) : this.#print(object, aspect);
    reading.content = await content.catch((error) => problem(messageOf(error)));
    redraw();
  }

  /** @param {Api.Reference} object @param {Exclude<Aspect, "Diagnosis">} aspect */
  async #print(object, aspect) {
    const name = kubectlName(object);
    const command = {
      Describe: `kubectl describe ${name}`,
      YAML: `kubectl get ${name} -o yaml`,
      Logs: `kubectl logs ${name} --all-containers --tail=${LOG_LINES}`,
    }[aspect];
    // A failure here is not the student's, and must not count as one on the dashboard.
    /** @type {Api.ExecResult} */
    const result = await call("POST", `${this.#lab.path}/exec`, {
      command: `${command} || true`,
      terminal: INSPECTOR_TERMINAL,
      clean: true,
    });
    return html`<pre
      class="output"
      tabindex="0"
    ><b>$ ${command}</b>${"\n"}${result.stdout + result.stderr || "(nothing)"}</pre>`;
  }

  /** @param {Api.Reference} object */
  async #diagnose({ kind, namespace, name }) {
    const query = new URLSearchParams({ object: `${kind.toLowerCase()}/${name}`, ...(namespace ? { namespace } : {}) });
    /** @type {{causes: Api.Cause[], notices: Api.Notice[]}} */
    const { causes, notices } = await call("GET", `${this.#lab.path}/diagnosis?${query}`);
    const verdict = causes.length > 0 ? causeChain(causes) : empty("check", "Healthy", "Nothing is wrong with it.");
    return html`${verdict}${notices.length > 0 ? noticeList(notices) : nothing}`;
  }

  /** @param {Api.Reference} object @param {import("./actions.js").Action} action */
  async #perform(object, action) {
    const ran = "command" in action ? `$ ${action.command}` : `POST /chaos ${JSON.stringify(action.fault)}`;
    const record = (this.#lastAction = { object, ran, output: "Running…" });
    redraw();
    record.output = await this.#send(action).catch(messageOf);
    redraw();
  }

  /** @param {import("./actions.js").Action} action */
  async #send(action) {
    if ("command" in action) {
      /** @type {Api.ExecResult} */
      const result = await this.#lab.change("POST", "/exec", {
        command: action.command,
        terminal: "actions",
        clean: true,
      });
      return (result.stdout + result.stderr).trimEnd();
    }
    /** @type {Api.Fault} */
    const fault = await this.#lab.change("POST", "/chaos", action.fault);
    return [`Injected ${fault.type}.`, ...(fault.warnings ?? [])].join("\n");
  }
}

/** @param {Api.Reference} box */
function isObject(box) {
  return box.kind !== "Component" && box.kind !== "Controller";
}
