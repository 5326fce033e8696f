import { call } from "../api/client.js";
import { EventWindow } from "../api/event-window.js";
import { follow } from "../api/streams.js";

const MAX_WINDOWS = 12;
const STREAMED_TYPES = "kubernetes,decision,scheduling,autoscaling,command,chaos,scenario,message";

/** A lab's events: the stream of new ones, and the windows on them that the panels have asked for. */
export class LabHistory {
  /** @type {number | undefined} */
  lastId;
  #timeline = 0;
  #following = false;
  /** The one that was used last comes last. @type {Map<string, Pick<EventWindow<never>, "offer" | "read" | "retry">>} */
  #windows = new Map();
  #path;

  /** @param {string} simulationPath */
  constructor(simulationPath) {
    this.#path = simulationPath;
  }

  /** @template {keyof Api.EventData} Type @param {import("../api/event-window.js").EventQuery<Type>} query */
  window(query) {
    const key = JSON.stringify(query);
    const known = this.#windows.get(key);
    const window = known ?? new EventWindow(this.#path, query);
    if (known) known.retry();
    else void window.read();
    this.#windows.delete(key);
    this.#windows.set(key, window);
    const [oldest = ""] = this.#windows.keys();
    if (this.#windows.size > MAX_WINDOWS) this.#windows.delete(oldest);
    return /** @type {EventWindow<Type>} */ (window);
  }

  /** Finds where the stream is to begin. That comes before any window, so no event falls between the two. */
  async begin() {
    if (this.lastId !== undefined) return;
    /** @type {{items: Api.Event[]}} */
    const { items } = await call("GET", `${this.#path}/events/latest?limit=1`);
    this.lastId = items[0]?.id ?? 0;
  }

  /** A rewind changes which events are abandoned, so all are read again. @param {number} timeline */
  enter(timeline) {
    if (timeline <= this.#timeline) return;
    this.#timeline = timeline;
    this.#windows.clear();
  }

  /** @param {AbortSignal} signal @param {(event: Api.Event) => void} receive */
  follow(signal, receive) {
    if (this.#following) return;
    this.#following = true;
    // Whatever refuses the stream refuses the lab's next read too, which reports it or else follows again.
    follow(`${this.#path}/events/stream?type=${STREAMED_TYPES}`, String(this.lastId), signal, (event) => {
      if (event.type !== "message") this.#keep(event);
      receive(event);
    }).catch(() => (this.#following = false));
  }

  /** @param {Api.Event} event */
  #keep(event) {
    this.lastId = event.id;
    this.enter(event.timeline);
    if (event.timeline === this.#timeline) this.#windows.forEach((window) => window.offer(event));
  }
}
