import { Refusal } from "../text/buffer.js";
import { after, before, columnOf, compare, indentOf } from "../text/characters.js";

/** @typedef {import("./nano.js").Nano} Nano */

/** @param {Nano} nano @param {string} text */
export function type(nano, text) {
  nano.change("typing", () => nano.buffer.type(text));
}

/** @param {Nano} nano */
export function breakLine(nano) {
  const { buffer, cursor, text } = nano;
  const indent = nano.options.autoindent ? indentOf(text).slice(0, cursor.ch) : "";
  // An indent with nothing after it moves to the new line.
  const from = indent.length === cursor.ch ? { ...cursor, ch: 0 } : cursor;
  nano.change("line break", () => (buffer.cursor = buffer.replace(from, cursor, ["", indent])));
}

/** @param {Nano} nano */
export function tab(nano) {
  const { options, text, cursor } = nano;
  if (nano.mark && nano.mark.line !== cursor.line) return indent(nano);
  const spaces = options.tabsize - (columnOf(text, cursor.ch, options.tabsize) % options.tabsize);
  type(nano, nano.language === "yaml" ? "  " : options.tabstospaces ? " ".repeat(spaces) : "\t");
}

/** @param {Nano} nano @param {boolean} forward */
export function erase(nano, forward) {
  const { buffer, cursor } = nano;
  const other = neighbour(nano, forward);
  const [from, to] = forward ? [cursor, other] : [other, cursor];
  if (compare(from, to) === 0) return;
  if (from.line < to.line && to.line === buffer.last && from.ch > 0) return nano.moveTo(from);
  const action = from.line < to.line ? "line join" : forward ? "deletion" : "backspace";
  nano.change(action, () => (buffer.cursor = buffer.replace(from, to)));
}

/** One character away, which may be on another line. @param {Nano} nano @param {boolean} forward */
export function neighbour({ buffer, text, cursor: { line, ch } }, forward) {
  if (forward)
    return ch < text.length || line === buffer.last ? { line, ch: after(text, ch) } : { line: line + 1, ch: 0 };
  return ch > 0 || line === 0 ? { line, ch: before(text, ch) } : { line: line - 1, ch: buffer.text(line - 1).length };
}

/** Cuts or copies what is marked, or else the line. Several in a row add up. @param {Nano} nano @param {boolean} removes */
export function cut(nano, removes) {
  const { buffer, cursor } = nano;
  const action = removes ? "cut" : "copy";
  const [from, to] = nano.marked() ?? [
    { ...cursor, ch: 0 },
    { line: Math.min(buffer.last, cursor.line + 1), ch: 0 },
  ];
  if (compare(from, to) === 0) throw new Refusal(removes ? "[ Nothing was cut ]" : "[ Copied nothing ]");
  const wasMarked = Boolean(nano.mark);
  const adds = !wasMarked && (nano.previousAction === "cut" || nano.previousAction === "copy");
  nano.cutText = (adds ? nano.cutText : "") + buffer.between(from, to).join("\n");
  nano.mark = undefined;
  if (wasMarked) buffer.seal();
  if (removes) nano.change(action, () => (buffer.cursor = buffer.replace(from, to)));
  else if (!wasMarked) nano.moveTo(to);
  nano.action = wasMarked ? "" : action;
}

/** @param {Nano} nano */
export function cutToEnd(nano) {
  const { buffer, cursor } = nano;
  const end = { line: buffer.last, ch: 0 };
  if (cursor.line === buffer.last) throw new Refusal("[ Nothing was cut ]");
  nano.cutText = buffer.between(cursor, end).join("\n");
  nano.change("cut to the end", () => buffer.replace(cursor, end));
}

/** @param {Nano} nano @param {string} text */
export function paste(nano, text) {
  if (!text) throw new Refusal("[ Cutbuffer is empty ]");
  nano.change("paste", () => nano.buffer.type(text));
}

/** @param {Nano} nano */
export function indent(nano) {
  const step = stepOf(nano);
  mapLines(nano, "indent", (text) => text && step + text);
}

/** @param {Nano} nano */
export function unindent(nano) {
  const blanks = new RegExp(`^( {0,${nano.options.tabsize - 1}}\t| {1,${nano.options.tabsize}})`);
  mapLines(nano, "unindent", (text) =>
    nano.language === "yaml" && text.startsWith("  ") ? text.slice(2) : text.replace(blanks, ""),
  );
}

/** @param {Nano} nano */
export function comment(nano) {
  const [first, last] = linesOf(nano);
  const lines = nano.buffer.lines.slice(first, last + 1).filter((text) => text.trim());
  const isCommented = lines.length > 0 && lines.every((text) => text.startsWith("#"));
  if (first === nano.buffer.last) throw new Refusal("[ Cannot comment past end of file ]");
  mapLines(nano, "comment", (text) => (isCommented ? text.replace(/^#/, "") : `#${text}`));
}

/** @param {Nano} nano */
function stepOf({ language, options }) {
  return language === "yaml" ? "  " : options.tabstospaces ? " ".repeat(options.tabsize) : "\t";
}

/** @param {Nano} nano @returns {[number, number]} */
function linesOf(nano) {
  const [from, to] = nano.marked() ?? [nano.cursor, nano.cursor];
  return [from.line, to.ch === 0 && to.line > from.line ? to.line - 1 : to.line];
}

/** @param {Nano} nano @param {string} action @param {(text: string) => string} map */
function mapLines(nano, action, map) {
  const { buffer, mark, cursor } = nano;
  const [first, last] = linesOf(nano);
  const old = buffer.lines.slice(first, last + 1);
  const lines = old.map(map);
  if (lines.every((text, index) => text === old[index])) return;
  const follow = (/** @type {Editing.Position} */ { line, ch }) => {
    const growth = (lines[line - first]?.length ?? 0) - (old[line - first]?.length ?? 0);
    return { line, ch: ch > 0 ? Math.max(0, ch + growth) : 0 };
  };
  nano.change(action, () => buffer.splice(first, lines.length, lines));
  [buffer.cursor, nano.mark] = [follow(cursor), mark && follow(mark)];
}
