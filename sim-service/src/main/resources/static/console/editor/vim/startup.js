import { Refusal } from "../text/buffer.js";
import { languageOf } from "../text/language.js";
import { runEx } from "./ex.js";
import { setOption, setOptions } from "./options.js";

/** @template T @typedef {import("../text/keyboard.js").Reading<T>} Reading */

/** Reads ~/.vimrc and the command's arguments, and does what depends on the file's type. */
export class Startup {
  hasPlugins = false;
  indentsByType = false;
  /** Ctrl-A takes 007 for an octal number. */
  readsOctal = true;
  /** @type {{isForType: boolean, names: RegExp, settings: string}[]} */
  #autoCommands = [];
  #settings;
  #arguments;
  #vim;

  /** @param {import("./vim.js").Vim} vim @param {Editing.Opening} opening */
  constructor(vim, opening) {
    this.#vim = vim;
    this.#settings = opening.settings;
    this.#arguments = opening.arguments ?? [];
  }

  /** @param {boolean} resumes a draft, for which the arguments' commands were run before @returns {Reading<string[]>} complaints */
  *run(resumes) {
    const vim = this.#vim;
    const complaints = yield* this.#readSettings();
    /** @type {string[]} */
    const commands = [];
    for (const words = [...this.#arguments]; words.length > 0;) {
      const word = words.shift() ?? "";
      if (word === "-c") commands.push(words.shift() ?? "");
      else if (word.startsWith("+")) commands.push(word.slice(1).replace(/^\//, "0;/") || "$");
      else if (word === "-R") vim.options.readonly = true;
      else if (!/^(--|-n|-N|-f)$/.test(word)) complaints.push(`kubesim: the argument ${word} is not supported`);
    }
    const { name } = vim.file;
    yield* this.#attempt(complaints, "", () => {
      setOption(vim, "filetype", languageOf(name, vim.buffer.text(0)));
      this.#fire(false, name.slice(name.lastIndexOf("/") + 1));
    });
    vim.moveTo(vim.startOf(0));
    for (const command of resumes ? [] : commands) yield* this.#attempt(complaints, "", () => runEx(vim, command));
    return complaints;
  }

  fileTypeSet() {
    const { options } = this.#vim;
    if (this.hasPlugins && options.filetype === "yaml")
      Object.assign(options, { expandtab: true, shiftwidth: 2, softtabstop: 2 });
    this.#fire(true, options.filetype);
  }

  /** `:filetype`. @param {string} argument */
  fileTypes(argument) {
    const [all, parts = "", state] = /^((?:plugin\s+|indent\s+)*)(on|off|detect)\s*(".*)?$/.exec(argument) ?? [];
    if (!all) throw new Refusal(`E475: Invalid argument: ${argument}`);
    if (parts.includes("plugin")) this.hasPlugins = state !== "off";
    if (parts.includes("indent")) this.indentsByType = state !== "off";
  }

  /** `:syntax`. @param {string} argument */
  syntax(argument) {
    if (!/^(on|enable|off)\b/.test(argument)) throw new Refusal(`kubesim: :syntax ${argument} is not supported`);
    this.#vim.options.syntax = argument.startsWith("off") ? "off" : "on";
  }

  /** `:autocmd`, for the options of a type or name of file. @param {string} argument */
  autoCommand(argument) {
    const [all, events = "", patterns = "", settings = ""] =
      /^(\S+)\s+(\S+)\s+:?se(?:t|tl|tlocal)?\s+(.*)$/.exec(argument) ?? [];
    const isForType = /^filetype$/i.test(events);
    if (all && (isForType || /^(buf(newfile|read|readpost|enter),?)+$/i.test(events))) {
      const names = patterns
        .replace(/[.+^$()|[\]\\]/g, "\\$&")
        .replace(/[*?{},]/g, (sign) => ({ "*": ".*", "?": ".", "{": "(", "}": ")" })[sign] ?? "|");
      if (names.split("(").length !== names.split(")").length) throw new Refusal("E220: Missing }.");
      this.#autoCommands.push({ isForType, names: new RegExp(`^(${names})$`), settings });
    } else if (argument.trim()) {
      throw new Refusal("kubesim: an autocommand can only set options, on FileType, BufNewFile or BufRead");
    }
  }

  /** `:source`. @param {string} argument @returns {Reading<void>} */
  *source(argument) {
    if (/defaults\.vim\s*$/.test(argument)) return this.#useDefaults();
    if (!/^(~\/\.vimrc|\$MYVIMRC)\s*$/.test(argument))
      throw new Refusal(`kubesim: :source ${argument} is not supported`);
    const settings = this.#settings;
    // It may name itself.
    this.#settings = "";
    const complaints = yield* this.#readSettings(settings ?? "");
    this.#settings = settings;
    if (complaints.length > 0) throw new Refusal(complaints.join("\n"));
  }

  /** @returns {Reading<string[]>} */
  *#readSettings(settings = this.#settings) {
    /** @type {string[]} */
    const complaints = [];
    if (settings === undefined) this.#useDefaults();
    for (const [index, line] of (settings ?? "")
      .replace(/^\ufeff/, "")
      .split(/\r?\n/)
      .entries()) {
      yield* this.#attempt(complaints, `~/.vimrc, line ${index + 1}: `, () => runEx(this.#vim, line));
    }
    return complaints;
  }

  /** What Vim's defaults.vim does, for someone without a ~/.vimrc. */
  #useDefaults() {
    Object.assign(this.#vim.options, { incsearch: true, scrolloff: 5 });
    [this.hasPlugins, this.indentsByType, this.readsOctal] = [true, true, false];
  }

  /** @param {boolean} isForType @param {string} name */
  #fire(isForType, name) {
    for (const command of this.#autoCommands) {
      if (command.isForType !== isForType || !command.names.test(name)) continue;
      // One that sets the type that it answers to would never end.
      const settings = command.settings.replace(/\|\s*se(t|tl|tlocal)?\s/g, " ");
      setOptions(this.#vim, isForType ? settings.replace(/\b(ft|filetype)=\S*/g, "") || "ruler" : settings);
    }
  }

  /** @param {string[]} complaints @param {string} place @param {() => Reading<void> | void} action @returns {Reading<void>} */
  *#attempt(complaints, place, action) {
    this.#vim.say("");
    try {
      yield* action() ?? [];
      if (this.#vim.message.startsWith("kubesim:")) complaints.push(place + this.#vim.message);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      complaints.push(place + error.message);
    }
  }
}
