import { Refusal, repeated } from "../text/buffer.js";
import { after, before, indentOf, isCharacter, keysOf, PASTE } from "../text/characters.js";
import { readLine } from "./command-line.js";
import { runEx } from "./ex.js";
import { indentAt, setIndent } from "./indent.js";
import { Insertion } from "./insert.js";
import { linesAway, readCharacter, readMotion, vertically } from "./motions.js";
import { CASES, join, operate, OPERATOR, put } from "./operators.js";
import { regionOfMove } from "./region.js";
import { textObject } from "./text-objects.js";
import { endSelection, selectAgain, selectExtent, SELECTING, visualCommand } from "./visual.js";

/** @typedef {import("./vim.js").Vim} Vim */
/** @template T @typedef {import("../text/keyboard.js").Reading<T>} Reading */
/** What stands before a command. The count is 0 if none does. @typedef {{count: number, register: string}} Prefix */
/** @typedef {(vim: Vim, count: number, prefix: Prefix) => Reading<void> | void} Command */

const MAX_COUNT = 999_999;
/** Commands that are short for an operator and a motion. */
const SHORT_FORMS = new Map(
  Object.entries({ x: "dl", "<Del>": "dl", X: "dh", D: "d$", C: "c$", s: "cl", S: "cc", Y: "yy" }),
);
const EX_FORMS = new Map(
  Object.entries({ ZZ: "x", ZQ: "q!", "&": "s", "g&": "%s//~/&", "<C-g>": "file", "<F1>": "help" }),
);

/** Those that `.` repeats. @type {Record<string, Command>} */
const CHANGES = {
  i: (vim, count) => insertAt(vim, vim.cursor.ch, count),
  "<Insert>": (vim, count) => insertAt(vim, vim.cursor.ch, count),
  a: (vim, count) => insertAt(vim, after(vim.text, vim.cursor.ch), count),
  I: (vim, count) => insertAt(vim, indentOf(vim.text).length, count),
  gI: (vim, count) => insertAt(vim, 0, count),
  A: (vim, count) => insertAt(vim, vim.text.length, count),
  gi(vim, count) {
    const { line, ch } = vim.buffer.marks.get("^") ?? vim.cursor;
    vim.moveTo({ line, ch });
    return insertAt(vim, Math.min(ch, vim.text.length), count);
  },
  R: (vim, count) => new Insertion(vim, true).run(count),
  o: (vim, count) => openLine(vim, true, count),
  O: (vim, count) => openLine(vim, false, count),
  p: (vim, count, { register }) => putNear(vim, register, count, true),
  P: (vim, count, { register }) => putNear(vim, register, count, false),
  "]p": (vim, count, { register }) => putIndented(vim, register, count, true),
  "[p": (vim, count, { register }) => putIndented(vim, register, count, false),
  J: (vim, count) => join(vim, vim.cursor.line, linesAway(vim, Math.max(1, count - 1)), true),
  gJ: (vim, count) => join(vim, vim.cursor.line, linesAway(vim, Math.max(1, count - 1)), false),
  r: replaceCharacters,
  "~"(vim, count) {
    const { cursor, text } = vim;
    if (!text) throw new Refusal();
    const end = { line: cursor.line, ch: after(text, cursor.ch, count) };
    vim.moveTo(vim.buffer.replace(cursor, end, [CASES["g~"]?.(text.slice(cursor.ch, end.ch)) ?? ""]));
  },
  "<C-a>": (vim, count) => addToNumber(vim, count),
  "<C-x>": (vim, count) => addToNumber(vim, -count),
};

