import { Refusal } from "../text/buffer.js";
import { columnOf } from "../text/characters.js";
import { readAddress, runEx } from "./ex.js";
import { HELP } from "./help.js";
import { blanks, setIndent } from "./indent.js";
import { join, put, remove, shift, yank } from "./operators.js";
import { setOptions } from "./options.js";
import { cutPattern } from "./pattern.js";
import { regionOfLines } from "./region.js";
import { startsIn } from "./search.js";
import { substitute } from "./substitute.js";

/** @typedef {import("./vim.js").Vim} Vim */
/** @typedef {import("./ex.js").Call} Call */
/** @template T @typedef {import("../text/keyboard.js").Reading<T>} Reading */

const MAPPED_MODES = {
  map: "nv",
  "no[remap]": "nv",
  "nm[ap]": "n",
  "nn[oremap]": "n",
  "vm[ap]": "v",
  "vn[oremap]": "v",
  "xm[ap]": "v",
  "xn[oremap]": "v",
  "im[ap]": "i",
  "ino[remap]": "i",
};

/** The first that fits wins. @type {import("./ex.js").ExCommand[]} */
export const EX_COMMANDS = [
  { name: "w[rite]", range: "all", run: (vim, call) => vim.file.write(call) },
  { name: "wa[ll]", run: (vim, call) => vim.file.update(call) },
  { name: "up[date]", run: (vim, call) => vim.file.update(call) },
  { name: "sav[eas]", run: (vim, call) => vim.file.saveAs(call) },
  { name: "wq", range: "all", run: (vim, call) => quitAfter(vim, vim.file.write(call)) },
  ...["x[it]", "exi[t]", "xa[ll]", "wqa[ll]"].map((name) => ({
    name,
    run: (/** @type {Vim} */ vim, /** @type {Call} */ call) => quitAfter(vim, vim.file.update(call)),
  })),
  { name: "q[uit]", run: quit },
  { name: "qa[ll]", run: quit },
  { name: "quita[ll]", run: quit },
  { name: "cq[uit]", run: (vim, { argument }) => vim.quit(/^\d+$/.test(argument) ? Number(argument) % 256 : 1) },
  { name: "e[dit]", run: (vim, call) => vim.file.revert(call) },
  { name: "r[ead]", range: "line", run: (vim, call) => vim.file.insert(call) },
  { name: "f[ile]", run: (vim, { argument }) => vim.file.describe(argument.trim()) },
  { name: "s[ubstitute]", range: "line", takesBar: true, run: substitute },
  { name: "&", range: "line", takesBar: true, run: substitute },
  { name: "g[lobal]", range: "all", takesBar: true, run: (vim, call) => onMatchingLines(vim, call, !call.bang) },
  { name: "v[global]", range: "all", takesBar: true, run: (vim, call) => onMatchingLines(vim, call, false) },
  { name: "norm[al]", range: "line", takesBar: true, run: normal },
  { name: "d[elete]", range: "line", run: (vim, call) => onLines(vim, call, remove) },
  { name: "y[ank]", range: "line", run: (vim, call) => onLines(vim, call, yank) },
  { name: ">", range: "line", run: (vim, call) => shiftLines(vim, call, call.name.length) },
  { name: "<", range: "line", run: (vim, call) => shiftLines(vim, call, -call.name.length) },
  { name: "m[ove]", range: "line", run: (vim, call) => transfer(vim, call, true) },
  { name: "co[py]", range: "line", run: (vim, call) => transfer(vim, call, false) },
  { name: "t", range: "line", run: (vim, call) => transfer(vim, call, false) },
  { name: "pu[t]", range: "line", run: putLines },
  { name: "j[oin]", range: "line", run: joinLines },
  { name: "le[ft]", range: "line", run: alignLeft },
  { name: "sor[t]", range: "all", run: sort },
  { name: "ret[ab]", range: "all", run: retab },
  { name: "p[rint]", range: "line", run: print },
  { name: "nu[mber]", range: "line", run: print },
  { name: "#", range: "line", run: print },
  { name: "=", range: "all", run: (vim, { last }) => vim.say(String(last + 1)) },
  {
    name: "k",
    range: "line",
    run: (vim, { last, argument }) => void vim.buffer.marks.set(argument, { line: last, ch: 0 }),
  },
  { name: "u[ndo]", run: (vim) => vim.undo(1, false) },
  { name: "red[o]", run: (vim) => vim.undo(1, true) },
  { name: "noh[lsearch]", run: (vim) => void (vim.search.isHidden = true) },
  { name: "reg[isters]", run: listRegisters },
  { name: "se[t]", run: (vim, { argument }) => setOptions(vim, argument) },
  { name: "setl[ocal]", run: (vim, { argument }) => setOptions(vim, argument) },
  { name: "setf[iletype]", run: (vim, { argument }) => setOptions(vim, `filetype=${argument}`) },
  { name: "sy[ntax]", run: (vim, { argument }) => vim.startup.syntax(argument) },
  { name: "filet[ype]", run: (vim, { argument }) => vim.startup.fileTypes(argument) },
  { name: "au[tocmd]", takesBar: true, run: (vim, { argument }) => vim.startup.autoCommand(argument) },
  { name: "aug[roup]", run() {} },
  { name: "so[urce]", run: (vim, { argument }) => vim.startup.source(argument) },
  { name: "ru[ntime]", run: (vim, { argument }) => vim.startup.source(argument) },
  { name: "unl[et]", run() {} },
  { name: "sil[ent]", takesBar: true, run: silently },
  { name: "colo[rscheme]", run: (vim) => vim.say("kubesim: colour schemes are not supported") },
  { name: "h[elp]", run: (vim) => vim.say(HELP) },
  ...Object.entries(MAPPED_MODES).map(([name, modes]) => ({
    name,
    run: (/** @type {Vim} */ vim, /** @type {Call} */ call) =>
      vim.keys.map(modes, call.argument, !name.includes("remap")),
  })),
];

