import { Refusal } from "../text/buffer.js";
import { columnOf } from "../text/characters.js";
import { cutPattern, Pattern } from "./pattern.js";
import { partsOf, regionOfSelection } from "./region.js";

/** @typedef {import("./vim.js").Vim} Vim */

const VISUAL_MODES = { char: "VISUAL", line: "VISUAL LINE", block: "VISUAL BLOCK" };

/** @param {Vim} vim @returns {Editing.Picture} */
export function pictureOf(vim) {
  const { buffer, cursor, options, inserting, visual, prompt, recording } = vim;
  const inserts = inserting && (inserting.replaces ? "REPLACE" : "INSERT") + (options.paste ? " (paste)" : "");
  const mode = visual ? VISUAL_MODES[visual.kind] : inserts;
  const status = (mode ? `-- ${mode} --` : "") + (recording ? `recording @${recording.register}` : "");
  const [first, last] = vim.host.visible();
  const hidden = first + buffer.last - last;
  const place =
    hidden === 0
      ? "All"
      : first === 0
        ? "Top"
        : last === buffer.last
          ? "Bot"
          : `${Math.floor((100 * first) / hidden)}%`;
  const pending = inserting || prompt ? "" : vim.pending.replace(/<Paste>[^]*/, "");
  const { highlight, found } = searched(vim);
  return {
    lines: buffer.lines,
    cursor: found ?? cursor,
    shape: inserting ? (inserting.replaces ? "underline" : "beam") : "block",
    selected: vim.offered ? [vim.offered] : selected(vim),
    highlight,
    language: options.syntax === "off" ? "" : options.filetype,
    tabSize: options.tabstop,
    wraps: options.wrap,
    numbers: options.relativenumber ? (options.number ? "both" : "relative") : options.number ? "absolute" : "none",
    showsBlanks: options.list,
    marksLine: options.cursorline,
    marksColumn: options.cursorcolumn,
    margin: options.scrolloff,
    title: vim.file.name || "[No Name]",
    isModified: vim.file.isModified,
    message: vim.isError && !recording ? vim.message : status || vim.message,
    isError: vim.isError,
    ruler: `${pending}${vim.keys.held}   ${cursor.line + 1},${columnOf(vim.text, cursor.ch, options.tabstop) + 1}   ${place}`,
    prompt: prompt?.picture(),
    help: [],
  };
}

/** @param {Vim} vim @returns {[Editing.Position, Editing.Position][]} */
function selected(vim) {
  if (!vim.visual) return [];
  return partsOf(vim, regionOfSelection(vim, vim.visual)).map(({ line, from, to }) => [
    { line, ch: from },
    { line, ch: to },
  ]);
}

/** The matches to colour, and where the search that is being typed would lead. @param {Vim} vim */
function searched({ prompt, options, search, cursor }) {
  try {
    if (prompt?.text && prompt.label !== ":" && options.incsearch) {
      const pattern = new Pattern(cutPattern(prompt.text, prompt.label)[0], options);
      return { highlight: pattern.expression, found: search.next(pattern, cursor, prompt.label === "/") };
    }
    return options.hlsearch && search.source && !search.isHidden ? { highlight: search.pattern().expression } : {};
  } catch (error) {
    // Half a pattern is often none.
    if (error instanceof Refusal) return {};
    throw error;
  }
}
