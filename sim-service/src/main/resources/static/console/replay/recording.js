import { call, classPath, isTransient, messageOf, queryOf } from "../api/client.js";
import { redraw } from "../ui/screen.js";

const PAGE_LIMIT = 200;

/** @typedef {{className: string, assignment: string, subject: string, number: number}} AttemptName */

/** An attempt's steps, and its cluster at the step that is chosen. Step 0 is the start. */
export class Recording {
  /** @type {Api.ReplayStep[]} */
  steps = [];
  /** @type {Omit<Api.Replay, "items"> | undefined} */
  outline;
  index = 0;
  /** The last that was read, which is an earlier choice's while `isStale`. @type {Api.ReplayMoment | undefined} */
  moment;
  failure = "";
  mayRetry = false;
  /** @type {Api.Reference | undefined} */
  selection;
  /** @type {"Describe" | "YAML" | "Logs"} */
  aspect = "Describe";
  focus = { namespace: "", search: "", skipPods: 0 };
  isNarrowed = false;
  /** @type {string | undefined} */
  #readQuery;
  #isReading = false;
  #path;

  /** @param {AttemptName} attempt */
  constructor({ className, assignment, subject, number }) {
    this.#path = classPath(className, "assignments", assignment, "attempts", subject, number, "replay");
  }

  get isStale() {
    return this.#readQuery !== this.#query();
  }

  /** Without a replay, only the state that was handed in is known. */
  get hasCluster() {
    return this.outline?.method === "replay" || this.index === this.outline?.total;
  }

  /** Whether the selected box is an object of the cluster, and not one of its programs. */
  get isInspectable() {
    return this.selection !== undefined && !["Component", "Controller"].includes(this.selection.kind);
  }

  /** @param {AbortSignal} signal */
  async readSteps(signal) {
    /** @type {Api.ReplayStep[]} */
    const steps = [];
    /** @type {string | undefined} */
    let after;
    do {
      /** @type {Api.Replay & {next: string | null}} */
      const { items, next, ...outline } = await call("GET", `${this.#path}?${queryOf({ limit: PAGE_LIMIT, after })}`);
      steps.push(...items);
      [this.steps, this.outline, after] = [steps, outline, next ?? undefined];
      this.#changed();
    } while (after && !signal.aborted);
  }

  /** @param {number} index */
  go(index) {
    this.index = Math.max(0, Math.min(index, this.steps.length));
    this.#changed();
  }

  /** @param {Api.Reference} [object] */
  select(object) {
    this.selection = object && { kind: object.kind, namespace: object.namespace, name: object.name };
    if (object?.kind !== "Pod" && this.aspect === "Logs") this.aspect = "Describe";
    this.#changed();
  }

  /** @param {Recording["aspect"]} aspect */
  inspect(aspect) {
    this.aspect = aspect;
    this.#changed();
  }

  /** A replay has no search, so a node's Pods that are not drawn are listed by describing the node. @param {{search?: string}} focus */
  narrow({ search = "" }) {
    this.select({ kind: "Node", name: search.replaceAll('"', "") });
  }

  retry() {
    this.#readQuery = undefined;
    this.#changed();
  }

  #changed() {
    void this.#readMoment();
    redraw();
  }

  #query() {
    const chosen = this.isInspectable ? this.selection : undefined;
    const object = chosen && `${chosen.kind.toLowerCase()}/${chosen.name}`;
    return `${this.index}?${queryOf({ object, namespace: chosen?.namespace, view: chosen && this.aspect.toLowerCase() })}`;
  }

  /** One at a time, and only the latest choice, since each costs the service a replay. */
  async #readMoment() {
    if (this.#isReading) return;
    this.#isReading = true;
    while (this.isStale && this.hasCluster) {
      const query = this.#query();
      try {
        [this.moment, this.failure] = [await call("GET", `${this.#path}/${query}`), ""];
      } catch (error) {
        [this.moment, this.failure, this.mayRetry] = [undefined, messageOf(error), isTransient(error)];
      }
      this.#readQuery = query;
      redraw();
    }
    this.#isReading = false;
  }
}
