import { Refusal } from "../text/buffer.js";

const KEYWORD = String.raw`[\p{L}\p{N}_]`;
const CLASSES = new Map(
  Object.entries({
    s: " \\t",
    d: "0-9",
    w: "0-9A-Za-z_",
    a: "A-Za-z",
    l: "a-z",
    u: "A-Z",
    x: "0-9A-Fa-f",
    h: "A-Za-z_",
  }),
);
const NAMED_CLASSES = new Map(
  Object.entries({
    alnum: "0-9A-Za-z",
    alpha: "A-Za-z",
    blank: " \\t",
    cntrl: "\\0-\\t\\v-\\x1f\\x7f",
    digit: "0-9",
    lower: "\\p{Ll}",
    print: " -~",
    punct: "!-\\/:-@\\[-`\\{-~",
    space: " \\t\\v-\\r",
    upper: "\\p{Lu}",
    xdigit: "0-9A-Fa-f",
  }),
);
const CONTROLS = new Map(Object.entries({ t: "\t", n: "\n", r: "\r", e: "\x1b" }));
/** What has a meaning without a backslash, under each of `\v`, `\m`, `\M` and `\V`. */
const BARE = new Map(Object.entries({ v: "^$.*[~()|+?={<>%@", m: "^$.*[~", M: "^$", V: "" }));
const COLLECTION = /^(\^?)(\]?(?:\[:\w+:\]|\\.|[^\]])*)\]/u;

/** @typedef {{start: number, end: number, groups: string[]}} Match */

/** One of Vim's regular expressions, translated to JavaScript's. */
export class Pattern {
  /** @param {string} source @param {{ignorecase: boolean, smartcase: boolean}} options */
  constructor(source, { ignorecase, smartcase }) {
    const { expression, ignoresCase } = translate(source);
    const isMixed = smartcase && /\p{Lu}/u.test(source.replace(/\\./g, ""));
    this.source = source;
    this.spansLines = /\\n|\\_/.test(source);
    try {
      this.expression = new RegExp(expression, (ignoresCase ?? (ignorecase && !isMixed)) ? "dgiu" : "dgu");
    } catch {
      throw new Refusal(`E383: Invalid search string: ${source}`);
    }
  }

  /** @param {string} text @param {number} from @returns {Match | undefined} */
  find(text, from = 0) {
    this.expression.lastIndex = from;
    const match = this.expression.exec(text);
    if (!match) return undefined;
    const { start, end } = match.indices?.groups ?? {};
    const span = { start: start?.[0] ?? match.index, end: end?.[0] ?? match.index + match[0].length };
    const groups = Array.from({ length: 9 }, (_, index) => match.groups?.[`g${index + 1}`] ?? "");
    return { ...span, groups: [text.slice(span.start, span.end), ...groups] };
  }

  /** The text in which a match that starts on this line is looked for. @param {string[]} lines @param {number} line */
  subject(lines, line) {
    const reach = this.spansLines ? (/\\_|\\n\\?[*+{)]/.test(this.source) ? 100 : this.source.split("\\n").length) : 1;
    return lines.slice(line, line + reach).join("\n") + (this.spansLines ? "\n" : "");
  }
}

