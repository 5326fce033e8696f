import { Refusal } from "../text/buffer.js";
import { after, atColumn, before, compare, indentOf, isCharacter } from "../text/characters.js";
import { readLine } from "./command-line.js";
import { cutPattern } from "./pattern.js";
import { Walker } from "./words.js";

/** @typedef {import("../text/characters.js").Position} Position */
/** @typedef {import("./vim.js").Vim} Vim */
/** @template T @typedef {import("../text/keyboard.js").Reading<T>} Reading */
/**
 * @typedef {object} Move
 * @property {Position} to
 * @property {"exclusive" | "inclusive" | "line"} reach what an operator takes of it
 * @property {number} [column] the one that later moves up and down aim for
 * @property {boolean} [isJump]
 */
/** `given` is the count as typed, or 0. @typedef {{count: number, given: number, operator: string}} Asked */

const SYNONYMS = new Map(
  Object.entries({
    "<Left>": "h",
    "<Right>": "l",
    "<Up>": "k",
    "<C-p>": "k",
    "<Down>": "j",
    "<C-n>": "j",
    "<C-j>": "j",
    gj: "j",
    gk: "k",
    "<Home>": "0",
    "<End>": "$",
    "<CR>": "+",
    "<C-h>": "<BS>",
    "<C-Right>": "W",
    "<C-Left>": "B",
    "<C-Home>": "gg",
    "<C-End>": "G",
  }),
);

/** @type {Record<string, (vim: Vim, asked: Asked) => Move>} */
const MOTIONS = {
  h: (vim, { count, operator }) => inLine(vim, before(vim.text, vim.cursor.ch, count), operator),
  l(vim, { count, operator }) {
    const end = operator || vim.visual ? vim.text.length : before(vim.text, vim.text.length);
    return inLine(vim, Math.min(end, after(vim.text, vim.cursor.ch, count)), operator);
  },
  " ": (vim, asked) => acrossLines(vim, asked, true),
  "<BS>": (vim, asked) => acrossLines(vim, asked, false),
  j: (vim, { count }) => vertically(vim, linesAway(vim, count)),
  k: (vim, { count }) => vertically(vim, linesAway(vim, -count)),
  "+": (vim, { count }) => toLine(vim, linesAway(vim, count)),
  "-": (vim, { count }) => toLine(vim, linesAway(vim, -count)),
  _: (vim, { count }) => toLine(vim, linesAway(vim, count - 1)),
  0: (vim) => ({ to: { line: vim.cursor.line, ch: 0 }, reach: "exclusive" }),
  "^": (vim) => ({ to: vim.startOf(vim.cursor.line), reach: "exclusive" }),
  $(vim, { count }) {
    const line = linesAway(vim, count - 1);
    const text = vim.buffer.text(line);
    return {
      to: { line, ch: vim.visual ? text.length : before(text, text.length) },
      reach: "inclusive",
      column: Infinity,
    };
  },
  g_(vim, { count }) {
    const line = linesAway(vim, count - 1);
    const text = vim.buffer.text(line).trimEnd();
    return { to: { line, ch: before(text, text.length) }, reach: "inclusive" };
  },
  "|": (vim, { count }) => ({
    to: vim.onCharacter({ line: vim.cursor.line, ch: atColumn(vim.text, count - 1, vim.options.tabstop) }),
    reach: "exclusive",
    column: count - 1,
  }),
  gg: (vim, { count }) => jumpToLine(vim, count - 1),
  G: (vim, { given }) => jumpToLine(vim, given ? given - 1 : vim.buffer.last),
  H: (vim, { count }) => jumpToLine(vim, withinView(vim, vim.host.visible()[0] + count - 1)),
  M: (vim) => jumpToLine(vim, Math.floor((vim.host.visible()[0] + vim.host.visible()[1]) / 2)),
  L: (vim, { count }) => jumpToLine(vim, withinView(vim, vim.host.visible()[1] - count + 1)),
  w: (vim, asked) => nextWord(vim, asked, false),
  W: (vim, asked) => nextWord(vim, asked, true),
  e: (vim, asked) => byWords(vim, asked, false, "inclusive", (walker) => walker.endOfWord()),
  E: (vim, asked) => byWords(vim, asked, true, "inclusive", (walker) => walker.endOfWord()),
  b: (vim, asked) => byWords(vim, asked, false, "exclusive", (walker) => walker.previousWord()),
  B: (vim, asked) => byWords(vim, asked, true, "exclusive", (walker) => walker.previousWord()),
  ge: (vim, asked) => byWords(vim, asked, false, "inclusive", (walker) => walker.endOfPreviousWord()),
  gE: (vim, asked) => byWords(vim, asked, true, "inclusive", (walker) => walker.endOfPreviousWord()),
  "}": (vim, { count }) => byParagraphs(vim, count, 1),
  "{": (vim, { count }) => byParagraphs(vim, count, -1),
  "%": (vim, { given }) =>
    given ? jumpToLine(vim, Math.ceil((given * vim.buffer.lines.length) / 100) - 1) : toPartner(vim),
  ";": (vim, { count }) => findInLine(vim, count, false, true),
  ",": (vim, { count }) => findInLine(vim, count, true, true),
  n: (vim, { count }) => toMatch(vim, count, vim.search.isForward),
  N: (vim, { count }) => toMatch(vim, count, !vim.search.isForward),
  "*": (vim, { count }) => toMatch(vim, count, (vim.search.isForward = true), vim.search.useWordAtCursor(true)),
  "#": (vim, { count }) => toMatch(vim, count, (vim.search.isForward = false), vim.search.useWordAtCursor(true)),
  "g*": (vim, { count }) => toMatch(vim, count, (vim.search.isForward = true), vim.search.useWordAtCursor(false)),
  "g#": (vim, { count }) => toMatch(vim, count, (vim.search.isForward = false), vim.search.useWordAtCursor(false)),
};

