import { Refusal } from "../text/buffer.js";
import { after } from "../text/characters.js";
import { runEx } from "./ex.js";
import { cutPattern, Pattern } from "./pattern.js";

/** @typedef {import("./vim.js").Vim} Vim */
/** @template T @typedef {import("../text/keyboard.js").Reading<T>} Reading */

/** `:s` and `:&`. @param {Vim} vim @param {import("./ex.js").Call} call @returns {Reading<void>} */
export function* substitute(vim, call) {
  const { buffer } = vim;
  const { source, replacement, flags, count, next } = parse(vim, call);
  let [line, last] = count ? [call.last, Math.min(buffer.last, call.last + count - 1)] : [call.first, call.last];
  const latest = vim.search.use(source);
  const pattern = /i/i.test(flags)
    ? new Pattern(latest.source, { ignorecase: flags.includes("i"), smartcase: false })
    : latest;
  vim.search.substitution = { source: pattern.source, replacement, flags };
  const everyMatch = flags.includes("g") !== vim.options.gdefault;
  let [asks, found, made, lines, lastChanged] = [flags.includes("c"), 0, 0, 0, -1];

  for (; line <= Math.min(last, buffer.last); line++) {
    // Matches are sought in the line as it was; `start` says where its offset `base` now is.
    let [subject, length] = [pattern.subject(buffer.lines, line), buffer.text(line).length];
    let [start, base, from, previousEnd] = [{ line, ch: 0 }, 0, 0, -1];
    const before = made;
    for (let match; from <= length && (match = pattern.find(subject, from)) && match.start <= length;) {
      vim.spend();
      if (match.end === previousEnd) {
        from = after(`${subject} `, from);
        if (from >= length) break;
        continue;
      }
      found++;
      const at = { line: start.line, ch: start.ch + match.start - base };
      const parts = match.groups[0]?.split("\n") ?? [];
      const end = {
        line: at.line + parts.length - 1,
        ch: (parts.length > 1 ? 0 : at.ch) + (parts.at(-1)?.length ?? 0),
      };
      const isPastEnd = end.line > buffer.last;
      const answer = asks ? yield* ask(vim, at, end, replacement) : "y";
      if (answer === "a") asks = false;
      if (/[yal]/.test(answer) && made++ >= 0 && !flags.includes("n")) {
        const text = expand(replacement, match.groups).split("\n");
        if (made === 1 && !vim.isInGlobal) vim.jumps.leave();
        buffer.cursor = { line: at.line, ch: 0 };
        start = buffer.replace(at, isPastEnd ? { line: buffer.last, ch: Infinity } : end, text);
        last += text.length - parts.length;
        [base, line, lastChanged] = [match.end, start.line, start.line];
      }
      if (/[ql]/.test(answer)) last = -1;
      from = previousEnd = match.end;
      if (parts.length > 1 && base === match.end && !isPastEnd && line <= last) {
        [subject, length] = [pattern.subject(buffer.lines, line), buffer.text(line).length];
        [base, from, previousEnd] = [start.ch, start.ch, -1];
      } else if (!everyMatch || last < 0 || (from >= length && !pattern.spansLines)) break;
    }
    if (made > before) lines++;
  }

  if (found === 0 && !flags.includes("e") && !vim.isInGlobal)
    throw new Refusal(`E486: Pattern not found: ${pattern.source}`);
  if (lastChanged >= 0 && !asks) vim.moveTo(vim.startOf(lastChanged));
  const what = flags.includes("n") ? (made === 1 ? "match" : "matches") : "substitutions";
  if (made > 2 || flags.includes("n")) vim.say(`${made} ${what} on ${lines} line${lines === 1 ? "" : "s"}`);
  yield* runEx(vim, next);
}

/** @param {Vim} vim @param {import("./ex.js").Call} call */
function parse(vim, { argument, bang, name }) {
  const previous = vim.search.substitution;
  const text = (bang ? "!" : "") + argument;
  let [source, replacement, tail] = [previous?.source, previous?.replacement ?? "", text];
  if (name !== "&" && /^[^\w\s"|&\\]/.test(text)) {
    const delimiter = text.charAt(0);
    const [pattern, rest = ""] = cutPattern(text.slice(1), delimiter);
    let end = 0;
    while (end < rest.length && rest[end] !== delimiter) end += rest[end] === "\\" ? 2 : 1;
    const earlier = replacement;
    replacement = rest.slice(0, end).replace(/\\.|~/g, (sign) => (sign === "~" ? earlier : sign));
    [source, tail] = [pattern, rest.slice(end + 1)];
  }
  if (source === undefined) throw new Refusal("E35: No previous regular expression");
  if (replacement.startsWith("\\=")) throw new Refusal("kubesim: expressions in :s are not supported");
  const [, keeps, flags = "", count, rest = ""] = /^(&?)([cegiIn]*)\s*(\d*)\s*(.*)$/.exec(tail) ?? [];
  if (/^[^|"]/.test(rest)) throw new Refusal(`E488: Trailing characters: ${rest}`);
  const all = (keeps ? (previous?.flags ?? "") : "") + flags;
  return { source, replacement, flags: all, count: Number(count), next: rest.replace(/^\|/, "") };
}

/** @param {Vim} vim @param {Editing.Position} from @param {Editing.Position} to @param {string} replacement @returns {Reading<string>} */
function* ask(vim, from, to, replacement) {
  vim.moveTo(from);
  vim.say(`replace with ${replacement} (y/n/a/q/l)?`);
  vim.offered = [from, to];
  let key;
  do key = yield* vim.key();
  while (!/^([ynaql]|<Esc>)$/.test(key));
  vim.offered = undefined;
  vim.say("");
  return key === "<Esc>" ? "q" : key;
}

/** @param {string} replacement @param {string[]} groups */
function expand(replacement, groups) {
  let [result, once, lasting] = ["", "", ""];
  /** @param {string} text @param {string} how */
  const recased = (text, how) => (/u/i.test(how) ? text.toUpperCase() : /l/i.test(how) ? text.toLowerCase() : text);
  for (const [all, sign] of replacement.matchAll(/\\(.)|[^]/gsu)) {
    if (sign && /[ul]/.test(sign)) once = sign;
    else if (sign && /[ULeE]/.test(sign)) lasting = sign;
    else {
      const special = sign && (/\d/.test(sign) ? groups[Number(sign)] : { r: "\n", n: "\0", t: "\t" }[sign]);
      const text = recased(special ?? sign ?? (all === "&" ? (groups[0] ?? "") : all === "\r" ? "\n" : all), lasting);
      result += recased(text.slice(0, 1), once) + text.slice(1);
      if (text) once = "";
    }
  }
  return result;
}
