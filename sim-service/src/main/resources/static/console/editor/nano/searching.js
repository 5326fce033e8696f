import { Refusal } from "../text/buffer.js";
import { atColumn, compare } from "../text/characters.js";

/** @typedef {import("./nano.js").Nano} Nano */
/** @typedef {Editing.Position} Position */
/** @template T @typedef {import("../text/keyboard.js").Reading<T>} Reading */

/** @param {Nano} nano @param {boolean} forward @returns {Reading<void>} */
export function* search(nano, forward) {
  yield* askForText(nano, forward ? "" : " [Backwards]");
  searchAgain(nano, forward);
}

/** @param {Nano} nano @param {boolean} forward */
export function searchAgain(nano, forward) {
  if (!nano.sought) throw new Refusal("[ No current search pattern ]");
  const all = occurrences(nano);
  const ahead = all.filter((place) => compare(place, nano.cursor) * (forward ? 1 : -1) > 0);
  const found = (ahead.length > 0 ? ahead : all).at(forward ? 0 : -1);
  if (!found) throw new Refusal(`[ "${nano.sought}" not found ]`);
  if (ahead.length === 0)
    nano.say(compare(found, nano.cursor) === 0 ? "[ This is the only occurrence ]" : "[ Search Wrapped ]");
  nano.moveTo(found);
  nano.found = [found, { ...found, ch: found.ch + nano.sought.length }];
}

/** @param {Nano} nano @returns {Reading<void>} */
export function* replace(nano) {
  const { buffer, cursor } = nano;
  const marked = nano.marked();
  yield* askForText(nano, marked ? " (to replace) in selection" : " (to replace)");
  const replacement = yield* nano.ask("Replace with: ");
  const all = occurrences(nano).filter(
    (place) => !marked || (compare(place, marked[0]) >= 0 && compare(place, marked[1]) < 0),
  );
  if (all.length === 0) throw new Refusal(`[ "${nano.sought}" not found ]`);
  const start = marked?.[0] ?? cursor;
  const order = [
    ...all.filter((place) => compare(place, start) >= 0),
    ...all.filter((place) => compare(place, start) < 0),
  ];
  /** Where the line was changed, as offsets in it before any change. @type {Map<number, number[]>} */
  const replaced = new Map();
  const growth = replacement.length - nano.sought.length;
  const now = (/** @type {Position} */ { line, ch }) => ({
    line,
    ch: ch + growth * (replaced.get(line) ?? []).filter((other) => other < ch).length,
  });
  let [answer, count] = ["", 0];
  try {
    for (const place of order) {
      const from = now(place);
      const to = { ...from, ch: from.ch + nano.sought.length };
      nano.moveTo(from);
      nano.found = [from, to];
      if (answer !== "a") answer = yield* nano.choose("Replace this instance? ", "yna");
      if (answer === "n") continue;
      nano.change("replacement", () => buffer.replace(from, to, [replacement]));
      replaced.set(place.line, [...(replaced.get(place.line) ?? []), place.ch]);
      count++;
    }
  } finally {
    nano.found = undefined;
    nano.moveTo(now(cursor));
  }
  nano.say(`[ Replaced ${count} occurrence${count === 1 ? "" : "s"} ]`);
}

/** @param {Nano} nano @param {string} place such as `12` or `12,4`; negative from the end */
export function goTo(nano, place) {
  const { buffer } = nano;
  const [all, line, column] = /^(-?\d*)(?:[,.; ]\s*(\d+))?\s*$/.exec(place) ?? [];
  if (all === undefined) throw new Refusal("[ Invalid line or column number ]");
  const wanted = place ? Number(line || nano.cursor.line + 1) : NaN;
  if (Number.isNaN(wanted)) throw new Refusal("[ Cancelled ]");
  const index = Math.max(0, Math.min(buffer.last, wanted < 0 ? buffer.lines.length + wanted : wanted - 1));
  nano.moveTo(
    { line: index, ch: atColumn(buffer.text(index), Number(column ?? 1) - 1, nano.options.tabsize) },
    Number(column ?? 1) - 1,
  );
}

/** @param {Nano} nano @param {string} remark @returns {Reading<void>} */
function* askForText(nano, remark) {
  const label = () =>
    `Search${nano.options.casesensitive ? " [Case Sensitive]" : ""}${remark}${nano.sought && ` [${nano.sought}]`}: `;
  const toggle = () => (nano.options.casesensitive = !nano.options.casesensitive);
  nano.sought = (yield* nano.ask(label, "", { "<M-c>": ["M-C", "Case Sens", toggle] })) || nano.sought;
  if (!nano.sought) throw new Refusal("[ Cancelled ]");
}

/** @param {Nano} nano */
function occurrences({ buffer, sought, options }) {
  const pattern = new RegExp(sought.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&"), options.casesensitive ? "gu" : "giu");
  return buffer.lines.flatMap((text, line) => [...text.matchAll(pattern)].map((match) => ({ line, ch: match.index })));
}