/** @param {Vim} vim @param {string} name @param {Asked} asked @returns {Reading<Move | undefined>} nothing if it is no motion */
export function* readMotion(vim, name, asked) {
  name = SYNONYMS.get(name) ?? name;
  if (/^[fFtT]$/.test(name)) {
    vim.search.inLine = { command: name, character: yield* readCharacter(vim) };
    return findInLine(vim, asked.count, false, false);
  } else if (name === "'" || name === "`") {
    const mark = vim.mark(yield* readCharacter(vim));
    return name === "'" ? jumpToLine(vim, mark.line) : { to: vim.onCharacter(mark), reach: "exclusive", isJump: true };
  } else if (name === "/" || name === "?") {
    const [source, offset] = cutPattern(yield* readLine(vim, name), name);
    if (offset) throw new Refusal("kubesim: an offset after a search is not supported");
    vim.search.use(source);
    return toMatch(vim, asked.count, (vim.search.isForward = name === "/"));
  }
  return Object.hasOwn(MOTIONS, name) ? MOTIONS[name]?.(vim, asked) : undefined;
}

/** @param {Vim} vim @returns {Reading<string>} */
export function* readCharacter(vim) {
  const key = yield* vim.key();
  if (key === "<Tab>" || key === "<CR>") return key === "<Tab>" ? "\t" : "\n";
  if (!isCharacter(key)) throw new Refusal();
  return key;
}

/** A count that is too large goes as far as it can, unless that is nowhere. @param {Vim} vim @param {number} lines */
export function linesAway(vim, lines) {
  const line = Math.max(0, Math.min(vim.buffer.last, vim.cursor.line + lines));
  if (lines !== 0 && line === vim.cursor.line) throw new Refusal();
  return line;
}

/** @param {Vim} vim @param {number} line @returns {Move} */
export function vertically(vim, line) {
  const column = vim.wantedColumn();
  const to = { line, ch: atColumn(vim.buffer.text(line), column, vim.options.tabstop) };
  return { to: vim.visual || vim.inserting ? to : vim.onCharacter(to), reach: "line", column };
}

/** @param {Vim} vim @param {number} ch @param {string} operator @returns {Move} */
function inLine(vim, ch, operator) {
  if (ch === vim.cursor.ch && !operator) throw new Refusal();
  return { to: { line: vim.cursor.line, ch }, reach: "exclusive" };
}

/** @param {Vim} vim @param {Asked} asked @param {boolean} forward @returns {Move} */
function acrossLines(vim, { count, operator }, forward) {
  const walker = new Walker(vim.buffer, vim.cursor);
  const step = () => (forward ? walker.forward() : walker.back());
  while (count-- > 0 && step()) if (!operator && !vim.visual && walker.text && !walker.character) step();
  return { to: walker.position, reach: "exclusive" };
}

/** @param {Vim} vim @param {number} line @returns {Move} */
function toLine(vim, line) {
  return { to: vim.startOf(line), reach: "line" };
}

/** @param {Vim} vim @param {number} line @returns {Move} */
function jumpToLine(vim, line) {
  return { ...toLine(vim, Math.min(line, vim.buffer.last)), isJump: true };
}

/** @param {Vim} vim @param {number} line */
function withinView(vim, line) {
  const [first, last] = vim.host.visible();
  const margin = Math.min(vim.options.scrolloff, Math.floor((last - first) / 2));
  return Math.max(first > 0 ? first + margin : 0, Math.min(line, last < vim.buffer.last ? last - margin : last));
}

