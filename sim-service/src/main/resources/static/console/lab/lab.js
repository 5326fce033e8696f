import { call, simulationPath } from "../api/client.js";
import { recentEvents } from "../api/history.js";
import { Poller } from "../api/poller.js";
import { follow } from "../api/streams.js";
import { notify } from "../ui/notices.js";
import { redraw } from "../ui/screen.js";

/** Of each type, so that a flood of one does not push the others out. */
const MAX_EVENTS_KEPT = 400;
const REFRESH_MILLIS = 1000;
const STREAMED_TYPES = "kubernetes,decision,scheduling,autoscaling,command,chaos,scenario,message";

/** The terminal in which the inspector reads objects. Its commands are left out of histories. */
export const INSPECTOR_TERMINAL = "inspector";

/** Whether a person meant this command. @param {Api.EventOf<"command">} event */
export function isDeliberate(event) {
  return event.data.terminal !== INSPECTOR_TERMINAL && event.data.command.trim() !== "";
}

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
  /** @type {Map<string, Api.Event[]>} */
  #events = new Map();
  #following = false;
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
    this.#signal = signal;
    this.#listener = listener;
    this.poller = new Poller(() => this.#read(), REFRESH_MILLIS, signal);
  }

  /** @param {"chaos" | "diagnosis" | "export"} feature */
  allows(feature) {
    return this.instructs || !this.simulation?.scenario || Boolean(this.scenario?.allow?.includes(feature));
  }

  /** @param {Api.Reference} object */
  select(object) {
    this.selection = object;
    this.#listener.selected();
    redraw();
  }

  /** Oldest first. @template {keyof Api.EventData} Type @param {...Type} types */
  events(...types) {
    const events = types.flatMap((type) => this.#events.get(type) ?? []).sort((one, other) => one.id - other.id);
    return /** @type {Extract<Api.Event, {type: Type}>[]} */ (events);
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
    if (simulation.scenario) {
      this.scenario ??= await call("GET", `${this.path}/scenario`);
      this.progress = await call("GET", `${this.path}/progress`);
    }
    this.simulation = simulation;
    if (simulation.state === "failed") {
      // The history needs no engine, and the timeline is the way back.
      if (this.#events.size === 0) await this.#readHistory();
      return;
    }
    this.overview = await call("GET", `${this.path}/overview`);
    if (!this.#following) await this.#follow();
  }

  async #readHistory() {
    const events = await recentEvents(this.path);
    this.#events.clear();
    events.forEach((event) => this.#keep(event));
    return events.at(-1)?.id ?? 0;
  }

  async #follow() {
    const after = String(await this.#readHistory());
    this.#following = true;
    const stream = `${this.path}/events/stream?type=${STREAMED_TYPES}`;
    // Whatever refuses the stream refuses the next read too, which reports it or else follows again.
    follow(stream, after, this.#signal, (event) => this.#receive(event)).catch(() => (this.#following = false));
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
    this.#keep(event);
    this.poller.refresh();
  }

  /** @param {Api.Event} event */
  #keep(event) {
    if (event.type === "command" && !isDeliberate(event)) return;
    const kept = this.#events.get(event.type) ?? [];
    if (kept.push(event) > MAX_EVENTS_KEPT) kept.shift();
    this.#events.set(event.type, kept);
  }
}
