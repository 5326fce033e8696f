import { atColumn, columnOf } from "../text/characters.js";
import { breakLine, comment, cut, cutToEnd, erase, indent, neighbour, paste, tab, unindent } from "./editing.js";
import { exit, insertFile, write, writeOut } from "./file.js";
import { goTo, replace, search, searchAgain } from "./searching.js";

/** @typedef {import("./nano.js").Nano} Nano */
/** @typedef {(nano: Nano) => import("../text/keyboard.js").Reading<void> | void} Command */

/** The two lines at the bottom, column by column. Browsers keep Ctrl-W, so Ctrl-F searches too, as it does from nano 8. @type {[string, string][]} */
export const SHORTCUTS = [
  ["^G", "Help"],
  ["^X", "Exit"],
  ["^O", "Write Out"],
  ["^R", "Read File"],
  ["^F", "Where Is"],
  ["^\\", "Replace"],
  ["^K", "Cut"],
  ["^U", "Paste"],
  ["^C", "Location"],
  ["^/", "Go To Line"],
  ["M-U", "Undo"],
  ["M-E", "Redo"],
  ["M-A", "Set Mark"],
  ["M-6", "Copy"],
];

const HELP = `KubeSim's own editor, with nano's everyday keys.
^ is Ctrl, and M- is Alt, or Esc before the key.
File    ^O writes out   ^S saves   ^X exits   ^R inserts a file
Find    ^F or F6; a browser keeps ^W, except in full screen
        M-W next   M-Q previous   ^\\ replaces
Move    ^A ^E start and end of line   ^Y ^V pages   ^/ to a line
        M-\\ M-/ first and last line
Cut     ^K cuts   M-6 copies   ^U pastes   M-T cuts to the end
        They take the line, or what M-A or Shift has marked
Lines   M-} or Tab indents   M-{ unindents   M-3 comments
Undo    M-U undoes   M-E redoes
Toggle  M-N numbers   M-I indenting   M-P blanks   M-S wrapping`;

/** With Shift they mark. @type {[string, (nano: Nano) => void][]} */
const MOVES = [
  ["<Left> <C-b>", (nano) => nano.moveTo(neighbour(nano, false))],
  ["<Right>", (nano) => nano.moveTo(neighbour(nano, true))],
  ["<Up> <C-p>", (nano) => vertically(nano, -1)],
  ["<Down> <C-n>", (nano) => vertically(nano, 1)],
  ["<PageUp> <C-y> <F7>", (nano) => vertically(nano, -pageOf(nano))],
  ["<PageDown> <C-v> <F8>", (nano) => vertically(nano, pageOf(nano))],
  ["<Home> <C-a>", (nano) => nano.moveTo({ ...nano.cursor, ch: 0 })],
  ["<End> <C-e>", (nano) => nano.moveTo({ ...nano.cursor, ch: nano.text.length })],
  ["<C-Home> <M-\\> <M-|>", (nano) => nano.moveTo({ line: 0, ch: 0 })],
  ["<C-End> <M-/> <M-?>", (nano) => nano.moveTo({ line: nano.buffer.last, ch: 0 })],
  ["<C-Left> <M-Space>", (nano) => toWord(nano, false)],
  ["<C-Right> <C-Space>", (nano) => toWord(nano, true)],
  ["<Click>", (nano) => nano.moveTo(nano.clicked)],
];

