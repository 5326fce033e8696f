import { Refusal } from "../text/buffer.js";
import { after, atColumn, before, columnOf, compare, ordered, PASTE } from "../text/characters.js";
import { Insertion } from "./insert.js";
import { readCharacter } from "./motions.js";
import { insertInBlock, join, mapText, operate, OPERATOR, put, remove } from "./operators.js";
import { regionOfSelection } from "./region.js";
import { textObject } from "./text-objects.js";

/** @typedef {import("./vim.js").Vim} Vim */
/** @typedef {import("./vim.js").Visual} Visual */
/** The size of a selection, which `.` selects again. @typedef {{kind: Visual["kind"], lines: number, columns: number}} Extent */

/** @type {Map<string, Visual["kind"]>} */
export const SELECTING = new Map([
  ["v", "char"],
  ["V", "line"],
  ["<C-v>", "block"],
  ["<C-q>", "block"],
]);
const SYNONYMS = new Map(
  Object.entries({
    x: "d",
    "<Del>": "d",
    X: "d",
    D: "d",
    s: "c",
    S: "c",
    R: "c",
    C: "c",
    Y: "y",
    u: "gu",
    U: "gU",
    "~": "g~",
  }),
);

/** @param {Vim} vim */
export function endSelection(vim) {
  if (!vim.visual) return;
  const [start, end] = ordered(vim.visual.anchor, vim.cursor);
  vim.buffer.marks.set("<", start).set(">", end);
  vim.lastSelection = { kind: vim.visual.kind, isReversed: start !== vim.visual.anchor, column: vim.column };
  vim.visual = undefined;
  vim.moveTo(vim.cursor);
}

/** `gv`. @param {Vim} vim */
export function selectAgain(vim) {
  if (!vim.lastSelection) throw new Refusal();
  const { kind, isReversed, column } = vim.lastSelection;
  const [anchor, cursor] = isReversed ? [vim.mark(">"), vim.mark("<")] : [vim.mark("<"), vim.mark(">")];
  vim.visual = { kind, anchor };
  vim.moveTo(cursor, column);
}

/** @param {Vim} vim @param {Extent} extent */
export function selectExtent(vim, { kind, lines, columns }) {
  const { cursor, buffer, options } = vim;
  const line = Math.min(buffer.last, cursor.line + lines);
  const column = kind === "block" || lines === 0 ? columnOf(vim.text, cursor.ch, options.tabstop) + columns : columns;
  vim.visual = { kind, anchor: cursor };
  vim.moveTo({ line, ch: atColumn(buffer.text(line), column, options.tabstop) }, column);
}

/** @param {Vim} vim @param {Visual} visual @returns {Extent} */
function extentOf(vim, { kind, anchor }) {
  const [start, end] = ordered(anchor, vim.cursor);
  const [first, last] = [start, end].map(({ line, ch }) => columnOf(vim.buffer.text(line), ch, vim.options.tabstop));
  const columns = kind === "block" || start.line === end.line ? Math.abs(Number(last) - Number(first)) : Number(last);
  return { kind, lines: end.line - start.line, columns: vim.column === Infinity ? Infinity : columns };
}

/**
 * The commands that mean something else with a selection.
 * @param {Vim} vim @param {Visual} visual @param {string} name @param {import("./normal.js").Prefix} prefix
 * @returns {import("../text/keyboard.js").Reading<boolean>} false for any other
 */
