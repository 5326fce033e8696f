import { Refusal } from "../text/buffer.js";
import { keysOf } from "../text/characters.js";

/** @template T @typedef {import("../text/keyboard.js").Reading<T>} Reading */
/** @typedef {{key: string, remaps: boolean, isTyped: boolean}} Queued */

const MAX_QUEUED = 1_000_000;
const MAX_NESTING = 50;

/** Where keys come from: recordings, repeats and mappings first, and then the keyboard. */
export class Keys {
  /** The next is last. @type {Queued[]} */
  #queue = [];
  /** @type {{modes: string, from: string[], to: string[], remaps: boolean}[]} */
  #mappings = [];
  /** How many `:normal` commands are running. */
  #depth = 0;
  #typed;

  /** @param {(key: string) => void} typed is told each key from the keyboard */
  constructor(typed) {
    this.#typed = typed;
  }

  /** Whether the next key will be one that was typed. */
  get isIdle() {
    return this.#depth === 0 && this.#queue.every((queued) => queued.isTyped);
  }

  /** The start of a mapping, while the rest is awaited. */
  get held() {
    return this.#queue
      .map((queued) => queued.key)
      .reverse()
      .join("");
  }

  /** @param {string} mode whose mappings apply, if any @param {() => void} spend @returns {Reading<string>} */
  *next(mode, spend) {
    for (;;) {
      spend();
      // A command that `:normal` leaves unfinished ends as if by Escape.
      if (this.#queue.length === 0 && this.#depth > 0) return "<Esc>";
      const mappings =
        mode && this.#queue.at(-1)?.remaps ? this.#mappings.filter((each) => each.modes.includes(mode)) : [];
      const fitting = mappings.filter(({ from }) =>
        from.every((key, index) => (this.#queue.at(-1 - index)?.key ?? key) === key),
      );
      const whole = fitting.findLast(({ from }) => from.length <= this.#queue.length);
      if (whole) {
        this.#queue.length -= whole.from.length;
        this.play(whole.to, whole.remaps);
        const first = this.#queue.at(-1);
        if (first && whole.to[0] === whole.from[0]) first.remaps = false;
      } else if (this.#queue.length === 0 || (fitting.length > 0 && this.#depth === 0)) {
        const key = yield undefined;
        this.#typed(key);
        this.#queue.unshift({ key, remaps: true, isTyped: true });
      } else {
        return this.#queue.pop()?.key ?? "";
      }
    }
  }

  /** @param {string[]} keys @param {boolean} remaps */
  play(keys, remaps, count = 1) {
    if (this.#queue.length + keys.length * count > MAX_QUEUED) throw new Refusal("E223: Recursive mapping");
    const queued = keys.map((key) => ({ key, remaps, isTyped: false })).reverse();
    while (count-- > 0) queued.forEach((each) => this.#queue.push({ ...each }));
  }

  /** A command that fails ends the recording that it is part of. */
  flush() {
    this.#queue = this.#queue.filter((queued) => queued.isTyped);
  }

  /** Runs commands on these keys and no others. @param {string[]} keys @param {boolean} remaps @param {() => Reading<void>} command @returns {Reading<void>} */
  *alone(keys, remaps, command) {
    if (this.#depth >= MAX_NESTING) throw new Refusal("E192: Recursive use of :normal too deep");
    const waiting = this.#queue;
    this.#queue = [];
    this.#depth++;
    try {
      this.play(keys, remaps);
      while (this.#queue.length > 0) yield* command();
    } finally {
      this.#queue = waiting;
      this.#depth--;
    }
  }

  /** `:map` and its kin. @param {string} modes @param {string} argument @param {boolean} remaps */
  map(modes, argument, remaps) {
    const [, from, to] =
      /^(?:<(?:silent|buffer|nowait)>\s*)*(\S+)\s+(.+)$/i.exec(argument.replace(/<leader>/gi, "\\")) ?? [];
    if (!from || !to || /<(expr|plug|cmd)>/i.test(argument))
      throw new Refusal("kubesim: only a mapping of keys to keys is supported");
    this.#mappings.push({ modes, from: keysOf(from), to: /^<nop>$/i.test(to) ? [] : keysOf(to), remaps });
  }
}
