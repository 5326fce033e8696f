import { after, before, isCharacter, PASTE } from "./characters.js";

/** One line that is typed beneath the text, with the keys that Vim and nano agree on. */
export class Prompt {
  #recalled;
  #history;
  #stem = "";

  /** @param {string} label @param {string} text @param {string[]} history oldest first */
  constructor(label, text = "", history = []) {
    this.label = label;
    this.text = text;
    this.ch = text.length;
    this.#history = history;
    this.#recalled = history.length;
  }

  /** @param {string} key */
  press(key) {
    const { text, ch } = this;
    if (isCharacter(key)) this.replace(ch, ch, key);
    else if (key.startsWith(PASTE)) this.replace(ch, ch, key.slice(PASTE.length).replace(/\n[^]*/, ""));
    else if (key === "<BS>" || key === "<C-h>") this.replace(before(text, ch), ch);
    else if (key === "<Del>") this.replace(ch, after(text, ch));
    else if (key === "<Left>") this.ch = before(text, ch);
    else if (key === "<Right>") this.ch = after(text, ch);
    else if (key === "<Home>") this.ch = 0;
    else if (key === "<End>" || key === "<C-e>") this.ch = text.length;
    else if (key === "<Up>" || key === "<Down>") this.#recall(key === "<Up>" ? -1 : 1);
  }

  /** @param {number} from @param {number} to */
  replace(from, to, text = "") {
    this.text = this.text.slice(0, from) + text + this.text.slice(to);
    this.ch = from + text.length;
    this.#recalled = this.#history.length;
  }

  /** Adds the line to the history, and gives it. */
  accept() {
    const known = this.#history.indexOf(this.text);
    if (known >= 0) this.#history.splice(known, 1);
    if (this.text) this.#history.push(this.text);
    return this.text;
  }

  picture() {
    return { before: this.label + this.text.slice(0, this.ch), after: this.text.slice(this.ch) };
  }

  /** Only lines that start as the typed one does. @param {number} step */
  #recall(step) {
    if (this.#recalled === this.#history.length) this.#stem = this.text;
    for (let index = this.#recalled + step; index >= 0 && index <= this.#history.length; index += step) {
      const line = this.#history[index] ?? this.#stem;
      if (line.startsWith(this.#stem)) {
        [this.text, this.ch, this.#recalled] = [line, line.length, index];
        return;
      }
    }
  }
}