/** These also work with a selection. @type {Record<string, Command>} */
const ANYWHERE = {
  *":"(vim, _, { count }) {
    const range = vim.visual ? "'<,'>" : count > 1 ? `.,.+${count - 1}` : count ? "." : "";
    endSelection(vim);
    const line = yield* readLine(vim, ":", range);
    yield* runEx(vim, line);
  },
  *m(vim) {
    vim.buffer.marks.set(yield* readCharacter(vim), vim.cursor);
  },
  *q(vim) {
    if (vim.recording) {
      const keys = vim.recording.keys.slice(0, -1);
      vim.registers.store(vim.recording.register, { kind: "char", lines: [keys.join("")], keys });
      vim.recording = undefined;
      return;
    }
    const register = yield* readCharacter(vim);
    if (/[:/?]/.test(register))
      throw new Refusal("kubesim: the command-line window is not supported. To quit, type :q");
    if (/[a-z0-9]/i.test(register)) vim.recording = { register, keys: [] };
  },
  *"@"(vim, count) {
    const typed = yield* readCharacter(vim);
    const name = (vim.lastPlayed = typed === "@" ? vim.lastPlayed : typed);
    if (!name) throw new Refusal("E748: No previously used register");
    const register = name === ":" ? undefined : vim.registers.get(name);
    const text = register
      ? register.lines.join("\n") + (register.kind === "line" ? "\n" : "")
      : `:${vim.commandHistory.at(-1) ?? ""}\n`;
    const keys = register?.keys ?? keysOf(text.replaceAll("<", "<lt>").replaceAll("\n", "<CR>"));
    vim.play(keys, true, count);
  },
  gv: selectAgain,
  "<Click>": (vim) => vim.moveTo(vim.clicked),
  "<C-d>": (vim) => scrollPages(vim, 0.5),
  "<C-u>": (vim) => scrollPages(vim, -0.5),
  "<C-f>": scrollPages,
  "<PageDown>": scrollPages,
  "<C-b>": (vim, count) => scrollPages(vim, -count),
  "<PageUp>": (vim, count) => scrollPages(vim, -count),
  "<C-e>": scrollLines,
  "<C-y>": (vim, count) => scrollLines(vim, -count),
  zz: (vim) => vim.host.scroll(vim.cursor.line, "center"),
  zt: (vim) => vim.host.scroll(vim.cursor.line, "top"),
  zb: (vim) => vim.host.scroll(vim.cursor.line, "bottom"),
  "<C-l>": (vim) => vim.say(""),
};

/** @type {Record<string, Command>} */
const OTHERS = {
  "<Esc>"() {},
  u: (vim, count) => vim.undo(count, false),
  "<C-r>": (vim, count) => vim.undo(count, true),
  "<C-o>": (vim, count) => vim.jumps.go(-count),
  "<Tab>": (vim, count) => vim.jumps.go(count),
  "<C-i>": (vim, count) => vim.jumps.go(count),
  *"."(vim, count, prefix) {
    const change = vim.lastChange;
    if (!change) return;
    if (change.extent) selectExtent(vim, change.extent);
    vim.play(change.keys, false);
    const register = change.register.replace(/[1-8]/, (number) => String(Number(number) + 1));
    vim.keysOfCommand = [];
    yield* perform(vim, yield* vim.key(), { count: prefix.count && !change.extent ? count : change.count, register });
    if (vim.lastChange) vim.lastChange.extent = change.extent;
  },
};

/** Reads and does one command of Normal or Visual mode. @param {Vim} vim @returns {Reading<void>} */
export function* normalCommand(vim) {
  const prefix = { count: 0, register: "" };
  let key = yield* readCount(vim, prefix, vim.visual ? "v" : "n");
  while (key === '"') {
    prefix.register = yield* readCharacter(vim);
    if (/[+*]/.test(prefix.register))
      throw new Refusal("kubesim: the clipboard's registers are not supported. Copy with the mouse");
    key = yield* readCount(vim, prefix, vim.visual ? "v" : "n");
  }
  vim.keysOfCommand = [key];
  yield* perform(vim, key, prefix);
}

/** Counts multiply. @param {Vim} vim @param {Prefix} prefix @param {string} [mode] whose mappings apply @returns {Reading<string>} the key after it */
function* readCount(vim, prefix, mode) {
  let [digits, key] = ["", yield* vim.key(mode)];
  while (/^[1-9]\d*$/.test(digits + key)) {
    vim.keysOfCommand.pop();
    [digits, key] = [digits + key, yield* vim.key(mode)];
  }
  if (digits) prefix.count = Math.min(MAX_COUNT, (prefix.count || 1) * Number(digits));
  return key;
}

