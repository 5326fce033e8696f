import { Buffer, reasonOf, Refusal } from "../text/buffer.js";
import { before, columnOf, indentOf, keysOf } from "../text/characters.js";
import { Keyboard } from "../text/keyboard.js";
import { decode, File } from "./file.js";
import { Jumps } from "./jumps.js";
import { Keys } from "./keys.js";
import { normalCommand } from "./normal.js";
import { DEFAULT_OPTIONS, setOption } from "./options.js";
import { pictureOf } from "./picture.js";
import { Registers } from "./registers.js";
import { Search } from "./search.js";
import { Startup } from "./startup.js";

/** @typedef {Editing.Position} Position */
/** @template T @typedef {import("../text/keyboard.js").Reading<T>} Reading */
/** @typedef {{kind: "char" | "line" | "block", anchor: Position}} Visual */
/** What `.` repeats. @typedef {import("./normal.js").Prefix & {keys: string[], isSequel?: boolean, extent?: import("./visual.js").Extent}} Change */

/** A page cannot be interrupted, so a recording that calls itself must end by this. */
const MAX_STEPS_FOR_A_KEY = 300_000;
const SAME_KEYS = new Map(Object.entries({ "<C-[>": "<Esc>", "<C-c>": "<Esc>", "<C-BS>": "<C-w>" }));

/** The state of one Vim, which its modes and commands work on. @implements {Editing.Editor} */
export class Vim {
  options = { ...DEFAULT_OPTIONS };
  /** @type {Partial<import("./options.js").Options>} */
  beforePasting = {};
  registers = new Registers();
  search = new Search(this);
  jumps = new Jumps(this);
  keys = new Keys((key) => {
    this.#steps = 0;
    this.recording?.keys.push(key);
    if (this.message.includes("\n")) this.say("");
  });
  /** The column that moves up and down aim for, unless it is the cursor's. @type {number | undefined} */
  column;
  /** @type {Visual | undefined} */
  visual;
  /** @type {{kind: Visual["kind"], isReversed: boolean, column?: number} | undefined} */
  lastSelection;
  /** @type {import("./insert.js").Insertion | undefined} */
  inserting;
  /** @type {import("../text/prompt.js").Prompt | undefined} */
  prompt;
  /** The match that `:s` asks about. @type {[Position, Position] | undefined} */
  offered;
  /** @type {{register: string, keys: string[]} | undefined} */
  recording;
  lastPlayed = "";
  /** @type {Change | undefined} */
  lastChange;
  /** Those read since the command's name. @type {string[]} */
  keysOfCommand = [];
  /** Those of an unfinished command, to show. */
  pending = "";
  /** @type {string[]} */
  commandHistory = [];
  /** @type {string[]} */
  searchHistory = [];
  clicked = { line: 0, ch: 0 };
  message = "";
  isError = false;
  isInGlobal = false;
  hasQuit = false;
  /** Becomes `lastChange` if its command succeeds. @type {Change | undefined} */
  #change;
  #steps = 0;
  #keyboard;

  /** @param {Editing.Opening} opening @param {Editing.Host} host @param {Editing.Draft} [draft] */
  constructor(opening, host, draft) {
    if (draft) opening = { ...opening, content: draft.saved ?? opening.content, fileName: draft.fileName };
    const { lines, ...format } = decode(opening.content);
    Object.assign(this.options, format, { readonly: Boolean(opening.readOnly) });
    this.host = host;
    this.buffer = new Buffer(lines);
    this.file = new File(this, opening);
    this.startup = new Startup(this, opening);
    this.#keyboard = new Keyboard(this.#run(draft), host);
  }

  start() {
    this.#keyboard.start();
  }

  /** @param {string} key */
  press(key) {
    const { pastetoggle, paste } = this.options;
    if (key === keysOf(pastetoggle)[0]) {
      setOption(this, "paste", !paste);
      this.host.changed();
    } else {
      const isStuck = key === "<C-c>" && !(this.inserting || this.visual || this.prompt || this.pending);
      const advice = this.file.isModified
        ? ":qa!  and press <Enter> to abandon all changes and"
        : ":qa  and press <Enter> to";
      if (isStuck) this.say(`Type  ${advice} exit Vim`);
      this.#keyboard.press(SAME_KEYS.get(key) ?? key.replace(/^<(C-)?S-(\w+)>$/, "<$1$2>"));
    }
  }

  /** @param {Position} position */
  point(position) {
    this.clicked = position;
    if (this.inserting || !(this.prompt || this.pending)) this.press("<Click>");
  }

  picture() {
    return pictureOf(this);
  }

  /** @returns {Editing.Draft} */
  draft() {
    const { file, buffer, cursor, options } = this;
    const lines = file.isModified ? (buffer.isEmpty ? [] : buffer.lines) : undefined;
    return { lines, saved: file.saved, fileName: file.name, cursor, inserting: Boolean(this.inserting), options };
  }

  get cursor() {
    return this.buffer.cursor;
  }

  /** The cursor's line. */
  get text() {
    return this.buffer.text();
  }

  /** Only Insert and Visual mode let the cursor past a line's last character. @param {Position} position @param {number} [column] */
  moveTo(position, column) {
    const line = Math.max(0, Math.min(position.line, this.buffer.last));
    const to = { line, ch: Math.min(position.ch, this.buffer.text(line).length) };
    this.buffer.cursor = this.inserting || this.visual ? to : this.onCharacter(to);
    this.column = column;
  }

