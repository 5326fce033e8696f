/** @typedef {import("./characters.js").Position} Position */
/** What puts `lines` back in place of `count` lines. @typedef {{start: number, count: number, lines: string[]}} Splice */
/** @typedef {{splices: Splice[], cursor: Position, wasEmpty: boolean, version: number}} Change */

const MAX_UNDO_LEVELS = 1000;
const MAX_LINES = 200_000;
export const MAX_CHARACTERS = 4_000_000;

/** A command cannot be done. The message may be empty, where the real editor only beeps. */
export class Refusal extends Error {}

/** A fault in one command must not end the editor, with its unsaved text. @param {unknown} error */
export function reasonOf(error) {
  if (error instanceof Refusal) return error.message;
  reportError(error);
  return "kubesim: the editor failed at that command";
}

/** Lines of text, a cursor, and the changes that can be undone. */
export class Buffer {
  /** @type {Position} */
  cursor = { line: 0, ch: 0 };
  /** Places that follow their lines. One whose line is deleted goes. @type {Map<unknown, Position>} */
  marks = new Map();
  /** Names the present text. Undoing a change brings the earlier number back. */
  version = 0;
  #versions = 0;
  /** @type {Change[]} */
  #done = [];
  /** @type {Change[]} */
  #undone = [];
  /** @type {Change | undefined} */
  #open;
  #characters;

  /** @param {string[]} lines */
  constructor(lines) {
    /** No line at all, which shows as one empty line. */
    this.isEmpty = lines.length === 0;
    this.lines = this.isEmpty ? [""] : lines;
    this.#characters = sizeOf(this.lines);
  }

  get last() {
    return this.lines.length - 1;
  }

  /** @param {number} line */
  text(line = this.cursor.line) {
    return this.lines[line] ?? "";
  }

  /** @param {Position} from @param {Position} to */
  between(from, to) {
    const lines = this.lines.slice(from.line, to.line + 1);
    lines[lines.length - 1] = this.text(to.line).slice(0, to.ch);
    lines[0] = lines[0]?.slice(from.ch) ?? "";
    return lines;
  }

  /** @param {number} start @param {number} count @param {string[]} lines */
  splice(start, count, lines) {
    const growth = sizeOf(lines) - sizeOf(this.lines.slice(start, start + count));
    if (growth > 0 && (this.#characters + growth > MAX_CHARACTERS || this.lines.length + lines.length > MAX_LINES)) {
      throw tooLong();
    }
    if (!this.#open) {
      this.#open = { splices: [], cursor: this.cursor, wasEmpty: this.isEmpty, version: this.version };
      if (this.#done.push(this.#open) > MAX_UNDO_LEVELS) this.#done.shift();
      this.#undone = [];
    }
    this.isEmpty = count === this.lines.length && lines.length === 0;
    const inverse = this.#apply({ start, count, lines: this.isEmpty ? [""] : lines });
    const previous = this.#open.splices.at(-1);
    // Typing changes one line again and again, and only what it held at first is of use.
    if (previous?.start === start && previous.count === count) previous.count = inverse.count;
    else this.#open.splices.push(inverse);
    this.version = ++this.#versions;
  }

  /** @param {number} line @param {string} text */
  set(line, text) {
    this.splice(line, 1, [text]);
  }

  /** @param {Position} from @param {Position} to @param {string[]} lines @returns {Position} the end of what was put in */
  replace(from, to, lines = [""]) {
    const result = lines.with(0, this.text(from.line).slice(0, from.ch) + lines[0]);
    const end = { line: from.line + lines.length - 1, ch: result.at(-1)?.length ?? 0 };
    result[result.length - 1] += this.text(to.line).slice(to.ch);
    this.splice(from.line, to.line - from.line + 1, result);
    return end;
  }

  /** Puts text before the cursor. @param {string} text */
  type(text) {
    this.cursor = this.replace(this.cursor, this.cursor, text.split("\n"));
  }

  /** What changes from now on is undone separately. */
  seal() {
    this.#open = undefined;
  }

  undo() {
    return this.#reverse(this.#done, this.#undone);
  }

  redo() {
    return this.#reverse(this.#undone, this.#done);
  }

  /** @param {Change[]} from @param {Change[]} to @returns {Change | undefined} what would reverse it again */
  #reverse(from, to) {
    this.seal();
    const change = from.pop();
    if (!change) return undefined;
    const splices = change.splices.toReversed().map((splice) => this.#apply(splice));
    to.push({ splices, cursor: change.cursor, wasEmpty: this.isEmpty, version: this.version });
    this.isEmpty = change.wasEmpty;
    this.version = change.version;
    return to.at(-1);
  }

  /** @param {Splice} splice @returns {Splice} its inverse */
  #apply({ start, count, lines }) {
    const removed = this.lines.slice(start, start + count);
    this.#characters += sizeOf(lines) - sizeOf(removed);
    if (lines.length === count) {
      lines.forEach((text, index) => (this.lines[start + index] = text));
    } else {
      this.lines = this.lines.slice(0, start).concat(lines, this.lines.slice(start + count));
      for (const [name, { line, ch }] of this.marks) {
        if (line >= start + count) this.marks.set(name, { line: line + lines.length - count, ch });
        else if (line >= start + lines.length) this.marks.delete(name);
      }
    }
    return { start, count: lines.length, lines: removed };
  }
}

/** A count repeats text only as far as a buffer could hold it. @param {string} text @param {number} count */
export function repeated(text, count) {
  if (text.length * count > MAX_CHARACTERS) throw tooLong();
  return text.repeat(count);
}

function tooLong() {
  const [lines, characters] = [MAX_LINES, MAX_CHARACTERS].map((limit) => limit.toLocaleString("en"));
  return new Refusal(`kubesim: the editor holds at most ${lines} lines and ${characters} characters`);
}

/** @param {string[]} lines */
function sizeOf(lines) {
  return lines.reduce((sum, line) => sum + line.length + 1, 0);
}
