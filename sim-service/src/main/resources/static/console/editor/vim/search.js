import { Refusal } from "../text/buffer.js";
import { after } from "../text/characters.js";
import { literally, Pattern } from "./pattern.js";

/** @typedef {import("../text/characters.js").Position} Position */

/** The latest pattern, and looking for it. */
export class Search {
  source = "";
  isForward = true;
  /** After `:nohlsearch`. */
  isHidden = false;
  /** The latest `:s`. @type {{source: string, replacement: string, flags: string} | undefined} */
  substitution;
  /** The latest `f`, `F`, `t` or `T`. @type {{command: string, character: string} | undefined} */
  inLine;
  #usesSmartCase = true;
  #vim;

  /** @param {import("./vim.js").Vim} vim */
  constructor(vim) {
    this.#vim = vim;
  }

  /** Makes a pattern the latest; an empty one stands for the latest. @param {string} source */
  use(source, usesSmartCase = true) {
    if (source) [this.source, this.#usesSmartCase] = [source, usesSmartCase];
    if (!this.source) throw new Refusal("E35: No previous regular expression");
    this.isHidden = false;
    return this.pattern();
  }

  pattern() {
    const { ignorecase, smartcase } = this.#vim.options;
    return new Pattern(this.source, { ignorecase, smartcase: smartcase && this.#usesSmartCase });
  }

  /** For `*` and `#`. @param {boolean} whole @returns {Position} where the word starts */
  useWordAtCursor(whole) {
    const { line, ch } = this.#vim.buffer.cursor;
    const words = (/** @type {RegExp} */ kind) =>
      [...this.#vim.buffer.text().matchAll(kind)].find((word) => word.index + word[0].length > ch);
    const keyword = words(/[\p{L}\p{N}_]+/gu);
    const word = keyword ?? words(/[^\p{L}\p{N}_\s]+/gu);
    if (!word) throw new Refusal("E348: No string under cursor");
    this.use(whole && keyword ? `\\<${word[0]}\\>` : literally(word[0]), false);
    return { line, ch: word.index };
  }

  /** @param {Pattern} pattern @param {Position} from @param {boolean} forward @returns {Position} */
  next(pattern, from, forward) {
    const { buffer, options } = this.#vim;
    const total = buffer.lines.length;
    for (let step = 0; step <= total; step++) {
      const unwrapped = from.line + (forward ? step : -step);
      const line = (unwrapped + total) % total;
      if (line !== unwrapped && !options.wrapscan) {
        const [number, edge] = forward ? [385, "BOTTOM"] : [384, "TOP"];
        throw new Refusal(`E${number}: Search hit ${edge} without match for: ${pattern.source}`);
      }
      const length = buffer.text(line).length;
      // The cursor cannot rest on a line's end, so a match there counts as on its last character.
      const starts = startsIn(pattern, buffer.lines, line).filter(
        (ch) => step > 0 || (forward ? Math.min(ch, length - 1) > from.ch : ch < from.ch),
      );
      const ch = starts.at(forward ? 0 : -1);
      if (ch === undefined) continue;
      if (line !== unwrapped) {
        this.#vim.say(forward ? "search hit BOTTOM, continuing at TOP" : "search hit TOP, continuing at BOTTOM");
      }
      return { line, ch };
    }
    throw new Refusal(`E486: Pattern not found: ${pattern.source}`);
  }
}

/** @param {Pattern} pattern @param {string[]} lines @param {number} line */
export function startsIn(pattern, lines, line) {
  const [subject, length] = [pattern.subject(lines, line), lines[line]?.length ?? 0];
  const starts = [];
  for (let match = pattern.find(subject); match && match.start <= length;) {
    starts.push(match.start);
    const from = Math.max(match.end, after(subject, match.start));
    match = from < length ? pattern.find(subject, from) : undefined;
  }
  return starts;
}
