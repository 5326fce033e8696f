import { Refusal } from "../text/buffer.js";
import { Prompt } from "../text/prompt.js";
import { Walker } from "./words.js";

/** @typedef {import("./vim.js").Vim} Vim */

/** Reads what follows `:`, `/` or `?`. @param {Vim} vim @param {string} label @returns {import("../text/keyboard.js").Reading<string>} */
export function* readLine(vim, label, text = "") {
  const prompt = (vim.prompt = new Prompt(label, text, label === ":" ? vim.commandHistory : vim.searchHistory));
  vim.say("");
  try {
    for (;;) {
      const key = yield* vim.key();
      const { ch } = prompt;
      if (key === "<CR>" || key === "<C-j>") return prompt.accept();
      if (key === "<Esc>" || (key === "<BS>" && !prompt.text)) throw new Refusal();
      if (key === "<C-u>") prompt.replace(0, ch);
      else if (key === "<C-w>") prompt.replace(prompt.text.slice(0, ch).search(/(\w+|[^\w\s]*)\s*$/), ch);
      else if (key === "<C-v>" || key === "<C-q>") prompt.replace(ch, ch, literal(yield* vim.key()));
      else if (key === "<C-r>") prompt.replace(ch, ch, named(vim, yield* vim.key()));
      else prompt.press(key === "<Tab>" ? "\t" : key === "<C-b>" ? "<Home>" : key);
    }
  } finally {
    vim.prompt = undefined;
  }
}

/** The character that a key stands for after Ctrl-V. @param {string} key */
export function literal(key) {
  const letter = /^<C-([a-z])>$/.exec(key)?.[1];
  if (letter) return letter === "j" ? "\0" : String.fromCharCode(letter.charCodeAt(0) - 96);
  return { "<Tab>": "\t", "<CR>": "\r", "<Esc>": "\x1b" }[key] ?? key;
}

/** @param {Vim} vim @param {string} key a register, or Ctrl-W for the word at the cursor */
function named(vim, key) {
  if (key !== "<C-w>") return vim.registers.find(key)?.lines.join(" ") ?? "";
  const walker = new Walker(vim.buffer, vim.cursor);
  walker.toStartOfRun();
  return /[\p{L}\p{N}_]+/u.exec(walker.text.slice(walker.ch))?.[0] ?? "";
}
