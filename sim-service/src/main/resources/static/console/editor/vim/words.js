import { after, before, characterAt } from "../text/characters.js";

/** @typedef {import("../text/characters.js").Position} Position */

/** Walks over the text by characters and words. It visits each line's end, which counts as a blank. */
export class Walker {
  #buffer;
  #isBig;

  /** @param {import("../text/buffer.js").Buffer} buffer @param {Position} from @param {boolean} isBig a word is whatever is not blank */
  constructor(buffer, from, isBig = false) {
    this.#buffer = buffer;
    this.#isBig = isBig;
    this.line = from.line;
    this.ch = from.ch;
  }

  get position() {
    return { line: this.line, ch: this.ch };
  }

  get text() {
    return this.#buffer.text(this.line);
  }

  get character() {
    return characterAt(this.text, this.ch);
  }

  get kind() {
    if (/^[ \t\u00a0]?$/.test(this.character)) return "blank";
    return this.#isBig || /^[\p{L}\p{N}_]/u.test(this.character) ? "word" : "sign";
  }

  /** False at the end of the text. */
  forward() {
    if (this.ch < this.text.length) this.ch = after(this.text, this.ch);
    else if (this.line < this.#buffer.last) [this.line, this.ch] = [this.line + 1, 0];
    else return false;
    return true;
  }

  back() {
    if (this.ch > 0) this.ch = before(this.text, this.ch);
    else if (this.line > 0) this.ch = this.#buffer.text(--this.line).length;
    else return false;
    return true;
  }

  /** `w`. An operator's last word ends with its line. @param {boolean} staysInLine @returns {boolean} false if the text ended first */
  nextWord(staysInLine) {
    const { kind, line } = this;
    const hasLeft = () => this.line > line || this.character === "";
    if (!this.forward() || (hasLeft() && line === this.#buffer.last)) return false;
    const goesOn = () => !(staysInLine && hasLeft());
    while (goesOn() && kind !== "blank" && this.kind === kind) this.forward();
    while (goesOn() && this.kind === "blank" && this.text !== "" && this.forward());
    return true;
  }

  /** `e`. @param {boolean} mayStay on the end of a word, as for `cw` */
  endOfWord(mayStay = false, stopsAtEmptyLine = false) {
    const { kind } = this;
    if (!this.forward()) return false;
    if (kind === "blank" || (this.kind !== kind && !mayStay)) {
      while (this.kind === "blank") {
        if (stopsAtEmptyLine && this.text === "") return true;
        if (!this.forward()) return false;
      }
      for (const next = this.kind; this.kind === next;) this.forward();
    } else {
      while (this.kind === kind) this.forward();
    }
    return this.back();
  }

  /** `b`. */
  previousWord() {
    if (!this.back()) return false;
    while (this.kind === "blank") if (this.text === "" || !this.back()) return true;
    this.toStartOfRun();
    return true;
  }

  /** `ge`. */
  endOfPreviousWord() {
    if (this.kind !== "blank") this.toStartOfRun();
    if (!this.back()) return false;
    while (this.kind === "blank" && this.text !== "" && this.back());
    return true;
  }

  /** To the first of the characters of this kind, within the line. */
  toStartOfRun() {
    for (const { kind } = this; this.ch > 0;) {
      this.back();
      if (this.kind !== kind) return void this.forward();
    }
  }

  /** To the bracket that is not matched on the way. @param {string} wanted @param {string} opposite @param {boolean} forward */
  toUnmatched(wanted, opposite, forward) {
    for (let depth = 0; forward ? this.forward() : this.back();) {
      if (this.character === opposite) depth++;
      else if (this.character === wanted && depth-- === 0) return true;
    }
    return false;
  }
}
