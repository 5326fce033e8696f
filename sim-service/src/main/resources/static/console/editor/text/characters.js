/** Lines and UTF-16 offsets, both from 0. @typedef {{line: number, ch: number}} Position */

const WIDE =
  /[\p{Script=Han}\p{Script=Hangul}\p{Script=Hiragana}\p{Script=Katakana}\p{Emoji_Presentation}\uff01-\uff60]/u;
const CHARACTER = /[^]\p{M}*/uy;

/** The character that starts here, with its accents; "" at the end. @param {string} text @param {number} ch */
export function characterAt(text, ch) {
  CHARACTER.lastIndex = ch;
  return CHARACTER.exec(text)?.[0] ?? "";
}

/** @param {string} text @param {number} ch */
export function after(text, ch, count = 1) {
  for (; count > 0 && ch < text.length; count--) ch += characterAt(text, ch).length;
  return ch;
}

/** @param {string} text @param {number} ch */
export function before(text, ch, count = 1) {
  for (; count > 0 && ch > 0; count--) {
    do ch--;
    while (ch > 0 && /[\p{M}\udc00-\udfff]/u.test(text.charAt(ch)));
  }
  return ch;
}

/** @param {string} character @param {number} column where it starts @param {number} tabSize */
function widthOf(character, column, tabSize) {
  if (character === "\t") return tabSize - (column % tabSize);
  if (character === "\ufeff") return 0;
  return character < " " || WIDE.test(character) ? 2 : 1;
}

/** The column of the screen in which `ch` starts. @param {string} text @param {number} ch @param {number} tabSize */
export function columnOf(text, ch, tabSize) {
  let column = 0;
  for (let index = 0; index < Math.min(ch, text.length); index = after(text, index)) {
    column += widthOf(characterAt(text, index), column, tabSize);
  }
  return column;
}

/** The character that covers a column, or the line's end. @param {string} text @param {number} column @param {number} tabSize */
export function atColumn(text, column, tabSize) {
  let ch = 0;
  for (let reached = 0; ch < text.length; ch = after(text, ch)) {
    reached += widthOf(characterAt(text, ch), reached, tabSize);
    if (reached > column) break;
  }
  return ch;
}

/** The blanks with which a line starts. @param {string} text */
export function indentOf(text) {
  return /^[ \t]*/.exec(text)?.[0] ?? "";
}

/** @param {string} text */
export function isBlank(text) {
  return /^[ \t]*$/.test(text);
}

/** @param {Position} one @param {Position} other */
export function compare(one, other) {
  return one.line - other.line || one.ch - other.ch;
}

/** @param {Position} one @param {Position} other @returns {[Position, Position]} */
export function ordered(one, other) {
  return compare(one, other) <= 0 ? [one, other] : [other, one];
}

/** Whether a key types itself; the others have names, such as `<Esc>`. @param {string} key */
export function isCharacter(key) {
  return !/^<[^]+>/.test(key);
}

/** Text from the clipboard arrives as one key: this, and then the text. */
export const PASTE = "<Paste>";

/** @param {string} notation such as `dd:wq<CR>` */
export function keysOf(notation) {
  const names = "Esc CR BS Del Tab Up Down Left Right Home End PageUp PageDown Insert".split(" ");
  const aliases = new Map(Object.entries({ lt: "<", space: " ", bar: "|", enter: "<CR>", return: "<CR>" }));
  names.forEach((name) => aliases.set(name.toLowerCase(), `<${name}>`));
  return [...notation.matchAll(/<([CMS])-(.|\w+)>|<(F\d+)>|<([\w-]+)>|[^]/giu)].flatMap(
    ([all, modifier, key, f, name]) => {
      if (modifier && key) return `<${modifier.toUpperCase()}-${key.length > 1 ? key : key.toLowerCase()}>`;
      if (f) return all.toUpperCase();
      return aliases.get(name?.toLowerCase() ?? "") ?? [...all];
    },
  );
}