  /** @param {Position} position */
  onCharacter({ line, ch }) {
    const text = this.buffer.text(line);
    return { line, ch: Math.min(ch, before(text, text.length)) };
  }

  /** A line's first character that is not blank. @param {number} line */
  startOf(line) {
    return this.onCharacter({ line, ch: indentOf(this.buffer.text(line)).length });
  }

  wantedColumn() {
    const { text, cursor, options } = this;
    // The cursor stands at the end of a tab, except in Insert mode.
    const isOnTab = text[cursor.ch] === "\t" && !this.inserting && !options.list;
    return this.column ?? columnOf(text, cursor.ch + Number(isOnTab), options.tabstop) - Number(isOnTab);
  }

  /** @param {string} name */
  mark(name) {
    const mark = this.buffer.marks.get(name === "`" ? "'" : name);
    if (!mark && name !== "`" && name !== "'") throw new Refusal("E20: Mark not set");
    return mark ?? { line: 0, ch: 0 };
  }

  /** @param {string} message */
  say(message, isError = false) {
    this.message = message;
    this.isError = isError;
  }

  /** @param {unknown} error */
  refuse(error) {
    const reason = reasonOf(error);
    this.keys.flush();
    if (reason) this.say(reason, true);
  }

  /** A step on a long line, or in a long text, counts as several. */
  spend() {
    this.#steps += 1 + (this.text.length + this.buffer.last) / 2000;
    if (this.#steps <= MAX_STEPS_FOR_A_KEY) return;
    throw new Refusal(`kubesim: stopped after ${MAX_STEPS_FOR_A_KEY.toLocaleString("en")} steps`);
  }

  /** @param {string} mode whose mappings apply @returns {Reading<string>} */
  *key(mode = "") {
    const key = yield* this.keys.next(mode === "i" && this.options.paste ? "" : mode, () => this.spend());
    this.keysOfCommand.push(key);
    this.pending = (this.pending + key).slice(-10);
    return key;
  }

  /** @param {string[]} keys @param {boolean} remaps */
  play(keys, remaps, count = 1) {
    this.keys.play(keys, remaps, count);
  }

  /** One command of Normal or Visual mode. @returns {Reading<void>} */
  *command() {
    const { version, lines } = this.buffer;
    const count = lines.length;
    this.pending = "";
    try {
      yield* normalCommand(this);
      if (!this.#change?.isSequel || this.#change.keys.length > 2) this.lastChange = this.#change ?? this.lastChange;
    } catch (error) {
      this.refuse(error);
      this.moveTo(this.cursor, this.column);
    }
    this.#change = undefined;
    this.keysOfCommand = [];
    if (this.buffer.version === version) return;
    this.buffer.marks.set(".", this.cursor);
    const added = this.buffer.lines.length - count;
    if (Math.abs(added) > 2 && !this.isError) this.say(`${Math.abs(added)} ${added > 0 ? "more" : "fewer"} lines`);
  }

  /** The command that is being read is one that `.` repeats. @param {import("./normal.js").Prefix} prefix @param {Change["extent"]} [extent] */
  startChange(prefix, extent) {
    this.#change = { ...prefix, keys: this.keysOfCommand, extent };
    this.say("");
  }

  /** Moving within Insert mode ends a change, and starts a sequel that counts only if something is typed. */
  splitChange() {
    const keys = this.keysOfCommand.slice(0, -1);
    if (this.#change && keys.length > 1) this.lastChange = { ...this.#change, keys: [...keys, "<Esc>"] };
    this.buffer.seal();
    this.keysOfCommand = ["i"];
    this.#change = { count: 0, register: "", keys: this.keysOfCommand, isSequel: true };
  }

  /** @param {number} count @param {boolean} redoes */
  undo(count, redoes) {
    this.say("");
    while (count-- > 0) {
      const change = redoes ? this.buffer.redo() : this.buffer.undo();
      if (!change) throw new Refusal(`Already at ${redoes ? "newest" : "oldest"} change`);
      const { cursor, splices } = change;
      const first = splices.reduce((top, splice) => (splice.start <= top.start ? splice : top));
      const isNear = cursor.line >= first.start - 1 && cursor.line <= first.start + first.count;
      this.moveTo(
        isNear && cursor.line <= this.buffer.last ? cursor : this.startOf(Math.min(first.start, this.buffer.last)),
      );
    }
  }

  /** @param {number} exitCode */
  quit(exitCode) {
    this.hasQuit = true;
    this.host.quit(exitCode);
  }

  /** @param {Editing.Draft | undefined} draft @returns {Reading<void>} */
  *#run(draft) {
    const complaints = yield* this.startup.run(Boolean(draft));
    this.say([...complaints, this.file.greeting()].join("\n").trim(), complaints.length > 0);
    if (draft) this.#resume(draft);
    while (!this.hasQuit) {
      if (this.keys.isIdle) {
        this.buffer.seal();
        this.#steps = 0;
      }
      yield* this.command();
    }
  }

  /** @param {Editing.Draft} draft */
  #resume({ lines, cursor, inserting, options }) {
    Object.assign(this.options, options);
    if (lines) this.buffer.splice(0, this.buffer.lines.length, lines);
    if (lines) this.say("Your unsaved changes are back. u takes them all away");
    this.buffer.seal();
    this.moveTo(cursor);
    if (inserting) this.play([this.cursor.ch < cursor.ch ? "a" : "i"], false);
  }
}
