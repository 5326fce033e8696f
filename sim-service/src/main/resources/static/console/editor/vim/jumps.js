import { Refusal } from "../text/buffer.js";

const MAX_JUMPS = 100;

/** The places that were jumped from, for Ctrl-O and Ctrl-I. */
export class Jumps {
  /** Names of marks. @type {symbol[]} */
  #places = [];
  #index = 0;
  #vim;

  /** @param {import("./vim.js").Vim} vim */
  constructor(vim) {
    this.#vim = vim;
  }

  /** The cursor is about to jump. */
  leave() {
    const { marks, cursor } = this.#vim.buffer;
    const place = Symbol();
    const isStale = (/** @type {symbol} */ other, /** @type {number} */ index) =>
      index <= this.#places.length - MAX_JUMPS || marks.get(other)?.line === cursor.line;
    this.#places.filter(isStale).forEach((other) => marks.delete(other));
    marks.set(place, cursor).set("'", cursor);
    this.#places = [...this.#places.filter((other) => marks.has(other)), place];
    this.#index = this.#places.length;
  }

  /** @param {number} steps negative for older ones */
  go(steps) {
    if (steps < 0 && this.#index === this.#places.length) {
      this.leave();
      this.#index--;
    }
    const place = this.#vim.buffer.marks.get(this.#places[this.#index + steps]);
    if (!place) throw new Refusal();
    this.#index += steps;
    this.#vim.moveTo(place);
  }
}
