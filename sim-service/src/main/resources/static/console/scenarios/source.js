/** @typedef {{line: number, tone: "bad" | "warn", text: string}} Remark a line counts from 1 */

/** A scenario's text, in an ordinary editor that shows remarks under their lines. */
export class Source {
  element = Object.assign(document.createElement("div"), { className: "editor source" });
  /** @type {(() => void)[]} */
  #shown = [];
  #code;

  /** @param {string} text @param {{changed: () => void, save: () => void, leave: () => void}} actions */
  constructor(text, { changed, save, leave }) {
    this.#code = CodeMirror(this.element, {
      value: text,
      mode: "yaml",
      theme: "kubesim",
      lineNumbers: true,
      dragDrop: false,
      screenReaderLabel: "The scenario's YAML. Escape leaves the editor.",
      extraKeys: {
        // YAML takes no tabs.
        Tab: (code) => code.execCommand(code.somethingSelected() ? "indentMore" : "insertSoftTab"),
        "Shift-Tab": "indentLess",
        Esc: leave,
        "Ctrl-S": save,
        "Cmd-S": save,
      },
      tabSize: 2,
    });
    this.#code.on("changes", changed);
    new ResizeObserver(() => this.#code.refresh()).observe(this.element);
  }

  get text() {
    return this.#code.getValue();
  }

  /** Undo brings the old text back. */
  set text(text) {
    this.#code.setValue(text);
  }

  get cursor() {
    const { line, ch } = this.#code.getCursor();
    return { line, ch };
  }

  /** @param {number} line */
  goTo(line) {
    this.#code.focus();
    this.#code.setCursor(line - 1, Math.max(0, this.#code.getLine(line - 1)?.search(/\S/) ?? 0));
    this.#code.scrollIntoView(null, 120);
  }

  /** Replaces those that are shown. They move with their lines as the text is edited. @param {Remark[]} remarks */
  show(remarks) {
    const code = this.#code;
    code.operation(() => {
      this.#shown.splice(0).forEach((remove) => remove());
      for (const { line, tone, text } of remarks) {
        const handle = code.addLineClass(Math.min(line, code.lineCount()) - 1, "background", `remarked ${tone}`);
        const note = Object.assign(document.createElement("p"), { className: `remark ${tone}`, textContent: text });
        const widget = code.addLineWidget(handle, note, { noHScroll: true });
        this.#shown.push(() => {
          widget.clear();
          code.removeLineClass(handle, "background");
        });
      }
    });
  }
}
