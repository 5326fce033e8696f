import { Refusal } from "../text/buffer.js";
import { after, atColumn, before, characterAt, columnOf, indentOf, isBlank } from "../text/characters.js";
import { isCharacter, PASTE } from "../text/characters.js";
import { literal } from "./command-line.js";
import { Completion } from "./completion.js";
import { blanks, indentAt, indentsYaml, setIndent, shiftLine, shiftWidth, yamlIndent } from "./indent.js";
import { isInIndent, vertically } from "./motions.js";
import { Walker } from "./words.js";

/** @typedef {import("./vim.js").Vim} Vim */
/** @template T @typedef {import("../text/keyboard.js").Reading<T>} Reading */

const MOVES = /^<(C-)?(Up|Down|Left|Right|Home|End|PageUp|PageDown|Click)>$/;

/** One stay in Insert or Replace mode. */
export class Insertion {
  /** The line's indent was not typed, and goes again if nothing follows it. */
  isAutoIndented = false;
  /** The cursor was moved, which ends what a count or a block would repeat. */
  wasMoved = false;
  /** Until the line's indent is changed by hand. */
  #mayReindent = true;
  #typedSpace = false;
  /** What Replace mode overwrote, for Backspace. @type {string[]} */
  #overwritten = [];
  /** @type {string[]} */
  #keys = [];
  /** @type {Completion | undefined} */
  #completion;
  #start;
  #vim;

  /** @param {Vim} vim */
  constructor(vim, replaces = false) {
    this.#vim = vim;
    this.replaces = replaces;
    this.#start = vim.cursor;
  }

