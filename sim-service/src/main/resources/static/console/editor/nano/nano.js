import { Buffer, reasonOf, Refusal } from "../text/buffer.js";
import { compare, isCharacter, ordered, PASTE } from "../text/characters.js";
import { Keyboard } from "../text/keyboard.js";
import { languageOf } from "../text/language.js";
import { Prompt } from "../text/prompt.js";
import { COMMAND_KEYS, location, MOVE_KEYS, SHORTCUTS } from "./commands.js";
import { paste, type } from "./editing.js";
import { counted, isDos, linesOf } from "./file.js";
import { goTo } from "./searching.js";
import { settingsOf } from "./settings.js";

/** @typedef {Editing.Position} Position */
/** @template T @typedef {import("../text/keyboard.js").Reading<T>} Reading */

/** Several of one of these in a row are undone together. */
const RUNS = ["typing", "backspace", "deletion", "cut"];
const ANSWERS = { y: "Yes", n: "No", a: "All" };

/** The state of one nano, which its commands work on. @implements {Editing.Editor} */
export class Nano {
  /** @type {Position | undefined} */
  mark;
  /** The column that moves up and down aim for, unless it is the cursor's. @type {number | undefined} */
  column;
  /** @type {[Position, Position] | undefined} */
  found;
  clicked = { line: 0, ch: 0 };
  cutText = "";
  sought = "";
  /** What this key did, and the one before it. */
  action = "";
  previousAction = "";
  savedVersion = 0;
  hasQuit = false;
  /** Made with Shift, so that the next move without it ends it. */
  #isMarkSoft = false;
  #message = "";
  #isError = false;
  /** @type {Prompt | undefined} */
  #prompt;
  #shortcuts = SHORTCUTS;
  /** Where the cursor was after each change, by the text's version. @type {Map<number, Position>} */
  #ends = new Map();
  #keyboard;

  /** @param {Editing.Opening} opening @param {Editing.Host} host @param {Editing.Draft} [draft] */
  constructor(opening, host, draft) {
    const { options, place, complaint } = settingsOf(opening);
    this.host = host;
    this.options = Object.assign(options, draft?.options);
    this.fileName = draft?.fileName ?? opening.fileName;
    this.saved = draft?.saved ?? opening.content;
    this.writesDos = isDos(this.saved);
    this.buffer = new Buffer(linesOf(this.saved));
    this.language = languageOf(this.fileName, this.text);
    if (opening.readOnly) this.say(`[ File '${this.fileName}' is unwritable ]`, true);
    else if (this.fileName) this.say(opening.isNew ? "[ New File ]" : counted("Read", this.saved));
    if (complaint) this.say(complaint, true);
    this.#keyboard = new Keyboard(this.#run(place, draft), host);
  }

  start() {
    this.#keyboard.start();
  }

  /** @param {string} key */
  press(key) {
    this.#keyboard.press(key);
  }

