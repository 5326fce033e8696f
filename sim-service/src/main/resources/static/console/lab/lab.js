import { call, queryOf, simulationPath } from "../api/client.js";
import { Poller } from "../api/poller.js";
import { tabMemory } from "../api/storage.js";
import { notify } from "../ui/notices.js";
import { redraw } from "../ui/screen.js";
import { LabHistory } from "./history.js";

const REFRESH_MILLIS = 1000;

/** The part of the cluster that the page shows. @typedef {{namespace: string, search: string, skipPods: number}} Focus */

/** All that the page knows of one simulation, kept up to date. */
export class Lab {
  /** @type {Api.Simulation | undefined} */
  simulation;
  /** @type {Api.Overview | undefined} */
  overview;
  /** @type {Api.Scenario | undefined} */
  scenario;
  /** @type {Api.Progress | undefined} */
  progress;
  /** The box that is inspected. @type {Api.Reference | undefined} */
  selection;
  /** As it was asked for. @type {Focus} */
  wantedFocus;
  /** As the overview has it. @type {Focus} */
  focus;
  #signal;
  #listener;

  /**
   * @param {string} name @param {Api.Identity} identity @param {AbortSignal} signal
   * @param {{hop: (event: Api.EventOf<"message">) => void, selected: () => void}} listener
   */
  constructor(name, identity, signal, listener) {
    this.name = name;
    this.path = simulationPath(name);
    this.instructs = identity.role === "instructor";
    this.history = new LabHistory(this.path);
    this.focus = this.wantedFocus = { namespace: tabMemory.read(`namespace.${name}`, ""), search: "", skipPods: 0 };
    this.#signal = signal;
    this.#listener = listener;
    this.poller = new Poller(() => this.#read(), REFRESH_MILLIS, signal);
  }

  /** Another whenever anything in the lab may have changed. */
  get version() {
    return [
      this.simulation?.timeline,
      this.overview?.now,
      this.overview?.counters.revision,
      this.history.lastId,
    ].join();
  }

  /** Whether a namespace or a search leaves something out of the overview. */
  get isNarrowed() {
    return this.focus.namespace !== "" || this.focus.search.trim() !== "";
  }

  /** @param {"chaos" | "diagnosis" | "export"} feature */
  allows(feature) {
    return this.instructs || !this.simulation?.scenario || Boolean(this.scenario?.allow?.includes(feature));
  }

  /** @param {Api.Reference} object */
  select({ kind, namespace, name }) {
    this.selection = { kind, namespace, name };
    this.#listener.selected();
    redraw();
  }

  /** @param {Partial<Focus>} change */
  narrow(change) {
    this.wantedFocus = { ...this.wantedFocus, skipPods: 0, ...change };
    tabMemory.write(`namespace.${this.name}`, this.wantedFocus.namespace);
    this.poller.refresh();
    redraw();
  }

  /** Makes a call that changes the lab. @template T @param {string} method @param {string} path @param {unknown} [body] @returns {Promise<T>} */
  async change(method, path, body) {
    /** @type {T} */
    const answer = await call(method, this.path + path, body);
    this.poller.refresh();
    return answer;
  }

  async #read() {
    /** @type {Api.Simulation} */
    const simulation = await call("GET", this.path);
    // It has been deleted, and another lab has taken its name.
    if (this.simulation && this.simulation.createdAt !== simulation.createdAt) location.reload();
    if (simulation.scenario) {
      this.scenario ??= await call("GET", `${this.path}/scenario`);
      this.progress = await call("GET", `${this.path}/progress`);
    }
    await this.history.begin();
    this.history.enter(simulation.timeline);
    this.simulation = simulation;
    // The history needs no engine, and the timeline is the way back.
    if (simulation.state === "failed") return;
    const focus = this.wantedFocus;
    this.overview = await call("GET", `${this.path}/overview/search?${queryOf(focus)}`);
    this.focus = focus;
    this.history.follow(this.#signal, (event) => this.#receive(event));
  }

  /** @param {Api.Event} event */
  #receive(event) {
    if (event.type === "message") {
      this.#listener.hop(event);
      return;
    }
    if (event.type === "scenario" && event.data.kind !== "hint") {
      notify(event.message, event.data.kind === "message" ? "info" : "good");
    }
    this.poller.refresh();
  }
}
