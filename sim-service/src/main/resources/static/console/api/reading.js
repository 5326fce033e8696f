import { redraw } from "../ui/screen.js";
import { isTransient, messageOf } from "./client.js";

const MIN_GAP_MILLIS = 1200;
/** A reading that is slow to make, as in a large lab, is made less often. */
const GAP_PER_MILLI_SPENT = 5;
const MAX_GAP_MILLIS = 15_000;

/**
 * Something that a panel reads for itself. The panel asks for it each time that it is drawn, so it is kept fresh for just
 * as long as it is on show.
 * @template T
 */
export class Reading {
  /** @type {T | undefined} */
  value;
  failure = "";
  /** @type {string | undefined} */
  #version;
  #dueAt = 0;
  #busy = false;
  #urgent = false;

  /** Reads again if the version is another than last time. @param {string} version @param {() => Promise<T>} read */
  follow(version, read) {
    if (!this.#busy && (this.#urgent || (version !== this.#version && performance.now() >= this.#dueAt))) {
      void this.#read(version, read);
    }
    return this.value;
  }

  /** Has the next drawing read at once. */
  refresh() {
    this.#urgent = true;
    redraw();
  }

  /** @param {string} version @param {() => Promise<T>} read */
  async #read(version, read) {
    [this.#busy, this.#urgent, this.#version] = [true, false, version];
    const start = performance.now();
    try {
      this.value = await read();
      this.failure = "";
    } catch (error) {
      this.failure = messageOf(error);
      if (isTransient(error)) this.#version = undefined;
    }
    const gap = GAP_PER_MILLI_SPENT * (performance.now() - start);
    this.#dueAt = start + Math.min(MAX_GAP_MILLIS, Math.max(MIN_GAP_MILLIS, gap));
    this.#busy = false;
    redraw();
  }
}