/** @param {Vim} vim @param {Call} call */
function quit(vim, { bang, argument }) {
  if (argument.trim()) throw new Refusal(`E488: Trailing characters: ${argument}`);
  if (!bang) vim.file.requireSaved();
  vim.quit(0);
}

/** @param {Vim} vim @param {Reading<void>} writing @returns {Reading<void>} */
function* quitAfter(vim, writing) {
  yield* writing;
  vim.file.requireSaved();
  vim.quit(0);
}

/** A count after a command takes that many lines from the range's last. @param {Vim} vim @param {Call} call */
function counted(vim, { first, last, argument }) {
  const [all, register = "", count] = /^([a-zA-Z_]?)\s*([1-9]\d*)?\s*$/.exec(argument) ?? [];
  if (all === undefined) throw new Refusal(`E488: Trailing characters: ${argument}`);
  return count
    ? { first: last, last: Math.min(vim.buffer.last, last + Number(count) - 1), register }
    : { first, last, register };
}

/** @param {Vim} vim @param {Call} call @param {(vim: Vim, region: import("./region.js").Region, register: string) => void} operator */
function onLines(vim, call, operator) {
  const { first, last, register } = counted(vim, call);
  if (operator === remove) vim.moveTo(vim.startOf(first));
  operator(vim, regionOfLines(first, last), register);
}

/** @param {Vim} vim @param {Call} call @param {number} steps */
function shiftLines(vim, call, steps) {
  const { first, last } = counted(vim, call);
  vim.moveTo(vim.startOf(first));
  shift(vim, regionOfLines(first, last), steps);
  vim.moveTo(vim.startOf(last));
}

/** @param {Vim} vim @param {Call} call @param {boolean} moves */
function transfer(vim, { first, last, argument }, moves) {
  const { buffer } = vim;
  const { line } = readAddress(vim, argument, vim.cursor.line);
  if (line === undefined || line < -1 || line > buffer.last) throw new Refusal("E16: Invalid range");
  if (moves && line >= first && line < last) throw new Refusal("E134: Cannot move a range of lines into itself");
  const lines = buffer.lines.slice(first, last + 1);
  buffer.splice(line + 1, 0, lines);
  if (moves) buffer.splice(line < first ? first + lines.length : first, lines.length, []);
  vim.moveTo(vim.startOf(moves && line >= last ? line : line + lines.length));
}

/** @param {Vim} vim @param {Call} call */
function putLines(vim, { last, bang, argument }) {
  const { lines } = vim.registers.get(argument.trim());
  const line = Math.max(0, bang ? last : last + 1);
  put(vim, { kind: "line", lines }, { line, ch: 0 }, 1);
  vim.moveTo(vim.startOf(line + lines.length - 1));
}

/** @param {Vim} vim @param {Call} call */
function joinLines(vim, call) {
  const { first, last } = counted(vim, call);
  vim.moveTo({ line: first, ch: vim.cursor.ch });
  join(vim, first, first === last && call.addresses < 2 ? Math.min(vim.buffer.last, last + 1) : last, !call.bang);
  vim.moveTo(vim.startOf(first));
}

/** @param {Vim} vim @param {Call} call */
function alignLeft(vim, { first, last, argument }) {
  for (let line = first; line <= last; line++) setIndent(vim, line, Math.min(999, Number.parseInt(argument) || 0));
  vim.moveTo(vim.startOf(vim.cursor.line));
}

