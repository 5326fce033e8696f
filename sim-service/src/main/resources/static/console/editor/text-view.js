const MODES = new Map(Object.entries({ yaml: "yaml", json: "yaml", sh: "shell", dockerfile: "shell" }));
// eslint-disable-next-line no-control-regex
const HIDDEN_CHARACTERS = /[\0-\x08\n-\x1f\x7f-\xa0\xad\u200b\u200e\u200f\u2028-\u202e\u2066-\u2069\ufeff]/g;

/** Draws an editor's text with CodeMirror, which here takes no keys and changes nothing by itself. */
export class TextView {
  /** @type {string[]} */
  #lines = [""];
  /** @type {(() => void)[]} */
  #decorations = [];
  /** @type {{token: (stream: import("codemirror").StringStream) => string | undefined} | undefined} */
  #overlay;
  #highlighted = "";
  #numbering = "";
  #caret;
  #code;

  /** @param {HTMLElement} element in the page @param {HTMLElement} caret @param {(position: Editing.Position) => void} clicked */
  constructor(element, caret, clicked) {
    this.#caret = caret;
    this.#code = CodeMirror(element, {
      readOnly: "nocursor",
      mode: "null",
      theme: "kubesim",
      undoDepth: 0,
      dragDrop: false,
      lineSeparator: "\n",
      screenReaderLabel: "Text",
      specialChars: HIDDEN_CHARACTERS,
      specialCharPlaceholder: placeholder,
    });
    this.#code.addWidget({ line: 0, ch: 0 }, caret, false);
    caret.className = "caret";
    element.addEventListener("mouseup", (event) => {
      const isOnText = event.target instanceof Element && event.target.closest(".CodeMirror-scroll");
      if (!isOnText || event.button !== 0 || this.#code.somethingSelected()) return;
      const { line, ch } = this.#code.coordsChar({ left: event.clientX, top: event.clientY }, "window");
      clicked({ line, ch });
    });
  }

  /** What the mouse has selected. */
  get selection() {
    return this.#code.getSelection();
  }

  /** @returns {[number, number]} */
  visible() {
    const { top, clientHeight } = this.#code.getScrollInfo();
    const half = this.#code.defaultTextHeight() / 2;
    const lineAt = (/** @type {number} */ height) =>
      Math.min(this.#code.lastLine(), this.#code.lineAtHeight(height, "local"));
    return [lineAt(top + half), lineAt(top + clientHeight - half)];
  }

  /** @param {number} line @param {"top" | "center" | "bottom"} to */
  scroll(line, to) {
    const room = this.#code.getScrollInfo().clientHeight - this.#code.defaultTextHeight();
    this.#code.scrollTo(null, this.#code.heightAtLine(line, "local") - room * { top: 0, center: 0.5, bottom: 1 }[to]);
  }

  refresh() {
    this.#code.refresh();
  }

  /** @param {Editing.Picture} picture */
  draw(picture) {
    const code = this.#code;
    const { cursor } = picture;
    code.operation(() => {
      this.#decorations.splice(0).forEach((remove) => remove());
      this.#drawLines(picture.lines);
      this.#drawOptions(picture);
      this.#drawMatches(picture.highlight);
      code.setCursor(cursor, undefined, { scroll: false });
      const rows = code.getScrollInfo().clientHeight / code.defaultTextHeight();
      const margin = Math.max(0, Math.min(picture.margin, Math.floor(rows / 2) - 1));
      code.scrollIntoView(cursor, margin * code.defaultTextHeight());
      for (const [from, to] of picture.selected) {
        // Of a long selection, only what could come into view.
        if (to.line < cursor.line - 3 * rows || from.line > cursor.line + 3 * rows) continue;
        const mark = code.markText(from, to, { className: "selected" });
        this.#decorations.push(() => mark.clear());
      }
      if (picture.marksLine) {
        const line = code.addLineClass(cursor.line, "background", "cursor-line");
        this.#decorations.push(() => code.removeLineClass(line, "background", "cursor-line"));
      }
    });
    // Like a terminal, it shows no half line at the top.
    const height = code.defaultTextHeight();
    code.scrollTo(null, Math.ceil(code.getScrollInfo().top / height - 0.1) * height);
    const { left, right, top, bottom } = code.charCoords(cursor, "local");
    const isWide = picture.lines[cursor.line]?.[cursor.ch] !== "\t" && right - left > code.defaultCharWidth();
    this.#caret.style.cssText = `left:${left}px;top:${top}px;height:${bottom - top}px;width:${isWide ? right - left : code.defaultCharWidth()}px`;
    this.#caret.className = `caret ${picture.prompt ? "away" : picture.shape}${picture.marksColumn ? " cursor-column" : ""}`;
  }

  /** @param {string[]} lines */
  #drawLines(lines) {
    const old = this.#lines;
    const shorter = Math.min(old.length, lines.length);
    let [head, tail] = [0, 0];
    while (head < shorter && old[head] === lines[head]) head++;
    if (head === old.length && head === lines.length) return;
    head = Math.min(head, shorter - 1);
    while (head + tail + 1 < shorter && old.at(-1 - tail) === lines.at(-1 - tail)) tail++;
    const end = { line: old.length - tail - 1, ch: old.at(-1 - tail)?.length ?? 0 };
    this.#code.replaceRange(lines.slice(head, lines.length - tail).join("\n"), { line: head, ch: 0 }, end);
    this.#lines = [...lines];
  }

  /** @param {Editing.Picture} picture */
  #drawOptions({ language, tabSize, wraps, numbers, cursor, showsBlanks = false }) {
    const code = this.#code;
    code.setOption("tabSize", tabSize);
    code.setOption("lineWrapping", wraps);
    code.setOption("lineNumbers", numbers !== "none");
    if (code.getOption("mode") !== (MODES.get(language) ?? "null"))
      code.setOption("mode", MODES.get(language) ?? "null");
    code.getWrapperElement().classList.toggle("shows-blanks", showsBlanks);
    const origin = numbers === "relative" || numbers === "both" ? cursor.line + 1 : 0;
    if (this.#numbering === numbers + origin) return;
    this.#numbering = numbers + origin;
    code.setOption("lineNumberFormatter", (line) =>
      String(Math.abs(line - origin) || (numbers === "both" ? line : 0)).padStart(3),
    );
  }

  /** @param {RegExp | undefined} pattern */
  #drawMatches(pattern) {
    if (this.#highlighted === String(pattern)) return;
    this.#highlighted = String(pattern);
    if (this.#overlay) this.#code.removeOverlay(this.#overlay);
    this.#overlay = pattern && {
      token(stream) {
        pattern.lastIndex = stream.pos;
        const match = pattern.exec(stream.string);
        const isHere = match?.index === stream.pos && match[0] !== "";
        stream.pos = isHere
          ? stream.pos + match[0].length
          : Math.max(stream.pos + 1, match?.index ?? stream.string.length);
        return isHere ? "match" : undefined;
      },
    };
    if (this.#overlay) this.#code.addOverlay(this.#overlay);
  }
}

/** What would be invisible is spelt out, since it breaks YAML. @param {string} character */
function placeholder(character) {
  const code = character.charCodeAt(0);
  const textContent = code < 32 ? `^${String.fromCharCode(code + 64)}` : `<${code.toString(16)}>`;
  return Object.assign(document.createElement("span"), { className: "hidden-character", textContent });
}
