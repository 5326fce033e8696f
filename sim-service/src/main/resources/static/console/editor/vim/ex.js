import { Refusal } from "../text/buffer.js";
import { EX_COMMANDS } from "./ex-commands.js";
import { cutPattern } from "./pattern.js";

/** @typedef {import("./vim.js").Vim} Vim */
/** @template T @typedef {import("../text/keyboard.js").Reading<T>} Reading */
/**
 * One command after `:`. Lines count from 0, so that the address 0 is -1.
 * @typedef {object} Call
 * @property {number} first
 * @property {number} last
 * @property {number} addresses how many were given
 * @property {boolean} bang
 * @property {string} argument
 * @property {string} name as typed
 */
/**
 * @typedef {object} ExCommand
 * @property {string} name with the letters that may be left out in brackets
 * @property {(vim: Vim, call: Call) => Reading<void> | void} run
 * @property {"line" | "all"} [range] the default one, if it takes any
 * @property {boolean} [takesBar] a `|` belongs to its argument
 */

/** Commands that Vim has and this editor lacks, by the letters that they need. */
const UNSUPPORTED =
  /^(sp|vs|new|vne|tab|b[a-z]*$|ls$|n$|next|prev|N$|Ex|sh|ter|sus|st$|stop|ab|iab|let|call|if$|else|end|fu|exe|ec|com|diff|fo|hi|mat|ma[kr]|vim|gr|ce|ri|his|ju|ea|lat|cd$|pwd|packadd|Plug|ver|on)/;

/** @param {Vim} vim @param {string} line @returns {Reading<void>} */
export function* runEx(vim, line) {
  while (!vim.hasQuit) {
    line = line.replace(/^[\s:]+/, "");
    if (line === "" || line.startsWith('"')) return;
    const { lines, rest } = readRange(vim, line);
    const [, name = "", bang, tail = ""] = /^\s*(k(?=[a-z]$)|[a-zA-Z]+|[<>]+|[&=!#~]?)(!?)\s*([^]*)$/.exec(rest) ?? [];
    const command = name ? find(name, line) : undefined;
    const bar = command?.takesBar ? -1 : tail.search(/(?<!\\)\|/);
    const argument = bar < 0 ? tail : tail.slice(0, bar);
    if (command) {
      const call = { ...rangeFor(vim, command, lines), bang: Boolean(bang), argument, name };
      yield* command.run(vim, call) ?? [];
    } else if (argument.trim()) {
      throw new Refusal(`E492: Not an editor command: ${line}`);
    } else if (lines.length > 0) {
      vim.jumps.leave();
      vim.moveTo(vim.startOf(Math.max(0, Math.min(vim.buffer.last, lines.at(-1) ?? 0))));
    }
    line = bar < 0 ? "" : tail.slice(bar + 1);
  }
}

/** @param {string} name @param {string} line */
function find(name, line) {
  const typed = /^[<>]/.test(name) ? name.charAt(0) : name;
  const command = EX_COMMANDS.find((each) => {
    const [needed = "", optional = ""] = each.name.split(/[[\]]/);
    return typed.startsWith(needed) && (needed + optional).startsWith(typed);
  });
  if (command) return command;
  if (name === "!") throw new Refusal("kubesim: :! is not supported. Run commands in another tab");
  throw new Refusal(
    UNSUPPORTED.test(name) ? `kubesim: :${name} is not supported` : `E492: Not an editor command: ${line}`,
  );
}

/** @param {Vim} vim @param {ExCommand} command @param {number[]} lines */
function rangeFor(vim, { range, name }, lines) {
  if (lines.length > 0 && !range) throw new Refusal("E481: No range allowed");
  const whole = range === "all" ? [0, vim.buffer.last] : [vim.cursor.line];
  const ends = (lines.length > 0 ? lines.slice(-2) : whole).map((line) =>
    name === "pu[t]" || name === "r[ead]" || line !== -1 ? line : 0,
  );
  const [first, last] = [Math.min(...ends), Math.max(...ends)];
  if (first < -1 || last > vim.buffer.last) throw new Refusal("E16: Invalid range");
  if (first !== ends[0]) throw new Refusal("E493: Backwards range given");
  return { first, last, addresses: lines.length };
}

/** @param {Vim} vim @param {string} text */
function readRange(vim, text) {
  if (text.startsWith("%")) return { lines: [0, vim.buffer.last], rest: text.slice(1) };
  const lines = [];
  for (let current = vim.cursor.line; ;) {
    const { line, rest } = readAddress(vim, text, current);
    const goesOn = /^[,;]/.test(rest);
    if (line !== undefined || goesOn || lines.length > 0) lines.push(line ?? current);
    if (!goesOn) return { lines, rest };
    if (rest.startsWith(";")) current = line ?? current;
    text = rest.slice(1);
  }
}

/** @param {Vim} vim @param {string} text @param {number} current @returns {{line?: number, rest: string}} */
export function readAddress(vim, text, current) {
  const [all = "", start = ""] = /^\s*(\d+|[.$/?]|'.|)/.exec(text) ?? [];
  let rest = text.slice(all.length);
  let line;
  if (start === "/" || start === "?") {
    const [source, remainder = ""] = cutPattern(rest, start);
    const from = { line: current, ch: start === "/" ? Infinity : 0 };
    line = vim.search.next(vim.search.use(source), from, (vim.search.isForward = start === "/")).line;
    rest = remainder;
  } else if (start.startsWith("'")) {
    line = vim.mark(start.slice(1)).line;
  } else if (start) {
    line = start === "." ? current : start === "$" ? vim.buffer.last : Number(start) - 1;
  }
  for (let offset; (offset = /^\s*(?:([+-])(\d*)|(\d+))/.exec(rest)); rest = rest.slice(offset[0].length)) {
    line = (line ?? current) + (offset[1] === "-" ? -1 : 1) * Number(offset[2] || offset[3] || 1);
  }
  return { line, rest: rest.trimStart() };
}
