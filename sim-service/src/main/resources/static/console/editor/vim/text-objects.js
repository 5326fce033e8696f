import { Refusal } from "../text/buffer.js";
import { before, indentOf, isBlank } from "../text/characters.js";
import { Walker } from "./words.js";

/** @typedef {import("./vim.js").Vim} Vim */
/** @typedef {import("./motions.js").Move & {from: import("../text/characters.js").Position}} Span */

const BRACKETS = ["()b", "[]", "{}B", "<>"];

/** `iw`, `a"` and the like. @param {Vim} vim @param {string} name @param {boolean} around @param {number} count @returns {Span} */
export function textObject(vim, name, around, count) {
  const [open, close] = BRACKETS.find((pair) => pair.includes(name)) ?? "";
  if (open && close) return bracketed(vim, open, close, around, count);
  if (name === "w" || name === "W") return words(vim, name === "W", around, count);
  if (name === "p") return paragraphs(vim, around, count);
  if ("\"'`".includes(name)) return quoted(vim, name, around);
  throw new Refusal(/[st]/.test(name) ? `kubesim: the text object ${around ? "a" : "i"}${name} is not supported` : "");
}

/** @param {Vim} vim @param {boolean} isBig @param {boolean} around @param {number} count @returns {Span} */
function words(vim, isBig, around, count) {
  const start = new Walker(vim.buffer, vim.cursor, isBig);
  start.toStartOfRun();
  const end = new Walker(vim.buffer, start.position, isBig);
  const passRun = () => {
    for (const { kind } = end; end.character && end.kind === kind;) end.forward();
  };
  for (let index = 0; index < count; index++) {
    if (index > 0 && !end.character && !end.forward()) throw new Refusal();
    const wasBlank = end.kind === "blank";
    passRun();
    if (around && wasBlank) while (end.kind === "blank") if (!end.forward()) throw new Refusal();
    if (around && (wasBlank || isBlank(end.character))) passRun();
  }
  const from = start.position;
  if (around && start.kind !== "blank" && /\S/.test(end.text.charAt(end.ch - 1))) {
    // With no blanks after the word, those before it go, unless they are the indent.
    from.ch = start.text.slice(0, from.ch).trimEnd().length || from.ch;
  }
  return { from, to: { line: end.line, ch: before(end.text, end.ch) }, reach: "inclusive" };
}

/** @param {Vim} vim @param {boolean} around @param {number} count @returns {Span} */
function paragraphs({ buffer, cursor }, around, count) {
  const blank = (/** @type {number} */ line) => isBlank(buffer.text(line));
  let first = cursor.line;
  while (first > 0 && blank(first - 1) === blank(cursor.line)) first--;
  let last = first - 1;
  for (let runs = around ? 2 * count : count; runs > 0; runs--) {
    if (last === buffer.last) {
      if (runs > 1 || !around || blank(first)) throw new Refusal();
      while (first > 0 && blank(first - 1)) first--;
    } else {
      do last++;
      while (last < buffer.last && blank(last + 1) === blank(last));
    }
  }
  return { from: { line: first, ch: 0 }, to: { line: last, ch: 0 }, reach: "line" };
}

/** @param {Vim} vim @param {string} quote @param {boolean} around @returns {Span} */
function quoted({ text, cursor: { line, ch } }, quote, around) {
  const quotes = [...text.matchAll(/\\.|["'`]/g)].filter((sign) => sign[0] === quote).map((sign) => sign.index);
  const on = quotes.indexOf(ch);
  const earlier = quotes.findLastIndex((index) => index < ch);
  let [from, to] = quotes.slice(on >= 0 ? on - (on % 2) : Math.max(0, earlier));
  if (from === undefined || to === undefined) throw new Refusal();
  if (!around) return { from: { line, ch: from + 1 }, to: { line, ch: to }, reach: "exclusive" };
  const trailing = indentOf(text.slice(++to)).length;
  if (trailing === 0) from = text.slice(0, from).trimEnd().length;
  return { from: { line, ch: from }, to: { line, ch: to + trailing }, reach: "exclusive" };
}

/** @param {Vim} vim @param {string} open @param {string} close @param {boolean} around @param {number} count @returns {Span} */
function bracketed({ buffer, cursor }, open, close, around, count) {
  let start = new Walker(buffer, cursor);
  if (start.character !== open && !start.toUnmatched(open, close, false)) {
    start = new Walker(buffer, cursor);
    if (!start.toUnmatched(open, close, true)) throw new Refusal();
  }
  while (--count > 0) if (!start.toUnmatched(open, close, false)) throw new Refusal();
  const end = new Walker(buffer, start.position);
  if (!end.toUnmatched(close, open, true)) throw new Refusal();
  if (around) return { from: start.position, to: end.position, reach: "inclusive" };
  start.forward();
  if (!start.character) start.forward();
  const startsLine = end.ch <= indentOf(end.text).length && end.line > start.line;
  return { from: start.position, to: { line: end.line, ch: startsLine ? 0 : end.ch }, reach: "exclusive" };
}
