import { Refusal } from "../text/buffer.js";

const WORD = /[\p{L}\p{N}_]+/gu;

/** Ctrl-N and Ctrl-P, which step through the text's words that start as the one before the cursor does. */
export class Completion {
  /** What was typed comes first. @type {string[]} */
  #words;
  #index = 0;
  #start;
  #forward;
  #vim;

  /** @param {import("./vim.js").Vim} vim @param {boolean} forward where the nearest word is sought */
  constructor(vim, forward) {
    const { buffer, cursor, options } = vim;
    const stem = /[\p{L}\p{N}_]*$/u.exec(vim.text.slice(Math.max(0, cursor.ch - 100), cursor.ch))?.[0] ?? "";
    this.#start = { line: cursor.line, ch: cursor.ch - stem.length };
    const below = buffer.between(cursor, { line: buffer.last, ch: Infinity });
    const words = [...below, ...buffer.between({ line: 0, ch: 0 }, this.#start)].flatMap(
      (text) => text.match(WORD) ?? [],
    );
    const folded = (/** @type {string} */ text) => (options.ignorecase ? text.toLowerCase() : text);
    const fitting = words.filter((word) => folded(word).startsWith(folded(stem)));
    this.#words = [...new Set([stem, ...(forward ? fitting : fitting.reverse())])];
    this.#forward = forward;
    this.#vim = vim;
  }

  /** @param {boolean} forward */
  step(forward) {
    const { buffer, cursor } = this.#vim;
    const { length } = this.#words;
    if (length === 1) throw new Refusal("-- Keyword completion (^N^P) Pattern not found");
    this.#index = (this.#index + (forward === this.#forward ? 1 : length - 1)) % length;
    buffer.cursor = buffer.replace(this.#start, cursor, [this.#words[this.#index] ?? ""]);
  }
}
