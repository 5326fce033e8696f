import { Refusal } from "../text/buffer.js";

/** @typedef {import("./ex.js").Call} Call */
/** @template T @typedef {import("../text/keyboard.js").Reading<T>} Reading */

/** A file's lines, and the options that say how to write them back. It is a DOS file only if every line says so. @param {string} content */
export function decode(content) {
  const bomb = content.startsWith("\ufeff");
  const text = content.slice(bomb ? 1 : 0);
  const isDos = text.includes("\r\n") && !/(?<!\r)\n/.test(text);
  const lines = text.split(isDos ? "\r\n" : "\n");
  const endofline = lines.at(-1) === "";
  return { lines: endofline ? lines.slice(0, -1) : lines, bomb, endofline, fileformat: isDos ? "dos" : "unix" };
}

/** The file that is being edited. */
export class File {
  #savedVersion = 0;
  #vim;

  /** @param {import("./vim.js").Vim} vim @param {Editing.Opening} opening */
  constructor(vim, { fileName, content, isNew = false }) {
    this.#vim = vim;
    this.name = fileName;
    this.saved = content;
    this.isNew = isNew;
  }

  get isModified() {
    const { buffer, options } = this.#vim;
    const isDos = /^[^\n]*\r\n/.test(this.saved) && !/(?<!\r)\n/.test(this.saved);
    const hasNewFormat = options.bomb !== this.saved.startsWith("\ufeff") || (options.fileformat === "dos") !== isDos;
    return buffer.version !== this.#savedVersion || (hasNewFormat && this.saved.includes("\n"));
  }

  requireSaved() {
    if (this.isModified) throw new Refusal("E37: No write since last change (add ! to override)");
  }

  /** What Vim says on opening it. */
  greeting() {
    const { options } = this.#vim;
    if (!this.name) return "";
    if (this.isNew) return `"${this.name}" [New]`;
    return this.#summary(
      this.name,
      (options.readonly ? "[readonly]" : "") + (options.endofline ? "" : "[noeol]"),
      this.saved,
    );
  }

  /** `:file`. @param {string} name */
  describe(name) {
    const { buffer } = this.#vim;
    this.name = name || this.name;
    const place = Math.floor((100 * (buffer.cursor.line + 1)) / buffer.lines.length);
    const size = `${buffer.lines.length} line${buffer.last > 0 ? "s" : ""} --${place}%--`;
    this.#vim.say(`"${this.name || "[No Name]"}" ${this.isModified ? "[Modified] " : ""}${size}`);
  }

  /** @param {Call} call @returns {Reading<void>} */
  *write({ argument, bang, addresses, first, last }) {
    const { buffer, options, host } = this.#vim;
    const typed = argument.trim().replace(/\\(.)|%/g, (_, escaped) => escaped ?? this.name);
    if (/^(!|>>|\+\+)/.test(typed))
      throw new Refusal(`kubesim: :w ${/^(!|>>|\+\+)/.exec(typed)?.[0]} is not supported`);
    const name = typed || this.name;
    const isOwn = name === (this.name || name);
    const isWhole = addresses === 0 || (first === 0 && last === buffer.last);
    if (!name) throw new Refusal("E32: No file name");
    if (isOwn && !bang && !isWhole) throw new Refusal("E140: Use ! to write partial buffer");
    if (isOwn && !bang && options.readonly) throw new Refusal("E45: 'readonly' option is set (add ! to override)");
    const lineEnd = options.fileformat === "dos" ? "\r\n" : "\n";
    const lines = isWhole ? buffer.lines : buffer.lines.slice(first, last + 1);
    const text = buffer.isEmpty ? "" : lines.join(lineEnd) + (options.endofline || options.fixendofline ? lineEnd : "");
    const content = (options.bomb ? "\ufeff" : "") + text;
    // What cannot be read is there all the same.
    if (name !== this.name && !bang && (yield host.read(name).catch(() => "")) !== undefined) {
      throw new Refusal("E13: File exists (add ! to override)");
    }
    yield host.write(name, content).catch((error) => {
      throw new Refusal(`"${name}" E212: Can't open file for writing: ${error.message}`);
    });
    this.#vim.say(`${this.#summary(name, isOwn && this.isNew ? "[New]" : "", content)} written`);
    if (!isOwn) return;
    [this.name, this.saved, this.isNew, this.#savedVersion] = [name, content, false, buffer.version];
    options.readonly = false;
  }

  /** Writes only what has changed. @param {Call} call @returns {Reading<void>} */
  *update(call) {
    if (this.isModified) yield* this.write(call);
  }

  /** @param {Call} call @returns {Reading<void>} */
  *saveAs(call) {
    if (!call.argument.trim()) throw new Refusal("E471: Argument required");
    const { name } = this;
    this.name = "";
    try {
      yield* this.write(call);
    } finally {
      this.name ||= name;
    }
  }

  /** `:read`. @param {Call} call @returns {Reading<void>} */
  *insert({ argument, bang, last }) {
    if (bang || argument.startsWith("!"))
      throw new Refusal("kubesim: :r ! is not supported. Run commands in another tab");
    const name = argument.trim() || this.name;
    const content = yield this.#vim.host.read(name).catch(() => undefined);
    if (content === undefined) throw new Refusal(`E484: Can't open file ${name}`);
    const { lines } = decode(content);
    if (lines.length > 0) this.#vim.buffer.splice(last + 1, 0, lines);
    this.#vim.moveTo(this.#vim.startOf(Math.min(last + 1, this.#vim.buffer.last)));
    this.#vim.say(this.#summary(name, "", content));
  }

  /** `:e!`. @param {Call} call */
  revert({ argument, bang }) {
    if (argument.trim()) throw new Refusal("kubesim: opening another file is not supported. Use another tab");
    if (!bang) this.requireSaved();
    const { buffer, options } = this.#vim;
    const { lines, ...format } = decode(this.saved);
    buffer.splice(0, buffer.lines.length, lines);
    Object.assign(options, format);
    this.#savedVersion = buffer.version;
    this.#vim.moveTo(this.#vim.startOf(Math.min(buffer.cursor.line, buffer.last)));
    this.#vim.say(this.greeting());
  }

  /** @param {string} name @param {string} remarks @param {string} content */
  #summary(name, remarks, content) {
    const all = remarks + (this.#vim.options.fileformat === "dos" ? "[dos]" : "");
    return `"${name}" ${all && `${all} `}${decode(content).lines.length}L, ${new TextEncoder().encode(content).length}B`;
  }
}
