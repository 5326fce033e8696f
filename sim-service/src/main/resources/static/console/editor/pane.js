import { html, nothing, render } from "../ui/lit.js";
import { problem } from "../ui/parts.js";
import { redraw } from "../ui/screen.js";
import { keysIn, letterOf, nameOf, onText } from "./keys-from-events.js";
import { MAX_CHARACTERS } from "./text/buffer.js";
import { TextView } from "./text-view.js";

const DRAFT_DELAY_MILLIS = 300;

/** Where an editor's text comes from and goes. @typedef {Pick<Editing.Host, "write" | "read" | "quit" | "typedAhead">} Store */

/** An editor that fills a tab of the dock. */
export class EditorPane {
  element = Object.assign(document.createElement("div"), { className: "editor" });
  #text = Object.assign(document.createElement("div"), { className: "editor-text" });
  #input = document.createElement("textarea");
  #closed = new AbortController();
  #spoken = { line: -1, text: "" };
  #isKept = true;
  #wasModified = false;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #timer;
  /** Its code is fetched only when it is first needed. @type {Editing.Editor | undefined} */
  #editor;
  /** Keys that came before that. @type {string[]} */
  #early = [];
  #view;
  #drafts;
  #id;

  /**
   * @param {HTMLElement} parent in the page
   * @param {Editing.Opening & {id: string, editor: string}} opening
   * @param {Store} store @param {import("./drafts.js").DraftPlace} drafts
   */
  constructor(parent, opening, store, drafts) {
    this.isNano = /^(nano|pico)$/.test(opening.editor);
    this.name = this.isNano ? "nano" : "vim";
    this.fileName = opening.fileName;
    this.#drafts = drafts;
    this.#id = opening.id;
    parent.append(this.element);
    this.element.append(this.#text);
    const caret = document.createElement("div");
    caret.append(this.#input);
    this.#view = new TextView(this.#text, caret, (position) => this.#editor?.point(position));
    this.#listen();
    void this.#start(opening, store);
  }

  /** Why a text cannot be edited, if so. @param {string} content */
  static refusal(content) {
    const limit = MAX_CHARACTERS.toLocaleString("en");
    return content.length > MAX_CHARACTERS ? `The editor holds at most ${limit} characters.` : "";
  }

  get isModified() {
    return this.#wasModified;
  }

  /** @param {string} bytes typed at the terminal while the editor was starting */
  type(bytes) {
    keysIn(bytes).forEach((key) => this.#press(key));
  }

  focus() {
    this.#input.focus({ preventScroll: true });
  }

  /** The draft stays until its place is cleared. */
  close() {
    if (this.#closed.signal.aborted) return;
    this.#keep();
    this.#closed.abort();
    this.element.remove();
  }

  /** @param {Editing.Opening & {editor: string}} opening @param {Store} store */
  async #start(opening, store) {
    const loading = this.isNano
      ? import("./nano/nano.js").then(({ Nano }) => Nano)
      : import("./vim/vim.js").then(({ Vim }) => Vim);
    const Editor = await loading.catch(() => undefined);
    if (!Editor) render(problem("The editor could not be loaded. Reload the page."), this.element);
    if (!Editor || this.#closed.signal.aborted) return;
    const kept = this.#drafts.read();
    /** @type {Editing.Host} */
    const host = {
      ...store,
      visible: () => this.#view.visible(),
      scroll: (line, to) => this.#view.scroll(line, to),
      changed: () => this.#changed(),
    };
    const readOnly = opening.readOnly || opening.editor === "view";
    this.#editor = new Editor({ ...opening, readOnly }, host, kept?.edit === this.#id ? kept.draft : undefined);
    this.#editor.start();
    if (!/^(vim?|view|nano)$/.test(opening.editor)) {
      this.#editor.say(`kubesim: there is no ${opening.editor} here, so this is ${this.name}`, true);
    }
    this.#draw();
    this.#early.splice(0).forEach((key) => this.#press(key));
  }

  /** @param {string} key */
  #press(key) {
    if (this.#editor) this.#editor.press(key);
    else this.#early.push(key);
  }

  #listen() {
    const { signal } = this.#closed;
    const input = this.#input;
    Object.assign(input, { ariaLabel: `${this.fileName} in ${this.name}`, spellcheck: false, autocapitalize: "off" });
    input.setAttribute("aria-describedby", "dock-keys");
    onText(input, (key) => this.#press(key));
    input.addEventListener("keydown", (event) => this.#keyDown(event));
    input.addEventListener("copy", (event) => {
      event.preventDefault();
      event.clipboardData?.setData("text/plain", this.#copied());
    });
    this.element.addEventListener("mousedown", (event) => {
      event.preventDefault();
      this.focus();
    });
    this.element.addEventListener("mousedown", (event) => event.button === 2 && this.#offerMenu(event), {
      capture: true,
    });
    // CodeMirror would offer a field of its own.
    this.element.addEventListener("contextmenu", (event) => event.stopPropagation(), { capture: true });
    addEventListener("pagehide", () => this.#keep(), { signal });
    addEventListener(
      "beforeunload",
      (event) => {
        this.#keep();
        if (this.isModified && !this.#isKept) event.preventDefault();
      },
      { signal },
    );
    const resizes = new ResizeObserver(() => {
      this.#view.refresh();
      this.#draw();
    });
    resizes.observe(this.#text);
    signal.addEventListener("abort", () => resizes.disconnect());
  }

  /** @param {KeyboardEvent} event */
  #keyDown(event) {
    const key = nameOf(event);
    if (event.ctrlKey && event.shiftKey && letterOf(event) === "c") {
      event.preventDefault();
      document.execCommand("copy");
    }
    const isTheBrowsers =
      (key === "<C-c>" && this.#view.selection) || (key === "<C-v>" && this.element.dataset.shape === "beam");
    if (!key || isTheBrowsers) return;
    event.preventDefault();
    this.#press(key);
  }

  /** A browser's menu has Copy and Paste only over a field, so the field goes under the pointer. @param {MouseEvent} event */
  #offerMenu(event) {
    const input = this.#input;
    event.preventDefault();
    event.stopPropagation();
    input.style.cssText = `position:fixed;left:${event.clientX - 8}px;top:${event.clientY - 8}px;width:16px;height:16px;pointer-events:auto`;
    input.value = this.#copied() && " ";
    this.focus();
    input.select();
    const done = new AbortController();
    const putBack = () => {
      done.abort();
      input.style.cssText = input.value = "";
    };
    for (const type of ["keydown", "mousedown"])
      addEventListener(type, putBack, { capture: true, signal: done.signal });
  }

  /** What the mouse has selected, or else the keys. */
  #copied() {
    const { lines = [], selected = [] } = this.#editor?.picture() ?? {};
    const parts = selected.flatMap(([from, to]) =>
      lines
        .slice(from.line, to.line + 1)
        .map((text, index) => text.slice(index > 0 ? 0 : from.ch, from.line + index < to.line ? undefined : to.ch)),
    );
    return this.#view.selection || parts.join("\n");
  }

  #changed() {
    if (this.#closed.signal.aborted) return;
    this.#draw();
    this.#timer ??= setTimeout(() => this.#keep(), DRAFT_DELAY_MILLIS);
  }

  #keep() {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    if (!this.#editor) return;
    const wasKept = this.#isKept;
    const draft = this.#editor.draft();
    // Once the text is saved, only the cursor and the options are kept.
    if (!draft.lines && draft.fileName === this.fileName) delete draft.saved;
    this.#isKept = this.#drafts.write(this.#id, draft);
    if (wasKept !== this.#isKept) this.#draw();
  }

  #draw() {
    if (!this.#editor) return;
    const picture = this.#editor.picture();
    const { prompt, message, help, title, isModified, cursor } = picture;
    // A screen reader says each typed character itself.
    const isTyping = (this.isNano || picture.shape !== "block") && cursor.line === this.#spoken.line;
    if (!isTyping) this.#spoken = { line: cursor.line, text: spoken(picture) };
    render(
      html`<div class="editor-status ${!prompt && message.includes("\n") ? "long" : ""}">
          <span class="editor-message ${picture.isError && !prompt ? "failed" : ""}" role="status"
            >${prompt ? html`${prompt.before}<span class="prompt-caret"></span>${prompt.after}` : message}</span
          >
          ${this.#isKept ? nothing : html`<span class="failed">This browser has no room for a draft</span>`}
          <span class="editor-file clip">${title}${isModified ? (this.isNano ? " *" : " [+]") : ""}</span>
          <span class="editor-ruler">${picture.ruler}</span>
        </div>
        ${
          help.length > 0
            ? html`<ul class="editor-help">
                ${help.map(([key, name]) => html`<li><kbd>${key}</kbd> ${name}</li>`)}
              </ul>`
            : nothing
        }
        <p class="unseen" aria-live="polite">${this.#spoken.text}</p>`,
      this.element,
    );
    this.element.dataset.shape = prompt ? "" : picture.shape;
    this.#view.draw(picture);
    if (isModified !== this.#wasModified) redraw();
    this.#wasModified = isModified;
  }
}

/** A screen reader cannot read the drawn text, so it is told the cursor's line. @param {Editing.Picture} picture */
function spoken({ lines, cursor }) {
  const text = lines[cursor.line] ?? "";
  return `Line ${cursor.line + 1}, indent ${text.length - text.trimStart().length}: ${text.trim().slice(0, 500)}`;
}
