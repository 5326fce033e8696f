import { redraw } from "../ui/screen.js";
import { isTransient, messageOf } from "./client.js";
import { pause } from "./streams.js";

const MIN_GAP_MILLIS = 250;

/** Keeps a page's data fresh, one read at a time, and knows whether it is. */
export class Poller {
  /** The service does not answer, and what is shown may be stale. */
  reconnecting = false;
  /** Why the service refuses. Only `refresh` asks again. */
  failure = "";
  #wanted = true;

  /** @param {() => Promise<void>} read @param {number} periodMillis @param {AbortSignal} signal */
  constructor(read, periodMillis, signal) {
    queueMicrotask(() => void this.#run(read, periodMillis, signal));
  }

  /** Reads again soon. */
  refresh() {
    this.#wanted = true;
  }

  /** @param {() => Promise<void>} read @param {number} periodMillis @param {AbortSignal} signal */
  async #run(read, periodMillis, signal) {
    let due = 0;
    while (!signal.aborted) {
      if (this.#wanted || (performance.now() >= due && !document.hidden && !this.failure)) {
        this.#wanted = false;
        await this.#attempt(read);
        due = performance.now() + periodMillis - MIN_GAP_MILLIS;
      }
      await pause(MIN_GAP_MILLIS);
    }
  }

  /** @param {() => Promise<void>} read */
  async #attempt(read) {
    try {
      await read();
      this.reconnecting = false;
      this.failure = "";
    } catch (error) {
      this.reconnecting = isTransient(error);
      this.failure = this.reconnecting ? "" : messageOf(error);
    }
    redraw();
  }
}
