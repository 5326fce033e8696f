import { redraw } from "../ui/screen.js";
import { call, isTransient, messageOf, queryOf } from "./client.js";
import { finds } from "./search.js";
import { RETRY_MILLIS } from "./streams.js";

const FIRST_SIZE = 100;
const MAX_SIZE = 5000;
const PAGE_LIMIT = 1000;

/**
 * @template {keyof Api.EventData} Type
 * @typedef {object} EventQuery
 * @property {Type[]} types
 * @property {Api.Reference} [object]
 * @property {string} [namespace]
 * @property {string} [search]
 * @property {boolean} [abandoned] whether it includes what a rewind has undone
 */

/** The latest events that answer a query, which can be widened into the past. @template {keyof Api.EventData} Type */
export class EventWindow {
  /** Newest first. @type {Extract<Api.Event, {type: Type}>[]} */
  events = [];
  loaded = false;
  hasEarlier = false;
  failure = "";
  #size = FIRST_SIZE;
  #retryAt = Infinity;
  #path;
  #query;

  /** @param {string} simulationPath @param {EventQuery<Type>} query */
  constructor(simulationPath, query) {
    this.#path = `${simulationPath}/events/latest`;
    this.#query = query;
  }

  get isFull() {
    return this.#size >= MAX_SIZE;
  }

  widen() {
    this.#size = Math.min(MAX_SIZE, 2 * this.#size);
    return this.read();
  }

  /** Reads again if the last try failed for a passing cause. */
  retry() {
    if (performance.now() >= this.#retryAt) void this.read();
  }

  async read() {
    this.#retryAt = Infinity;
    try {
      const { events, hasEarlier } = await this.#fetch();
      // Some may have come by the stream meanwhile.
      const newer = this.events.filter((event) => event.id > (events[0]?.id ?? 0));
      [this.events, this.hasEarlier, this.loaded, this.failure] = [[...newer, ...events], hasEarlier, true, ""];
    } catch (error) {
      this.failure = messageOf(error);
      if (isTransient(error)) this.#retryAt = performance.now() + RETRY_MILLIS;
    }
    redraw();
  }

  /** Takes a new event, if it answers the query. @param {Api.Event} event */
  offer(event) {
    const { types, object, namespace, search = "" } = this.#query;
    const about = event.object;
    if (
      event.id > (this.events[0]?.id ?? 0) &&
      types.some((type) => type === event.type) &&
      (!object || (object.kind === about?.kind && object.name === about.name)) &&
      (!namespace || namespace === about?.namespace) &&
      finds(search, `${event.message} ${about ? `${about.kind} ${about.namespace ?? ""}/${about.name}` : ""}`)
    ) {
      this.events.unshift(/** @type {Extract<Api.Event, {type: Type}>} */ (event));
      this.hasEarlier ||= this.events.length > this.#size;
      this.events.splice(this.#size);
    }
  }

  async #fetch() {
    const { types, object, namespace, search, abandoned = false } = this.#query;
    const filters = { type: types.join(), object: object && `${object.kind}/${object.name}`, namespace, search };
    /** @type {Extract<Api.Event, {type: Type}>[]} */
    const events = [];
    /** @type {string | undefined} */
    let before;
    do {
      const limit = Math.min(PAGE_LIMIT, this.#size - events.length);
      /** @type {{items: typeof events, next: string | null}} */
      const page = await call(
        "GET",
        `${this.#path}?${queryOf({ ...filters, abandoned: String(abandoned), limit, before })}`,
      );
      events.push(...page.items);
      before = page.next ?? undefined;
    } while (before && events.length < this.#size);
    return { events, hasEarlier: before !== undefined };
  }
}