/** The pattern that matches just this text. @param {string} text */
export function literally(text) {
  return text.replace(/[\\/.*$^~[]/g, "\\$&");
}

/** What stands before the next bare delimiter, and what after. @param {string} text @param {string} delimiter @returns {[string, string | undefined]} */
export function cutPattern(text, delimiter) {
  for (let index = 0; index < text.length; index++) {
    if (text[index] === delimiter) return [text.slice(0, index), text.slice(index + 1)];
    if (text[index] === "\\" && text[index + 1] === "?" && delimiter === "?") {
      text = text.slice(0, index) + text.slice(index + 1);
    } else if (text[index] === "\\") index++;
    else if (text[index] === "[") index += COLLECTION.exec(text.slice(index + 1))?.[0].length ?? 0;
  }
  return [text, undefined];
}

/** @param {string} source */
function translate(source) {
  let [rest, expression, magic, groups, depth] = [source, "", "m", 0, 0];
  let startsBranch = true;
  /** @type {boolean | undefined} */
  let ignoresCase;
  /** @param {RegExp} expected */
  const take = (expected) => {
    const match = expected.exec(rest);
    rest = rest.slice(match?.[0].length ?? 0);
    return match;
  };
  /** @param {string} what */
  const unsupported = (what) => new Refusal(`kubesim: ${what} in a pattern is not supported`);

  /** @param {string} sign @returns {string} */
  function operator(sign) {
    switch (sign) {
      case "^":
        return startsBranch || magic === "v" ? "(?<![^\\n])" : "\\^";
      case "$":
        return magic === "v" || /^($|\\[|)n])/.test(rest) ? "(?![^\\n])" : "\\$";
      case ".":
        return "[^\\n]";
      case "*":
        return startsBranch || expression.endsWith("(?<![^\\n])") ? "\\*" : "*";
      case "=":
        return "?";
      case "<":
        return `(?<!${KEYWORD})(?=${KEYWORD})`;
      case ">":
        return `(?<=${KEYWORD})(?!${KEYWORD})`;
      case "(":
        depth++;
        return `(?<g${++groups}>`;
      case ")":
        if (--depth < 0) throw new Refusal("E55: Unmatched \\)");
        return ")";
      case "[": {
        const [, negation, members = ""] = take(COLLECTION) ?? [];
        return negation === undefined ? "\\[" : `[${negation && "^\\n"}${collection(members)}]`;
      }
      case "{": {
        const [all, lazy, least = "", comma, most] = take(/^(-?)(\d*)(,?)(\d*)\\?\}/) ?? [];
        if (!all) throw new Refusal("E554: Syntax error in \\{...}");
        return `{${least || 0}${comma || !least ? `,${most}` : ""}}${lazy && "?"}`;
      }
      case "%":
        if (!take(/^\(/)) throw unsupported(`\\%${rest.charAt(0)}`);
        depth++;
        return "(?:";
      case "~":
      case "@":
        throw unsupported(sign);
      default:
        return sign;
    }
  }

  /** @param {string} letter @returns {string} */
  function escapeSequence(letter) {
    const members = CLASSES.get(letter.toLowerCase());
    if (members) return letter === letter.toLowerCase() ? `[${members}]` : `[^\\n${members}]`;
    if (/[1-9]/.test(letter)) return `\\k<g${letter}>`;
    if (letter === "k") return KEYWORD;
    if (letter === "z" && /^[se]/.test(rest)) return take(/^./)?.[0] === "s" ? "(?<start>)" : "(?<end>)";
    if (letter === "_" && take(/^\./)) return "[^]";
    if (letter === "_" && /^[sdw]/.test(rest)) return `[${CLASSES.get(take(/^./)?.[0] ?? "")}\\n]`;
    if (/[_zifpoIFPOK&]/.test(letter)) throw unsupported(`\\${letter}`);
    return escaped(CONTROLS.get(letter) ?? letter);
  }

  while (rest) {
    const [, backslash, sign = ""] = take(/^(\\?)([^])/u) ?? [];
    const isOperator = BARE.get("v")?.includes(sign) && BARE.get(magic)?.includes(sign) !== Boolean(backslash);
    if (backslash && BARE.has(sign)) magic = sign;
    else if (backslash && /c/i.test(sign)) ignoresCase = sign === "c";
    else {
      expression += isOperator ? operator(sign) : backslash ? escapeSequence(sign) : escaped(sign);
      startsBranch = isOperator ? "(|%".includes(sign) : Boolean(backslash) && sign === "n";
    }
  }
  if (depth > 0) throw new Refusal("E54: Unmatched \\(");
  return { expression, ignoresCase };
}

/** @param {string} members */
function collection(members) {
  return members.replace(/\[:(\w+):\]|\\([tnre\\\]^-])|[^-]/gu, (all, name, letter) =>
    name ? (NAMED_CLASSES.get(name) ?? "") : escaped(letter ? (CONTROLS.get(letter) ?? letter) : all),
  );
}

/** @param {string} character */
function escaped(character) {
  return `\\u{${character.codePointAt(0)?.toString(16)}}`;
}