/** @type {[string, Command][]} */
const OTHERS = [
  ["<CR> <C-m>", breakLine],
  ["<Tab> <C-i>", tab],
  ["<S-Tab> <M-{>", unindent],
  ["<M-}>", indent],
  ["<M-3>", comment],
  ["<BS> <C-h> <C-BS>", (nano) => erase(nano, false)],
  ["<Del> <C-d>", (nano) => erase(nano, true)],
  ["<C-k> <F9>", (nano) => cut(nano, true)],
  ["<M-6> <M-^>", (nano) => cut(nano, false)],
  ["<M-t>", cutToEnd],
  ["<C-u> <F10>", (nano) => paste(nano, nano.cutText)],
  ["<M-a> <C-6> <C-^>", setMark],
  ["<M-u>", (nano) => nano.undo(false)],
  ["<M-e>", (nano) => nano.undo(true)],
  ["<C-w> <C-f> <F6>", (nano) => search(nano, true)],
  ["<C-q>", (nano) => search(nano, false)],
  ["<M-w>", (nano) => searchAgain(nano, true)],
  ["<M-q>", (nano) => searchAgain(nano, false)],
  ["<C-\\> <M-r>", replace],
  [
    "<C-/> <C-_> <M-g>",
    function* (nano) {
      const place = yield* nano.ask("Enter line number, column number: ");
      goTo(nano, place);
    },
  ],
  ["<C-o> <F3>", writeOut],
  ["<C-s>", (nano) => (nano.fileName ? write(nano, nano.fileName) : writeOut(nano))],
  ["<C-r> <Insert>", insertFile],
  ["<C-x> <F2>", exit],
  ["<C-g> <F1>", (nano) => nano.say(HELP)],
  ["<C-c>", (nano) => nano.say(location(nano))],
  ["<C-l>", (nano) => nano.host.scroll(nano.cursor.line, "center")],
  ["<M-n> <M-#>", (nano) => toggle(nano, "linenumbers", "Line numbering")],
  ["<M-i>", (nano) => toggle(nano, "autoindent", "Auto indent")],
  ["<M-o>", (nano) => toggle(nano, "tabstospaces", "Conversion of typed tabs to spaces")],
  ["<M-p>", (nano) => toggle(nano, "whitespacedisplay", "Whitespace display")],
  ["<M-s> <M-$>", (nano) => toggle(nano, "softwrap", "Soft wrapping of overlong lines")],
  ["<M-c>", (nano) => toggle(nano, "constantshow", "Constant cursor position display")],
  ["<M-x>", (nano) => void (nano.options.nohelp = !nano.options.nohelp)],
];

/** @template T @param {[string, T][]} rows */
function byKey(rows) {
  return new Map(rows.flatMap(([keys, command]) => keys.split(" ").map((key) => [key, command])));
}

export const MOVE_KEYS = byKey(MOVES);
export const COMMAND_KEYS = byKey(OTHERS);

/** @param {Nano} nano */
export function location({ buffer, cursor, text, options }) {
  const share = (/** @type {number} */ part, /** @type {number} */ whole) =>
    `${part}/${whole} (${whole && Math.floor((100 * part) / whole)}%)`;
  const [column, width] = [cursor.ch, text.length].map((ch) => columnOf(text, ch, options.tabsize) + 1);
  const characters = share(
    buffer.between({ line: 0, ch: 0 }, cursor).join("\n").length,
    buffer.lines.join("\n").length,
  );
  return `[ line ${share(cursor.line + 1, buffer.lines.length)}, col ${share(Number(column), Number(width))}, char ${characters} ]`;
}

/** @param {Nano} nano */
function pageOf({ host }) {
  return Math.max(1, host.visible()[1] - host.visible()[0] - 1);
}

/** @param {Nano} nano @param {number} lines */
function vertically(nano, lines) {
  const { buffer, cursor, options } = nano;
  const column = nano.column ?? columnOf(nano.text, cursor.ch, options.tabsize);
  const line = Math.max(0, Math.min(buffer.last, cursor.line + lines));
  nano.moveTo({ line, ch: atColumn(buffer.text(line), column, options.tabsize) }, column);
}

/** @param {Nano} nano @param {boolean} forward */
function toWord(nano, forward) {
  const startsWord = () => /^[^\p{L}\p{N}][\p{L}\p{N}]/u.test(` ${nano.text}`.slice(nano.cursor.ch));
  const isAtEdge = () => (forward ? nano.cursor.line === nano.buffer.last : nano.cursor.line + nano.cursor.ch === 0);
  do nano.moveTo(neighbour(nano, forward));
  while (!startsWord() && !isAtEdge());
}

/** @param {Nano} nano */
function setMark(nano) {
  nano.mark = nano.mark ? undefined : nano.cursor;
  nano.say(nano.mark ? "[ Mark Set ]" : "[ Mark Unset ]");
}

/** @param {Nano} nano @param {Exclude<keyof Nano["options"], "tabsize">} option @param {string} name */
function toggle(nano, option, name) {
  nano.options[option] = !nano.options[option];
  nano.say(`[ ${name} ${nano.options[option] ? "enabled" : "disabled"} ]`);
}
