import { Refusal, repeated } from "../text/buffer.js";
import { atColumn, before, columnOf, compare, indentOf, isBlank } from "../text/characters.js";
import { blanks, indentAt, indentsYaml, setIndent, shiftLine, shiftWidth, yamlIndent } from "./indent.js";
import { Insertion } from "./insert.js";
import { partsOf } from "./region.js";

/** @typedef {import("./vim.js").Vim} Vim */
/** @typedef {import("./region.js").Region} Region */
/** @template T @typedef {import("../text/keyboard.js").Reading<T>} Reading */

/** @type {Record<string, (text: string) => string>} */
export const CASES = {
  gu: (text) => text.toLowerCase(),
  gU: (text) => text.toUpperCase(),
  "g~": (text) =>
    text.replace(/\p{L}/gu, (letter) => (/\p{Lu}/u.test(letter) ? letter.toLowerCase() : letter.toUpperCase())),
};

export const OPERATOR = /^([dcy<>=]|g[uU~])$/;

/** @param {Vim} vim @param {string} operator @param {Region} region @param {string} register @param {number} count of shifts @returns {Reading<void>} */
export function* operate(vim, operator, region, register, count = 1) {
  vim.buffer.cursor = region.start;
  const recase = CASES[operator];
  if (operator === "c") return yield* change(vim, region, register);
  if (operator === "d") return remove(vim, region, register);
  if (operator === "<" || operator === ">") return shift(vim, region, operator === "<" ? -count : count);
  if (operator === "=") return reindent(vim, region);
  if (recase) mapText(vim, region, recase);
  else yank(vim, region, register);
  vim.moveTo(region.start);
}

/** @param {Vim} vim @param {Region} region @returns {import("./registers.js").Register} */
function contentOf(vim, region) {
  const width = region.kind === "block" && region.right < Infinity ? region.right - region.left : 0;
  const isShort = (/** @type {string} */ text) => columnOf(text, Infinity, vim.options.tabstop) < region.left;
  const lines = partsOf(vim, region).map(({ text, from, to }) =>
    isShort(text) ? " ".repeat(width) : text.slice(from, to),
  );
  return { kind: region.kind, lines };
}

/** @param {Vim} vim @param {Region} region @param {string} register */
export function yank(vim, region, register) {
  const content = contentOf(vim, region);
  vim.registers.keep(register, content, "yank");
  if (content.lines.length > 2)
    vim.say(`${region.kind === "block" ? "block of " : ""}${content.lines.length} lines yanked`);
}

/** @param {Vim} vim @param {Region} region @param {string} register */
export function remove(vim, region, register) {
  const { buffer } = vim;
  const { kind, start, end } = region;
  if (buffer.isEmpty || (kind === "char" && compare(start, end) === 0)) return vim.moveTo(start);
  vim.registers.keep(register, contentOf(vim, region), "delete");
  if (kind === "line") buffer.splice(start.line, end.line - start.line + 1, []);
  else if (kind === "char") buffer.replace(start, end);
  else mapText(vim, region, () => "");
  vim.moveTo(kind === "line" ? vim.startOf(Math.min(start.line, buffer.last)) : start);
}

/** @param {Vim} vim @param {Region} region @param {(text: string) => string} map */
export function mapText(vim, region, map) {
  const lines = partsOf(vim, region).map(
    ({ text, from, to }) => text.slice(0, from) + map(text.slice(from, to)) + text.slice(to),
  );
  vim.buffer.splice(region.start.line, lines.length, lines);
}

/** @param {Vim} vim @param {Region} region @param {string} register @returns {Reading<void>} */
function* change(vim, region, register) {
  const { buffer, options } = vim;
  const { start, end, kind } = region;
  const insertion = new Insertion(vim);
  if (kind === "line") {
    vim.registers.keep(register, contentOf(vim, region), "delete");
    const indent = options.autoindent ? indentOf(buffer.text(start.line)) : "";
    buffer.splice(start.line, end.line - start.line + 1, [indent]);
    buffer.cursor = { line: start.line, ch: indent.length };
    if (indentsYaml(vim) && !options.paste) setIndent(vim, start.line, yamlIndent(vim, start.line));
    insertion.isAutoIndented = options.autoindent || vim.text !== "";
  } else {
    remove(vim, region, register);
    buffer.cursor = start;
  }
  yield* kind === "block" ? insertInBlock(vim, region, "c") : insertion.run();
}