/** @param {Vim} vim @param {Call} call */
function sort(vim, { first, last, bang, argument }) {
  if (!/^[uin\s]*$/.test(argument)) throw new Refusal(`kubesim: :sort ${argument} is not supported`);
  const folded = (/** @type {string} */ text) => (argument.includes("i") ? text.toLowerCase() : text);
  const keyOf = (/** @type {string} */ text) =>
    argument.includes("n") ? Number(/-?\d+/.exec(text)?.[0] ?? -Infinity) : folded(text);
  const lines = vim.buffer.lines.slice(first, last + 1);
  lines.sort((one, other) => Number(keyOf(one) > keyOf(other)) - Number(keyOf(one) < keyOf(other)));
  if (bang) lines.reverse();
  const isRepeat = (/** @type {string} */ text, /** @type {number} */ index) =>
    index > 0 && folded(text) === folded(lines[index - 1] ?? "");
  vim.buffer.splice(
    first,
    lines.length,
    argument.includes("u") ? lines.filter((text, index) => !isRepeat(text, index)) : lines,
  );
  vim.moveTo(vim.startOf(first));
}

/** @param {Vim} vim @param {Call} call */
function retab(vim, { first, last, bang, argument }) {
  const { buffer, options } = vim;
  const old = options.tabstop;
  if (Number(argument)) setOptions(vim, `tabstop=${argument}`);
  for (let line = first; line <= last; line++) {
    const text = buffer.text(line);
    const changed = text.replace(/[ \t]+/g, (run, ch) => {
      if (!run.includes("\t") && !(bang && run.length > 1)) return run;
      return blanks(options, columnOf(text, ch, old), columnOf(text, ch + run.length, old));
    });
    if (changed !== text) buffer.set(line, changed);
  }
  vim.moveTo(vim.cursor);
}

/** @param {Vim} vim @param {Call} call */
function print(vim, { first, last, name }) {
  const numbered = vim.options.number || !name.startsWith("p");
  const lines = vim.buffer.lines
    .slice(first, last + 1)
    .map((text, index) => (numbered ? `${String(first + index + 1).padStart(3)} ${text}` : text));
  vim.say((vim.isInGlobal && vim.message ? `${vim.message}\n` : "") + lines.join("\n"));
  vim.moveTo(vim.startOf(last));
}

/** @param {Vim} vim */
function listRegisters(vim) {
  const rows = [...vim.registers.all].map(
    ([name, { kind, lines }]) => `  ${kind.charAt(0)}  "${name}   ${lines.join("^J").slice(0, 70)}`,
  );
  vim.say(["Type Name Content", ...rows.sort((one, other) => one.charCodeAt(6) - other.charCodeAt(6))].join("\n"));
}

/** @param {Vim} vim @param {Call} call @returns {Reading<void>} */
function* normal(vim, { first, last, addresses, bang, argument }) {
  const keys = [...argument].map((key) => ({ "\x1b": "<Esc>", "\r": "<CR>", "\t": "<Tab>" })[key] ?? key);
  for (let line = first; line <= last; line++) {
    if (addresses > 0) vim.moveTo({ line, ch: 0 });
    yield* vim.keys.alone(keys, !bang, () => vim.command());
  }
}

/** @param {Vim} vim @param {Call} call @param {boolean} wanted @returns {Reading<void>} */
function* onMatchingLines(vim, { first, last, argument }, wanted) {
  const { buffer } = vim;
  if (vim.isInGlobal) throw new Refusal("kubesim: :global within :global is not supported");
  if (!argument) throw new Refusal("E148: Regular expression missing from :global");
  const [source, command] = cutPattern(argument.slice(1), argument.charAt(0));
  const pattern = vim.search.use(source);
  const places = [];
  for (let line = first; line <= last; line++) {
    if (startsIn(pattern, buffer.lines, line).length > 0 !== wanted) continue;
    places.push(Symbol());
    buffer.marks.set(places.at(-1), { line, ch: 0 });
  }
  if (places.length === 0) vim.say(`Pattern ${wanted ? "not found" : "found in every line"}: ${pattern.source}`);
  else vim.jumps.leave();
  vim.isInGlobal = true;
  try {
    for (const place of places) {
      const position = buffer.marks.get(place);
      if (!position) continue;
      buffer.marks.delete(place);
      vim.spend();
      vim.moveTo(position);
      yield* runEx(vim, command || "p");
    }
  } finally {
    vim.isInGlobal = false;
    places.forEach((place) => buffer.marks.delete(place));
  }
}

/** @param {Vim} vim @param {Call} call @returns {Reading<void>} */
function* silently(vim, { bang, argument }) {
  try {
    yield* runEx(vim, argument);
  } catch (error) {
    if (!bang || !(error instanceof Refusal) || error.message.startsWith("kubesim:")) throw error;
  }
  vim.say("");
}
