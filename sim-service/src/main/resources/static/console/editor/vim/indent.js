import { columnOf, indentOf, isBlank } from "../text/characters.js";

/** @typedef {import("./vim.js").Vim} Vim */

const COMMENT = /^\s*#/;
const ITEM = /^\s*-( |$)/;
const KEY = /^\s*(?![#\s]).*?:( |$)/;
const OPENS_BLOCK = /[{[:]$|[:-] [|>][+-]?(\s+#.*|\s*)$/;
const OPENS_COUNTED_BLOCK = /[:-] [|>][+-]?(\d+)[+-]?(#.*|\s*)$/;

/** @param {Vim} vim */
export function shiftWidth({ options }) {
  return options.shiftwidth || options.tabstop;
}

/** In columns. @param {Vim} vim @param {number} line */
export function indentAt({ buffer, options }, line) {
  return columnOf(buffer.text(line), indentOf(buffer.text(line)).length, options.tabstop);
}

/** The blanks that lead from one column to another. @param {import("./options.js").Options} options @param {number} from @param {number} to */
export function blanks({ expandtab, tabstop }, from, to) {
  const tabs = expandtab ? 0 : Math.floor(to / tabstop) - Math.floor(from / tabstop);
  return tabs > 0 ? "\t".repeat(tabs) + " ".repeat(to % tabstop) : " ".repeat(Math.max(0, to - from));
}

/** The cursor stays on its character. @param {Vim} vim @param {number} line @param {number} columns */
export function setIndent(vim, line, columns) {
  const { buffer } = vim;
  const [old, indent] = [indentOf(buffer.text(line)), blanks(vim.options, 0, Math.max(0, columns))];
  buffer.set(line, indent + buffer.text(line).slice(old.length));
  const { ch } = buffer.cursor;
  if (buffer.cursor.line === line) buffer.cursor = { line, ch: Math.max(0, ch + indent.length - old.length) };
}

/** @param {Vim} vim @param {number} line @param {number} steps negative to the left @param {boolean} rounds */
export function shiftLine(vim, line, steps, rounds) {
  const [width, indent] = [shiftWidth(vim), indentAt(vim, line)];
  const base = rounds ? (steps < 0 ? Math.ceil : Math.floor)(indent / width) * width : indent;
  setIndent(vim, line, base + Math.min(steps, 999) * width);
}

/** Whether lines are indented by what they say, as after `filetype indent on`. @param {Vim} vim */
export function indentsYaml(vim) {
  return vim.startup.indentsByType && vim.options.filetype === "yaml";
}

/**
 * The indent that Vim gives a line of YAML. It is often not the one that its author wants, and learners must meet that here
 * as they will in an exam.
 * @param {Vim} vim @param {number} line
 */
export function yamlIndent(vim, line) {
  const { buffer } = vim;
  const text = buffer.text(line);
  /** @param {number} from @param {(text: string, indent: number) => boolean} fits @returns {number} -1 if there is none */
  const above = (from, fits) => {
    while (--from >= 0 && (isBlank(buffer.text(from)) || !fits(buffer.text(from), indentAt(vim, from))));
    return Math.max(-1, from);
  };
  /** @param {number} from @param {number} indent */
  const outer = (from, indent) => above(from, (other, depth) => depth < indent || COMMENT.test(other));
  /** @param {RegExp} kind */
  const sibling = (kind) => {
    let found = outer(line, indentAt(vim, line) + 1);
    while (found >= 0 && !kind.test(buffer.text(found))) found = outer(found, indentAt(vim, found));
    return found;
  };

  const nearest = above(line, () => true);
  if (nearest < 0) return 0;
  if (COMMENT.test(text) && COMMENT.test(buffer.text(line - 1))) return indentAt(vim, nearest);
  if (/^\s*[\]}]/.test(text)) return keptIfNone(outer(line, indentAt(vim, line)));
  const previous = above(line, (other) => !COMMENT.test(other));
  if (previous < 0) return indentAt(vim, nearest);

  const [before, indent] = [buffer.text(previous), indentAt(vim, previous)];
  const counted = OPENS_COUNTED_BLOCK.exec(before);
  if (OPENS_BLOCK.test(before)) return indent + shiftWidth(vim);
  if (counted) return indent + Number(counted[1]);
  if (ITEM.test(text)) return keptIfNone(sibling(ITEM));
  if (KEY.test(text)) return keptIfNone(sibling(KEY)) + (/^\s*- /.test(buffer.text(sibling(KEY))) ? 2 : 0);
  if (/^\s*- /.test(before)) return indent + 2;
  return KEY.test(before) ? indent + shiftWidth(vim) : indent;

  /** @param {number} model */
  function keptIfNone(model) {
    return indentAt(vim, model < 0 ? line : model);
  }
}