/** What is typed on a block's first line goes on the others when Insert mode ends. @param {Vim} vim @param {Region} region @param {string} command `I`, `A` or `c` @returns {Reading<void>} */
export function* insertInBlock(vim, { start, end, left, right }, command, count = 1) {
  const { buffer, options } = vim;
  const column = command === "A" ? right : left;
  const widthOf = (/** @type {string} */ text) => columnOf(text, Infinity, options.tabstop);
  const padded = (/** @type {string} */ text) =>
    column === Infinity ? text : text + " ".repeat(Math.max(0, column - widthOf(text)));
  buffer.cursor = start;
  if (command === "A" && padded(vim.text) !== vim.text) buffer.set(start.line, padded(vim.text));
  const [old, ch] = [vim.text, atColumn(vim.text, column, options.tabstop)];
  buffer.cursor = { line: start.line, ch };
  yield* new Insertion(vim).run(count);
  const typed = vim.text.slice(ch, Math.max(ch, ch + vim.text.length - old.length));
  if (vim.cursor.line !== start.line || !typed) return;
  for (let line = start.line + 1; line <= end.line; line++) {
    if (command !== "A" && widthOf(buffer.text(line)) < left) continue;
    const text = padded(buffer.text(line));
    const at = atColumn(text, column, options.tabstop);
    buffer.set(line, text.slice(0, at) + typed + text.slice(at));
  }
  if (command !== "c") vim.moveTo(start);
}

/** @param {Vim} vim @param {Region} region @param {number} steps negative to the left */
export function shift(vim, region, steps) {
  const { buffer, options } = vim;
  const parts = partsOf(vim, region);
  if (region.kind === "char" && region.end.ch === 0 && parts.length > 1 && !isBlank(buffer.text(region.end.line)))
    parts.pop();
  for (const { line, text, from } of parts) {
    if (region.kind !== "block") {
      const isPinned = options.smartindent && text.startsWith("#");
      if (text && !isPinned) shiftLine(vim, line, steps, options.shiftround);
    } else if (text && columnOf(text, Infinity, options.tabstop) >= region.left) {
      const to = from + indentOf(text.slice(from)).length;
      const kept = steps > 0 ? text.slice(0, from).trimEnd().length : from;
      const [first, last] = [columnOf(text, kept, options.tabstop), columnOf(text, to, options.tabstop)];
      const gap = blanks(options, first, Math.max(first, last + Math.min(steps, 999) * shiftWidth(vim)));
      buffer.set(line, text.slice(0, kept) + gap + text.slice(to));
    }
  }
  vim.moveTo(region.kind === "block" ? region.start : vim.startOf(region.start.line));
  const times = `${Math.abs(steps)} time${Math.abs(steps) > 1 ? "s" : ""}`;
  if (parts.length > 2) vim.say(`${parts.length} lines ${steps > 0 ? ">" : "<"}ed ${times}`);
}

/** @param {Vim} vim @param {Region} region */
function reindent(vim, { start, end }) {
  if (!indentsYaml(vim)) throw new Refusal("kubesim: = is supported only for YAML, under `filetype indent on`");
  for (let line = start.line; line <= end.line; line++) {
    const indent = isBlank(vim.buffer.text(line)) ? 0 : yamlIndent(vim, line);
    if (indent !== indentAt(vim, line) || vim.buffer.text(line).includes("\t")) setIndent(vim, line, indent);
  }
  vim.moveTo(vim.startOf(start.line));
  if (end.line - start.line > 1) vim.say(`${end.line - start.line + 1} lines indented`);
}

/** @param {Vim} vim @param {number} first @param {number} last @param {boolean} spaces */
export function join(vim, first, last, spaces) {
  let [text, ch, previous] = [vim.buffer.text(first), 0, vim.buffer.text(first)];
  for (let line = first + 1; line <= last; line++) {
    const next = spaces ? vim.buffer.text(line).trimStart() : vim.buffer.text(line);
    ch = text.length;
    if (spaces && text && next && !next.startsWith(")") && !previous.endsWith("\t")) {
      text += (previous.endsWith(" ") ? "" : " ") + (vim.options.joinspaces && /[.?!] ?$/.test(previous) ? " " : "");
    }
    text += previous = next;
  }
  vim.buffer.splice(first, last - first + 1, [text]);
  vim.moveTo({ line: first, ch });
}

/** @param {Vim} vim @param {import("./registers.js").Register} register @param {import("../text/characters.js").Position} at @param {number} count */
export function put(vim, { kind, lines }, at, count) {
  const { buffer, options } = vim;
  if (kind === "line") {
    buffer.splice(
      at.line,
      0,
      repeated(`${lines.join("\n")}\n`, count)
        .split("\n")
        .slice(0, -1),
    );
    vim.moveTo(vim.startOf(at.line));
  } else if (kind === "char") {
    const end = buffer.replace(at, at, repeated(lines.join("\n"), count).split("\n"));
    vim.moveTo(lines.length > 1 ? at : { line: at.line, ch: before(buffer.text(at.line), end.ch) });
  } else {
    const column = columnOf(buffer.text(at.line), at.ch, options.tabstop);
    const width = lines.reduce((widest, part) => Math.max(widest, part.length), 0);
    lines.forEach((part, index) => {
      const old = buffer.text(at.line + index);
      const text = old + " ".repeat(Math.max(0, column - columnOf(old, Infinity, options.tabstop)));
      const ch = atColumn(text, column, options.tabstop);
      const block = repeated(part.padEnd(width), count - 1) + (ch < text.length ? part.padEnd(width) : part);
      buffer.splice(at.line + index, at.line + index > buffer.last ? 0 : 1, [
        text.slice(0, ch) + block + text.slice(ch),
      ]);
    });
    vim.moveTo(at);
  }
}