export function* visualCommand(vim, visual, name, prefix) {
  const { anchor, kind } = visual;
  const { cursor } = vim;
  if (name === "<Esc>" || SELECTING.get(name) === kind) {
    endSelection(vim);
  } else if (SELECTING.has(name)) {
    visual.kind = SELECTING.get(name) ?? kind;
  } else if (name === "o" || name === "O") {
    const staysInLine = name === "O" && kind === "block";
    visual.anchor = staysInLine ? { line: anchor.line, ch: cursor.ch } : cursor;
    vim.moveTo(staysInLine ? { line: cursor.line, ch: anchor.ch } : anchor);
  } else if (name === "i" || name === "a") {
    const { from, to, reach } = textObject(vim, yield* readCharacter(vim), name === "a", prefix.count || 1);
    if (compare(anchor, cursor) === 0 || compare(from, anchor) < 0) visual.anchor = from;
    visual.kind = reach === "line" ? "line" : kind === "block" ? kind : "char";
    const previous =
      to.ch > 0 ? { line: to.line, ch: before(vim.buffer.text(to.line), to.ch) } : { line: to.line - 1, ch: Infinity };
    vim.moveTo(reach === "exclusive" ? previous : to);
  } else if (OPERATOR.test(SYNONYMS.get(name) ?? name) || /^([IAJrpP]|gJ)$/.test(name) || name.startsWith(PASTE)) {
    yield* workOnSelection(vim, visual, name, prefix);
  } else {
    return false;
  }
  return true;
}

/** @param {Vim} vim @param {Visual} visual @param {string} name @param {import("./normal.js").Prefix} prefix @returns {import("../text/keyboard.js").Reading<void>} */
function* workOnSelection(vim, visual, name, prefix) {
  const { buffer } = vim;
  const character = name === "r" ? yield* readCharacter(vim) : "";
  if (/^[SR]$/.test(name) || (/^[XDYC]$/.test(name) && visual.kind !== "block")) visual.kind = "line";
  else if (/^[DC]$/.test(name)) vim.column = Infinity;
  const [region, extent] = [regionOfSelection(vim, visual), extentOf(vim, visual)];
  const [, last] = ordered(visual.anchor, vim.cursor);
  const { start, end, kind } = region;
  const [operator, count] = [SYNONYMS.get(name) ?? name, prefix.count || 1];
  endSelection(vim);
  buffer.cursor = start;
  if (operator !== "y") vim.startChange(prefix, extent);
  if (OPERATOR.test(operator)) {
    yield* operate(
      vim,
      operator,
      /[<>=]/.test(operator) ? { ...region, end: { line: last.line, ch: 1 } } : region,
      prefix.register,
      count,
    );
  } else if (name === "I" || name === "A") {
    if (kind === "block") return yield* insertInBlock(vim, region, name, count);
    if (name === "A") buffer.cursor = { line: last.line, ch: after(buffer.text(last.line), last.ch) };
    else buffer.cursor = { line: start.line, ch: 0 };
    yield* new Insertion(vim).run(count);
  } else if (name.endsWith("J") && name.length <= 2) {
    if (start.line === buffer.last) throw new Refusal();
    join(vim, start.line, Math.max(last.line, start.line + 1), name === "J");
  } else if (name === "r") {
    if (character === "\n") throw new Refusal("kubesim: r<CR> on a selection is not supported");
    mapText(vim, region, (text) => text.replace(/[^]\p{M}*/gu, () => character));
    vim.moveTo(kind === "line" ? { line: start.line, ch: 0 } : start);
  } else {
    /** @type {import("./registers.js").Register | undefined} */
    const content = name.startsWith(PASTE)
      ? { kind: "char", lines: name.slice(PASTE.length).split("\n") }
      : vim.registers.find(prefix.register);
    remove(vim, region, name === "P" ? "_" : "");
    if (!content) throw new Refusal(`E353: Nothing in register ${prefix.register || '"'}`);
    if (kind === "line") {
      const wasEmpty = buffer.isEmpty;
      put(vim, { kind, lines: content.lines }, start, count);
      if (wasEmpty) buffer.splice(buffer.last, 1, []);
    } else if (content.kind === "line") {
      if (kind === "char") buffer.replace(start, start, ["", ""]);
      put(vim, content, { line: (kind === "char" ? start.line : end.line) + 1, ch: 0 }, count);
    } else {
      const fillsBlock = kind === "block" && content.kind === "char" && content.lines.length === 1;
      put(
        vim,
        fillsBlock ? { kind, lines: Array(end.line - start.line + 1).fill(content.lines[0]) } : content,
        start,
        count,
      );
    }
  }
}