/** @param {Vim} vim @param {string} key @returns {Reading<string>} */
function* readName(vim, key) {
  const second = /^([gzZ[\]]|<C-w>)$/.test(key) ? yield* vim.key() : "";
  if (second === "<Esc>") throw new Refusal();
  return key + second;
}

/** @param {Vim} vim @param {string} key @param {Prefix} prefix @returns {Reading<void>} */
function* perform(vim, key, prefix) {
  const name = yield* readName(vim, key);
  const count = prefix.count || 1;
  if (vim.visual && (yield* visualCommand(vim, vim.visual, name, prefix))) return;
  const move = yield* readMotion(vim, name, { count, given: prefix.count, operator: "" });
  const [kind, shortForm, exForm] = [SELECTING.get(name), SHORT_FORMS.get(name), EX_FORMS.get(name)];
  const command = ANYWHERE[name] ?? (vim.visual ? undefined : (CHANGES[name] ?? OTHERS[name]));
  if (move) {
    if (move.isJump) vim.jumps.leave();
    vim.moveTo(move.to, move.column);
  } else if (command) {
    if (name in CHANGES) vim.startChange(prefix);
    yield* command(vim, count, prefix) ?? [];
  } else if (kind) {
    vim.visual = { kind, anchor: vim.cursor };
    vim.say("");
  } else if (exForm) {
    endSelection(vim);
    yield* runEx(vim, exForm);
  } else if (shortForm || OPERATOR.test(name)) {
    yield* readOperation(vim, shortForm?.charAt(0) ?? name, prefix, shortForm?.charAt(1));
  } else if (name.startsWith(PASTE)) {
    vim.startChange(prefix);
    if (vim.cursor.ch > indentOf(vim.text).length)
      vim.buffer.cursor = { ...vim.cursor, ch: after(vim.text, vim.cursor.ch) };
    vim.buffer.type(name.slice(PASTE.length));
    vim.moveTo({ line: vim.cursor.line, ch: before(vim.text, vim.cursor.ch) });
  } else {
    const advice = /^(<C-z>|!)/.test(name) ? ". Run commands in another tab" : name === "<C-s>" ? ". :w saves" : "";
    throw new Refusal(`kubesim: ${name} is not supported${vim.visual ? " in Visual mode" : ""}${advice}`);
  }
}

/** @param {Vim} vim @param {string} operator @param {Prefix} prefix @param {string} [implied] motion @returns {Reading<void>} */
function* readOperation(vim, operator, prefix, implied) {
  const name = implied ?? (yield* readName(vim, yield* readCount(vim, prefix)));
  const count = prefix.count || 1;
  let from = vim.cursor;
  let move;
  if (name === operator || name === operator.at(-1)) {
    const line = linesAway(vim, count - 1);
    move = { ...vertically(vim, line), ...(operator === "y" ? {} : { to: vim.startOf(line) }) };
  } else if (name === "i" || name === "a") {
    ({ from } = move = textObject(vim, yield* readCharacter(vim), name === "a", count));
  } else {
    move = yield* readMotion(vim, name, { count, given: prefix.count, operator });
  }
  if (!move)
    throw new Refusal(
      isCharacter(name) && /^([vV()]|..)$/.test(name) ? `kubesim: ${operator}${name} is not supported` : "",
    );
  if (operator !== "y") vim.startChange(prefix);
  yield* operate(vim, operator, regionOfMove(vim, from, move, operator), prefix.register);
}

/** @param {Vim} vim @param {number} ch @param {number} count */
function insertAt(vim, ch, count) {
  vim.buffer.cursor = { line: vim.cursor.line, ch };
  return new Insertion(vim).run(count);
}

/** @param {Vim} vim @param {boolean} below @param {number} count */
function openLine(vim, below, count) {
  const insertion = new Insertion(vim);
  insertion.open(below);
  return insertion.run(count, true);
}

/** @param {Vim} vim @param {string} name @param {number} count @param {boolean} isAfter */
function putNear(vim, name, count, isAfter) {
  const register = vim.registers.get(name);
  const { line, ch } = vim.cursor;
  const next = register.kind === "line" ? { line: line + 1, ch } : { line, ch: after(vim.text, ch) };
  put(vim, register, isAfter ? next : vim.cursor, count);
}