  /** @param {Position} position */
  point(position) {
    this.clicked = position;
    if (!this.#prompt) this.press("<Click>");
  }

  /** @returns {Editing.Picture} */
  picture() {
    const { options } = this;
    const selected = this.found ?? this.marked();
    return {
      lines: this.buffer.lines,
      cursor: this.cursor,
      shape: "block",
      selected: selected ? [selected] : [],
      language: this.language,
      tabSize: options.tabsize,
      wraps: options.softwrap,
      numbers: options.linenumbers ? "absolute" : "none",
      showsBlanks: options.whitespacedisplay,
      margin: 0,
      title: this.fileName || "New Buffer",
      isModified: this.isModified,
      message: this.#message || (options.constantshow ? location(this) : ""),
      isError: this.#isError,
      ruler: "",
      prompt: this.#prompt?.picture(),
      help: options.nohelp ? [] : this.#shortcuts,
    };
  }

  /** @returns {Editing.Draft} */
  draft() {
    const { saved, fileName, cursor, options } = this;
    return { lines: this.isModified ? this.buffer.lines : undefined, saved, fileName, cursor, options };
  }

  get cursor() {
    return this.buffer.cursor;
  }

  /** The cursor's line. */
  get text() {
    return this.buffer.text();
  }

  get isModified() {
    return this.buffer.version !== this.savedVersion;
  }

  marked() {
    return this.mark && ordered(this.#within(this.mark), this.cursor);
  }

  /** @param {Position} position @param {number} [column] */
  moveTo(position, column) {
    this.buffer.cursor = this.#within(position);
    this.column = column;
  }

  /** @param {string} message */
  say(message, isError = false) {
    [this.#message, this.#isError] = [message, isError];
  }

  /** @param {string} action @param {() => unknown} edit */
  change(action, edit) {
    const { buffer } = this;
    if (this.options.view) throw new Refusal("[ Key is invalid in view mode ]");
    const goesOn = action === this.previousAction && RUNS.includes(action);
    if (goesOn) this.#ends.delete(buffer.version);
    else buffer.seal();
    edit();
    if (buffer.text(buffer.last) !== "") buffer.splice(buffer.lines.length, 0, [""]);
    this.#ends.set(buffer.version, this.cursor);
    [this.action, this.column] = [action, undefined];
  }

  /** @param {boolean} redoes */
  undo(redoes) {
    const change = redoes ? this.buffer.redo() : this.buffer.undo();
    if (!change) throw new Refusal(`[ Nothing to ${redoes ? "redo" : "undo"} ]`);
    this.mark = undefined;
    this.moveTo((redoes && this.#ends.get(this.buffer.version)) || change.cursor);
    this.say(`[ ${redoes ? "Redid" : "Undid"} the change ]`);
  }

  /**
   * Reads a line, which Ctrl-C cancels.
   * @param {string | (() => string)} label @param {Record<string, [string, string, () => unknown]>} toggles by key
   * @returns {Reading<string>}
   */
  *ask(label, text = "", toggles = {}) {
    const prompt = new Prompt("", text);
    this.#prompt = prompt;
    this.#shortcuts = [["^C", "Cancel"]];
    Object.values(toggles).forEach(([key, name]) => this.#shortcuts.push([key, name]));
    try {
      for (;;) {
        prompt.label = typeof label === "string" ? label : label();
        const key = yield* this.#key();
        if (key === "<CR>") return prompt.text;
        if (key === "<C-c>") throw new Refusal("[ Cancelled ]");
        if (key === "<C-k>") prompt.replace(prompt.ch < prompt.text.length ? prompt.ch : 0, prompt.text.length);
        else if (key === "<C-u>") prompt.press(PASTE + this.cutText);
        else if (toggles[key]) toggles[key][2]();
        else prompt.press(key === "<C-a>" ? "<Home>" : key);
      }
    } finally {
      [this.#prompt, this.#shortcuts] = [undefined, SHORTCUTS];
    }
  }

  /** @param {string} question @param {string} letters the answers @returns {Reading<string>} */
  *choose(question, letters = "yn") {
    this.#prompt = new Prompt(question);
    this.#shortcuts = Object.entries(ANSWERS)
      .filter(([letter]) => letters.includes(letter))
      .map(([letter, name]) => [letter.toUpperCase(), name]);
    this.#shortcuts.push(["^C", "Cancel"]);
    try {
      for (;;) {
        const key = yield* this.#key();
        if (key === "<C-c>") throw new Refusal("[ Cancelled ]");
        if (letters.includes(key.toLowerCase())) return key.toLowerCase();
      }
    } finally {
      [this.#prompt, this.#shortcuts] = [undefined, SHORTCUTS];
    }
  }

  /** @param {Position} position */
  #within({ line, ch }) {
    line = Math.min(line, this.buffer.last);
    return { line, ch: Math.min(ch, this.buffer.text(line).length) };
  }

  /** Escape and then a key is that key with Alt. @returns {Reading<string>} */
  *#key() {
    /** @type {string} */
    let key = yield undefined;
    if (key !== "<Esc>") return key;
    while (key === "<Esc>") key = yield undefined;
    return isCharacter(key) ? `<M-${key.toLowerCase()}>` : key;
  }

  /** @param {string} place @param {Editing.Draft | undefined} draft @returns {Reading<void>} */
  *#run(place, draft) {
    const { lines } = draft ?? {};
    if (lines) {
      this.change("draft", () => this.buffer.splice(0, this.buffer.lines.length, lines));
      this.say("[ Your unsaved changes are back. M-U takes them all away ]");
    }
    if (draft) this.moveTo(draft.cursor);
    else if (/^-?[\d,]+$/.test(place)) goTo(this, place);
    else if (place) this.say(`kubesim: the argument +${place} is not supported`, true);
    while (!this.hasQuit) {
      const key = yield* this.#key();
      this.say("");
      [this.previousAction, this.action, this.found] = [this.action, "", undefined];
      try {
        yield* this.#perform(key);
      } catch (error) {
        const reason = reasonOf(error);
        this.say(reason, reason !== "[ Cancelled ]");
      }
    }
  }

  /** @param {string} key @returns {Reading<void>} */
  *#perform(key) {
    const { cursor } = this;
    const [move, command] = [MOVE_KEYS.get(key.replace("S-", "")), COMMAND_KEYS.get(key)];
    const extendsMark = Boolean(move) && key.includes("S-");
    if (extendsMark && !this.mark) [this.mark, this.#isMarkSoft] = [cursor, true];
    if (move) move(this);
    else if (command) yield* command(this) ?? [];
    else if (key.startsWith(PASTE)) paste(this, key.slice(PASTE.length));
    else if (isCharacter(key)) type(this, key);
    else
      throw new Refusal(
        `kubesim: ${key
          .replace(/^<C-(.)>$/, "^$1")
          .replace(/[<>]/g, "")
          .toUpperCase()} is not supported`,
      );
    const keepsMark =
      extendsMark || /indent|comment/.test(this.action) || (!this.action && compare(cursor, this.cursor) === 0);
    if (this.#isMarkSoft && !keepsMark) this.mark = undefined;
    this.#isMarkSoft &&= Boolean(this.mark);
  }
}