  /** Until Escape. @param {number} count @param {boolean} opensLines each repeat starts a line, as for `o` @returns {Reading<void>} */
  *run(count = 1, opensLines = false) {
    const vim = this.#vim;
    this.#start = vim.cursor;
    vim.inserting = this;
    vim.column = undefined;
    vim.say("");
    try {
      for (let key = yield* vim.key("i"); key !== "<Esc>"; key = yield* vim.key("i")) yield* this.#read(key);
      while (--count > 0 && !this.wasMoved) {
        vim.spend();
        [...(opensLines ? ["<CR>"] : []), ...this.#keys].forEach((key) => this.#press(key));
      }
      this.#dropUnusedIndent();
      vim.buffer.marks.set("^", vim.cursor);
    } finally {
      vim.inserting = undefined;
      vim.moveTo({ line: vim.cursor.line, ch: before(vim.text, vim.cursor.ch) });
    }
  }

  /** Starts a line for `o` or `O`. @param {boolean} below */
  open(below) {
    const { buffer, cursor, text } = this.#vim;
    const line = cursor.line + (below ? 1 : 0);
    const indent = indentAt(this.#vim, cursor.line);
    buffer.splice(line, 0, [""]);
    this.#startLine(line, text, indent, below);
  }

  /** @param {string} key @returns {Reading<void>} */
  *#read(key) {
    const vim = this.#vim;
    vim.say("");
    if (MOVES.test(key)) return this.#move(key);
    if (key === "<C-o>") return yield* this.#oneCommand();
    let keys = [key];
    if (key === "<C-v>" || key === "<C-q>") keys = [PASTE + literal(yield* vim.key())];
    if (key === "<C-r>") {
      const register = vim.registers.find(yield* vim.key());
      const text = register ? register.lines.join("\n") + (register.kind === "line" ? "\n" : "") : "";
      keys = [...text].map((character) => (character === "\n" ? "<CR>" : character === "\t" ? "<Tab>" : character));
    }
    try {
      keys.forEach((each) => this.#keys.push(each) && this.#press(each));
    } catch (error) {
      vim.refuse(error);
    }
    vim.column = undefined;
  }

  /** @param {string} key */
  #press(key) {
    const vim = this.#vim;
    const { buffer, cursor, text } = vim;
    if (key === "<C-n>" || key === "<C-p>") {
      this.isAutoIndented = false;
      return (this.#completion ??= new Completion(vim, key === "<C-n>")).step(key === "<C-n>");
    }
    this.#completion = undefined;
    if (isCharacter(key)) return this.#type(key);
    if (key.startsWith(PASTE)) {
      this.isAutoIndented = false;
      return buffer.type(key.slice(PASTE.length));
    }
    switch (key) {
      case "<CR>":
      case "<C-j>":
      case "<C-m>":
        return this.#breakLine();
      case "<Tab>":
      case "<C-i>":
        return this.#tab();
      case "<BS>":
      case "<C-h>":
      case "<C-w>":
      case "<C-u>":
        return this.#erase(key);
      case "<Del>": {
        const walker = new Walker(buffer, cursor);
        this.isAutoIndented = false;
        return void (walker.forward() && buffer.replace(cursor, walker.position));
      }
      case "<C-t>":
      case "<C-d>":
        this.#mayReindent = false;
        this.isAutoIndented &&= isBlank(text);
        return shiftLine(vim, cursor.line, key === "<C-t>" ? 1 : -1, true);
      case "<C-y>":
      case "<C-e>": {
        const other = buffer.text(cursor.line + (key === "<C-e>" ? 1 : -1));
        const character = characterAt(other, atColumn(other, this.#column(), vim.options.tabstop));
        return void (character && this.#put(character));
      }
      case "<Insert>":
        return void (this.replaces = !this.replaces);
      default:
        throw new Refusal(`kubesim: ${key} is not supported in Insert mode`);
    }
  }

  /** @param {string} character */
  #type(character) {
    const vim = this.#vim;
    const { line } = vim.cursor;
    const isFirst = isInIndent(vim, vim.cursor);
    if (character === " ") [this.#typedSpace, this.#mayReindent] = [true, this.#mayReindent && !isFirst];
    if (character === "#" && isFirst && this.#isSmart() && vim.cursor.ch > 0) setIndent(vim, line, 0);
    if (character === "}" && this.isAutoIndented && this.#isSmart()) {
      const walker = new Walker(vim.buffer, vim.cursor);
      if (walker.toUnmatched("{", "}", false)) setIndent(vim, line, indentAt(vim, walker.line));
    }
    this.#put(character);
    const isCue = character === ":" || (isFirst && "#}]-".includes(character));
    if (isCue && this.#mayReindent && indentsYaml(vim) && !vim.options.paste)
      setIndent(vim, line, yamlIndent(vim, line));
  }

  /** @param {string} character */
  #put(character) {
    const { buffer, cursor, text } = this.#vim;
    const replaced = this.replaces ? characterAt(text, cursor.ch) : "";
    buffer.cursor = buffer.replace(cursor, { line: cursor.line, ch: cursor.ch + replaced.length }, [character]);
    if (this.replaces) this.#overwritten.push(replaced);
    this.isAutoIndented = false;
  }

  #isSmart() {
    return this.#vim.options.smartindent && !indentsYaml(this.#vim);
  }

  #column() {
    return columnOf(this.#vim.text, this.#vim.cursor.ch, this.#vim.options.tabstop);
  }

  /** How far Tab and Backspace go here; 0 if they type and erase one character. */
  #softTab() {
    const { options, cursor } = this.#vim;
    const isShift = (options.smarttab && isInIndent(this.#vim, cursor)) || options.softtabstop < 0;
    return isShift ? shiftWidth(this.#vim) : options.softtabstop;
  }

  #tab() {
    const { options, buffer, cursor, text } = this.#vim;
    this.#typedSpace = false;
    this.#mayReindent &&= !isInIndent(this.#vim, cursor);
    if (!options.expandtab && !this.#softTab()) return this.#put("\t");
    const stop = this.#softTab() || options.tabstop;
    const target = this.#column() + stop - (this.#column() % stop);
    if (options.expandtab || this.replaces) {
      this.#put(" ");
      buffer.type(" ".repeat(target - this.#column()));
    } else {
      const ch = text.slice(0, cursor.ch).trimEnd().length;
      const filling = blanks(options, columnOf(text, ch, options.tabstop), target);
      buffer.cursor = buffer.replace({ line: cursor.line, ch }, cursor, [filling]);
      this.isAutoIndented = false;
    }
  }

  #breakLine() {
    const vim = this.#vim;
    const { buffer, cursor, options } = vim;
    const [head, tail] = [vim.text.slice(0, cursor.ch), vim.text.slice(cursor.ch)];
    const trims = options.autoindent || this.#isSmart() || this.#commentLeader(head);
    const indent = columnOf(head, indentOf(head).length, options.tabstop);
    buffer.splice(cursor.line, 1, [this.isAutoIndented ? head.trimEnd() : head, trims ? tail.trimStart() : tail]);
    this.#overwritten = [];
    this.#startLine(cursor.line + 1, head, indent, true);
  }

  /** @param {number} line @param {string} model the line that it was started from @param {number} indent of that @param {boolean} below */
  #startLine(line, model, indent, below) {
    const vim = this.#vim;
    const { buffer, options } = vim;
    const leader = this.#commentLeader(model);
    buffer.cursor = { line, ch: 0 };
    if (this.#isSmart() && below) {
      // A comment that smartindent moved to the margin does not take the next line with it.
      let source = line - 1;
      while (source > 0 && buffer.text(source).startsWith("#")) source--;
      if (source < line - 1) [indent, model] = [indentAt(vim, source), buffer.text(source)];
      if (/\{\s*$|^\s*(if|else|while|do|for|switch)\b.*(?<![;}])$/.test(model)) indent += shiftWidth(vim);
    }
    if (options.autoindent || options.smartindent || leader) buffer.type(blanks(options, 0, indent) + leader);
    if (indentsYaml(vim) && !options.paste) setIndent(vim, line, yamlIndent(vim, line));
    this.isAutoIndented = options.autoindent || Boolean(leader) || (vim.cursor.ch > 0 && isBlank(vim.text));
    [this.#mayReindent, this.#typedSpace] = [true, false];
  }

  /** YAML's plugin carries a comment on to the next line. @param {string} text */
  #commentLeader(text) {
    const { options, startup } = this.#vim;
    const continues = startup.hasPlugins && options.filetype === "yaml" && !options.paste;
    return (continues && /^\s*(#\s*)/.exec(text)?.[1]) || "";
  }

  /** @param {string} key */
  #erase(key) {
    const vim = this.#vim;
    const { buffer, cursor, text, options } = vim;
    const { line } = cursor;
    this.#mayReindent &&= !isInIndent(vim, cursor);
    if (cursor.ch === 0) {
      this.isAutoIndented = false;
      if (line === 0) return;
      const end = { line: line - 1, ch: buffer.text(line - 1).length };
      buffer.cursor = this.replaces ? end : buffer.replace(end, cursor);
      if (this.#start.line === line) this.#start = end;
      return;
    }
    let [ch, filling] = [before(text, cursor.ch), ""];
    const head = text.slice(0, cursor.ch);
    const stop = this.#softTab();
    if (key === "<C-w>" || key === "<C-u>") {
      const indent = (options.autoindent || indentsYaml(vim)) && !isBlank(head) ? indentOf(head).length : 0;
      ch = key === "<C-u>" ? indent : head.search(/([\p{L}\p{N}_]+|[^\p{L}\p{N}_\s]*)\s*$/u);
      if (this.#start.line === line && this.#start.ch < cursor.ch) ch = Math.max(ch, this.#start.ch);
    } else if (this.replaces) {
      filling = this.#overwritten.pop() ?? text.slice(ch, cursor.ch);
    } else if (
      stop &&
      (head.endsWith("\t") || (head.endsWith(" ") && !this.#typedSpace) || (options.smarttab && isBlank(head)))
    ) {
      const target = Math.floor((this.#column() - 1) / stop) * stop;
      ch = Math.max(head.trimEnd().length, atColumn(text, target, options.tabstop));
      filling = " ".repeat(Math.max(0, target - columnOf(text, ch, options.tabstop)));
      this.#typedSpace = false;
    }
    const end = buffer.replace({ line, ch }, cursor, [filling]);
    buffer.cursor = this.replaces ? { line, ch } : end;
    this.isAutoIndented &&= vim.cursor.ch > 1;
    if (this.#start.line === line && vim.cursor.ch < this.#start.ch) this.#start = vim.cursor;
  }

  #dropUnusedIndent() {
    const { buffer, cursor, text } = this.#vim;
    if (this.isAutoIndented && cursor.ch >= text.length) {
      buffer.set(cursor.line, text.trimEnd());
      buffer.cursor = { line: cursor.line, ch: this.#vim.text.length };
    }
    this.isAutoIndented = false;
  }

  /** @param {string} key */
  #move(key) {
    const vim = this.#vim;
    const { buffer, cursor, text } = vim;
    const page = vim.host.visible()[1] - vim.host.visible()[0];
    const lines = { "<Up>": -1, "<Down>": 1, "<PageUp>": -page, "<PageDown>": page }[key];
    const walker = new Walker(buffer, cursor);
    if (key === "<C-Left>") walker.previousWord();
    if (key === "<C-Right>") walker.nextWord(false);
    const ch = {
      "<Left>": before(text, cursor.ch),
      "<Right>": after(text, cursor.ch),
      "<Home>": 0,
      "<End>": text.length,
    }[key];
    let to = key === "<Click>" ? vim.clicked : { line: walker.line, ch: ch ?? walker.ch };
    let column = key === "<End>" ? Infinity : undefined;
    if (lines) ({ to, column } = vertically(vim, Math.max(0, Math.min(buffer.last, cursor.line + lines))));
    if (to.line === cursor.line && to.ch === cursor.ch && key !== "<Home>" && key !== "<End>") return;
    if (to.line !== cursor.line) this.#dropUnusedIndent();
    vim.moveTo(to, column);
    this.#startAgain();
  }

  /** @returns {Reading<void>} */
  *#oneCommand() {
    const vim = this.#vim;
    const { line, ch } = vim.cursor;
    const wasAtEnd = ch >= vim.text.length;
    vim.splitChange();
    vim.inserting = undefined;
    vim.moveTo(vim.cursor, vim.wantedColumn());
    const left = vim.cursor;
    do yield* vim.command();
    while (vim.visual);
    vim.inserting = this;
    const isOnLast = after(vim.text, vim.cursor.ch) >= vim.text.length;
    const staysAtEnd = wasAtEnd && vim.cursor.line === line && vim.cursor.ch >= left.ch;
    if (isOnLast && (staysAtEnd || vim.wantedColumn() > this.#column())) vim.moveTo({ ...vim.cursor, ch: Infinity });
    this.#startAgain();
  }

  #startAgain() {
    this.#vim.splitChange();
    [this.#start, this.#overwritten, this.#completion] = [this.#vim.cursor, [], undefined];
    [this.wasMoved, this.#mayReindent, this.#typedSpace, this.isAutoIndented] = [true, true, false, false];
  }
}