/** @param {Vim} vim @param {Asked} asked @param {boolean} isBig */
function nextWord(vim, asked, isBig) {
  // `cw` on a word leaves the blanks after it.
  return asked.operator === "c" && /\S/.test(vim.text.charAt(vim.cursor.ch))
    ? byWords(vim, asked, isBig, "inclusive", (walker, index) => walker.endOfWord(index === 0))
    : byWords(vim, asked, isBig, "exclusive", (walker, index) =>
        walker.nextWord(Boolean(asked.operator) && index === asked.count - 1),
      );
}

/** @param {Vim} vim @param {Asked} asked @param {boolean} isBig @param {Move["reach"]} reach @param {(walker: Walker, index: number) => boolean} step @returns {Move} */
function byWords(vim, { count, operator }, isBig, reach, step) {
  const walker = new Walker(vim.buffer, vim.cursor, isBig);
  let index = 0;
  while (index < count && step(walker, index)) index++;
  const wentForward = compare(walker.position, vim.cursor) > 0;
  if (index < count && !(operator && (wentForward || (walker.line === vim.buffer.last && !walker.character)))) {
    vim.moveTo(walker.position);
    throw new Refusal();
  }
  const isPastEnd = wentForward && walker.ch > 0 && !walker.character && !vim.visual;
  return isPastEnd ? { to: vim.onCharacter(walker.position), reach: "inclusive" } : { to: walker.position, reach };
}

/** @param {Vim} vim @param {number} count @param {number} step @returns {Move} */
function byParagraphs(vim, count, step) {
  const { buffer } = vim;
  const edge = step > 0 ? buffer.last : 0;
  let { line } = vim.cursor;
  while (count-- > 0) {
    while (line !== edge && buffer.text(line) === "") line += step;
    const isInText = buffer.text(line) !== "";
    while (line !== edge && buffer.text(line) !== "") line += step;
    if (count > 0 && (!isInText || buffer.text(line) !== "")) throw new Refusal();
  }
  return line === buffer.last && step > 0 && buffer.text(line) !== ""
    ? { to: vim.onCharacter({ line, ch: Infinity }), reach: "inclusive", isJump: true }
    : { to: { line, ch: 0 }, reach: "exclusive", isJump: true };
}

/** @param {Vim} vim @returns {Move} */
function toPartner(vim) {
  const brackets = "()[]{}";
  const offset = vim.text.slice(vim.cursor.ch).search(/[()[\]{}]/);
  const walker = new Walker(vim.buffer, { line: vim.cursor.line, ch: vim.cursor.ch + Math.max(0, offset) });
  const index = brackets.indexOf(walker.character);
  if (offset < 0 || !walker.toUnmatched(brackets.charAt(index ^ 1), walker.character, index % 2 === 0)) {
    throw new Refusal();
  }
  return { to: walker.position, reach: "inclusive", isJump: true };
}

/** @param {Vim} vim @param {number} count @param {boolean} reversed @param {boolean} isRepeat @returns {Move} */
function findInLine(vim, count, reversed, isRepeat) {
  if (!vim.search.inLine) throw new Refusal();
  const { command, character } = vim.search.inLine;
  const { text } = vim;
  const [forward, stopsShort] = [/[ft]/.test(command) !== reversed, /t/i.test(command)];
  const [onward, backward] = forward ? [after, before] : [before, after];
  let ch = isRepeat && stopsShort && count === 1 ? onward(text, vim.cursor.ch) : vim.cursor.ch;
  while (count-- > 0) {
    ch = forward ? text.indexOf(character, ch + 1) : ch === 0 ? -1 : text.lastIndexOf(character, ch - 1);
    if (ch < 0) throw new Refusal();
  }
  return {
    to: { line: vim.cursor.line, ch: stopsShort ? backward(text, ch) : ch },
    reach: forward ? "inclusive" : "exclusive",
  };
}

/** @param {Vim} vim @param {number} count @param {boolean} forward @returns {Move} */
function toMatch(vim, count, forward, to = vim.cursor) {
  const pattern = vim.search.use("");
  vim.say((forward ? "/" : "?") + pattern.source);
  for (; count > 0; count--) {
    vim.spend();
    to = vim.search.next(pattern, to, forward);
  }
  return { to: vim.visual ? to : vim.onCharacter(to), reach: "exclusive", isJump: true };
}

/** Whether only blanks stand before this place. @param {Vim} vim @param {Position} position */
export function isInIndent(vim, { line, ch }) {
  return ch <= indentOf(vim.buffer.text(line)).length;
}
