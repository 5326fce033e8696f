const CONTINUATION = "> ";
const WIDE = /[\p{Script=Han}\p{Script=Hangul}\p{Script=Hiragana}\p{Script=Katakana}\uff01-\uff60]/u;

/** The text at the prompt, with readline's usual keys. It may span several lines. */
export class LineEditor {
  #before = "";
  #after = "";
  #prompt = "";
  /** How many rows beneath the prompt the cursor is. */
  #row = 0;
  #drawn = false;
  #recalled = 0;
  #draft = "";
  #screen;
  #history;

  /** @param {import("xterm").Terminal} screen @param {string[]} history oldest first */
  constructor(screen, history) {
    this.#screen = screen;
    this.#history = history;
  }

  get text() {
    return this.#before + this.#after;
  }

  get beforeCursor() {
    return this.#before;
  }

  /** Starts on a fresh row. @param {string} prompt @param {string} [text] */
  begin(prompt, text = "") {
    this.#prompt = prompt;
    this.#recalled = this.#history.length;
    [this.#before, this.#after] = [text, ""];
    this.resume();
  }

  /** Moves past the text, and gives it as it is shown. */
  finish() {
    this.#set(this.text, "");
    return this.#shown(this.text);
  }

  /** Draws the prompt again on a fresh row, after something else was written. */
  resume() {
    this.#row = 0;
    this.#drawn = false;
    this.#set(this.#before, this.#after);
  }

  /** @param {string} text @param {number} [replacing] how much of what is before the cursor */
  insert(text, replacing = 0) {
    this.#set(this.#before.slice(0, this.#before.length - replacing) + text, this.#after);
  }

  /** @param {string} key as the terminal encodes it */
  press(key) {
    switch (key) {
      case "\x7f":
      case "\b":
        return this.#set(this.#before.replace(/[^]$/u, ""), this.#after);
      case "\x1b[3~":
      case "\x04":
        return this.#set(this.#before, this.#after.replace(/^[^]/u, ""));
      case "\x1b[D":
      case "\x02":
        return this.#back(/[^]$/u);
      case "\x1b[C":
      case "\x06":
        return this.#forward(/^[^]/u);
      case "\x1b[1;5D":
      case "\x1bb":
        return this.#back(/\S*\s*$/);
      case "\x1b[1;5C":
      case "\x1bf":
        return this.#forward(/^\s*\S*/);
      case "\x1b[H":
      case "\x01":
        return this.#set("", this.text);
      case "\x1b[F":
      case "\x05":
        return this.#set(this.text, "");
      case "\x15":
        return this.#set("", this.#after);
      case "\x0b":
        return this.#set(this.#before, "");
      case "\x17":
        return this.#set(this.#before.replace(/\S*\s*$/, ""), this.#after);
      case "\x1b[A":
        return this.#recall(this.#recalled - 1);
      case "\x1b[B":
        return this.#recall(this.#recalled + 1);
    }
  }

  /** @param {RegExp} span */
  #back(span) {
    this.#set(this.#before.replace(span, ""), (span.exec(this.#before)?.[0] ?? "") + this.#after);
  }

  /** @param {RegExp} span */
  #forward(span) {
    this.#set(this.#before + (span.exec(this.#after)?.[0] ?? ""), this.#after.replace(span, ""));
  }

  /** @param {number} index */
  #recall(index) {
    if (index < 0 || index > this.#history.length) return;
    if (this.#recalled === this.#history.length) this.#draft = this.text;
    this.#recalled = index;
    this.#set(this.#history[index] ?? this.#draft, "");
  }

  /** @param {string} text */
  #shown(text) {
    return this.#prompt + text.replaceAll("\t", "  ").replaceAll("\n", `\n${CONTINUATION}`);
  }

  /** Where the cursor is after this text. Having filled a row, it stays in a column past the last. @param {string} text */
  #positionAfter(text) {
    let [row, column] = [0, 0];
    for (const character of this.#shown(text)) {
      const width = WIDE.test(character) ? 2 : 1;
      if (character === "\n") [row, column] = [row + 1, 0];
      else if (column + width > this.#screen.cols) [row, column] = [row + 1, width];
      else column += width;
    }
    return { row, column };
  }

  /** @param {string} before @param {string} after */
  #set(before, after) {
    const up = (/** @type {number} */ rows) => (rows > 0 ? `\x1b[${rows}A` : "");
    const addsToTheEnd = this.#drawn && after + this.#after === "" && before.startsWith(this.#before);
    // The top of a long paste has left the screen, and could not be drawn over.
    const drawing = addsToTheEnd
      ? this.#shown(before).slice(this.#shown(this.#before).length)
      : `${up(this.#row)}\r\x1b[J${this.#shown(before + after)}`;
    const [cursor, end] = [this.#positionAfter(before), this.#positionAfter(before + after)];
    this.#screen.write(drawing + (after ? `${up(end.row - cursor.row)}\x1b[${cursor.column + 1}G` : ""));
    [this.#before, this.#after, this.#row] = [before, after, cursor.row];
    this.#drawn = true;
  }
}
