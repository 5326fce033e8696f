import { after, atColumn, columnOf, isBlank, ordered } from "../text/characters.js";
import { isInIndent } from "./motions.js";

/** @typedef {import("../text/characters.js").Position} Position */
/** @typedef {import("./vim.js").Vim} Vim */
/**
 * What an operator works on. `end` is past its last character, and on its last line. A block reaches from the column
 * `left` to before `right`.
 * @typedef {{kind: "char" | "line" | "block", start: Position, end: Position, left: number, right: number}} Region
 */

/** @param {Vim} vim @param {Position} from @param {import("./motions.js").Move} move @param {string} operator @returns {Region} */
export function regionOfMove(vim, from, { to, reach }, operator) {
  const [start, last] = ordered(from, to);
  const { buffer } = vim;
  let [isLines, end] = [reach === "line", last];
  if (reach === "inclusive") {
    end = { line: end.line, ch: after(buffer.text(end.line), end.ch) };
  } else if (reach === "exclusive" && end.ch === 0 && end.line > start.line) {
    end = { line: end.line - 1, ch: buffer.text(end.line - 1).length };
    isLines = isInIndent(vim, start);
  }
  // A deletion of several lines that would leave only blanks takes them too.
  isLines ||=
    operator === "d" && end.line > start.line && isInIndent(vim, start) && isBlank(buffer.text(end.line).slice(end.ch));
  return { kind: isLines ? "line" : "char", start, end, left: 0, right: Infinity };
}

/** @param {Vim} vim @param {import("./vim.js").Visual} visual @returns {Region} */
export function regionOfSelection(vim, { kind, anchor }) {
  const { buffer, options } = vim;
  const [start, last] = ordered(anchor, vim.cursor);
  if (kind === "block") {
    const edges = [start, last].flatMap(({ line, ch }) => {
      const text = `${buffer.text(line)} `;
      return [columnOf(text, ch, options.tabstop), columnOf(text, after(text, ch), options.tabstop)];
    });
    const [left, right] = [Math.min(...edges), vim.column === Infinity ? Infinity : Math.max(...edges)];
    const corner = { line: start.line, ch: atColumn(buffer.text(start.line), left, options.tabstop) };
    return { kind, start: corner, end: last, left, right };
  }
  const text = buffer.text(last.line);
  const takesBreak = kind === "char" && last.ch >= text.length && last.line < buffer.last;
  const end = takesBreak ? { line: last.line + 1, ch: 0 } : { line: last.line, ch: after(text, last.ch) };
  const first = kind === "line" && start === anchor ? { line: start.line, ch: 0 } : start;
  return { kind, start: first, end, left: 0, right: Infinity };
}

/** @param {number} first @param {number} last @returns {Region} */
export function regionOfLines(first, last) {
  return { kind: "line", start: { line: first, ch: 0 }, end: { line: last, ch: 0 }, left: 0, right: Infinity };
}

/** The part of each line that is in it. @param {Vim} vim @param {Region} region */
export function partsOf({ buffer, options }, { kind, start, end, left, right }) {
  return buffer.lines.slice(start.line, end.line + 1).map((text, index) => {
    const line = start.line + index;
    if (kind !== "char") {
      const [from, to] = [
        atColumn(text, left, options.tabstop),
        right === Infinity ? text.length : atColumn(text, right, options.tabstop),
      ];
      return { line, text, from, to };
    }
    return { line, text, from: line === start.line ? start.ch : 0, to: line === end.line ? end.ch : text.length };
  });
}