/** Lines go in at the indent of the cursor's line. @param {Vim} vim @param {string} name @param {number} count @param {boolean} isAfter */
function putIndented(vim, name, count, isAfter) {
  const [wanted, oldLast] = [indentAt(vim, vim.cursor.line), vim.buffer.last];
  putNear(vim, name, count, isAfter);
  if (vim.registers.get(name).kind !== "line") return;
  const first = vim.cursor.line;
  let shift;
  for (let line = first; line < first + vim.buffer.last - oldLast; line++) {
    if (!vim.buffer.text(line)) continue;
    shift ??= wanted - indentAt(vim, line);
    setIndent(vim, line, indentAt(vim, line) + shift);
  }
  vim.moveTo(vim.startOf(first));
}

/** @param {Vim} vim @param {number} count @returns {Reading<void>} */
function* replaceCharacters(vim, count) {
  const character = yield* readCharacter(vim);
  const { cursor, text, buffer } = vim;
  if (after(text, cursor.ch, count - 1) >= text.length) throw new Refusal();
  const end = { line: cursor.line, ch: after(text, cursor.ch, count) };
  if (character === "\n" || (character === "\t" && vim.options.expandtab)) {
    const keys = vim.keysOfCommand;
    vim.keysOfCommand = [];
    buffer.replace(cursor, end);
    vim.play([character === "\n" ? "<CR>" : "<Tab>", "<Esc>"], false);
    yield* new Insertion(vim).run(character === "\n" ? 1 : count);
    vim.keysOfCommand = keys;
  } else {
    vim.moveTo({
      line: cursor.line,
      ch: buffer.replace(cursor, end, [repeated(character, count)]).ch - character.length,
    });
  }
}

/** @param {Vim} vim @param {number} amount */
function addToNumber(vim, amount) {
  const { line, ch } = vim.cursor;
  const number = [...vim.text.matchAll(/0x[\da-f]+|-?\d+/gi)].find((match) => match.index + match[0].length > ch);
  if (!number) throw new Refusal();
  const [, prefix = "", digits = ""] = /^(0x|-?)(.*)$/i.exec(number[0]) ?? [];
  const isOctal = vim.startup.readsOctal && /^0[0-7]+$/.test(digits) && !/x/i.test(prefix);
  const radix = isOctal ? 8 : /x/i.test(prefix) ? 16 : 10;
  const sum = BigInt(isOctal ? `0o${digits}` : number[0]) + BigInt(amount);
  const magnitude = (radix === 10 ? (sum < 0 ? -sum : sum) : BigInt.asUintN(64, sum)).toString(radix);
  const keepsWidth = digits.startsWith("0") && (radix !== 10 || !vim.startup.readsOctal);
  const padded = (isOctal ? `0${magnitude}` : magnitude).padStart(keepsWidth ? digits.length : 0, "0");
  const text = (radix !== 10 ? prefix : sum < 0 ? "-" : "") + (/[A-F]/.test(digits) ? padded.toUpperCase() : padded);
  vim.buffer.replace({ line, ch: number.index }, { line, ch: number.index + number[0].length }, [text]);
  vim.moveTo({ line, ch: number.index + text.length - 1 });
}

/** @param {Vim} vim @param {number} pages */
function scrollPages(vim, pages) {
  const [first, last] = vim.host.visible();
  const lines = Math.trunc(pages * (last - first + (Math.abs(pages) < 1 ? 1 : -1))) || Math.sign(pages);
  vim.moveTo(vim.startOf(linesAway(vim, lines)));
  vim.host.scroll(Math.max(0, Math.min(vim.buffer.last, first + lines)), "top");
}

/** @param {Vim} vim @param {number} lines */
function scrollLines(vim, lines) {
  const [first, last] = vim.host.visible();
  const margin = Math.min(vim.options.scrolloff, Math.floor((last - first) / 2));
  const top = Math.max(0, Math.min(vim.buffer.last, first + lines));
  const line =
    lines > 0 ? Math.max(vim.cursor.line, top + margin) : Math.min(vim.cursor.line, last + top - first - margin);
  const move = vertically(vim, Math.min(vim.buffer.last, line));
  vim.moveTo(move.to, move.column);
  vim.host.scroll(top, "top");
}
