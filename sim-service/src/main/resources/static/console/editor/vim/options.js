import { Refusal } from "../text/buffer.js";

/** As Debian's Vim starts when there is a ~/.vimrc. */
export const DEFAULT_OPTIONS = {
  autoindent: false,
  bomb: false,
  cursorcolumn: false,
  cursorline: false,
  endofline: true,
  expandtab: false,
  fileformat: "unix",
  filetype: "",
  fixendofline: true,
  gdefault: false,
  hlsearch: false,
  ignorecase: false,
  incsearch: false,
  joinspaces: true,
  list: false,
  number: false,
  paste: false,
  pastetoggle: "",
  readonly: false,
  relativenumber: false,
  scrolloff: 0,
  shiftround: false,
  shiftwidth: 8,
  smartcase: false,
  smartindent: false,
  smarttab: false,
  softtabstop: 0,
  syntax: "on",
  tabstop: 8,
  wrap: true,
  wrapscan: true,
};

/** @typedef {typeof DEFAULT_OPTIONS} Options */

const SHORT_NAMES = new Map(
  Object.entries({
    ai: "autoindent",
    cuc: "cursorcolumn",
    cul: "cursorline",
    eol: "endofline",
    et: "expandtab",
    ff: "fileformat",
    fixeol: "fixendofline",
    ft: "filetype",
    gd: "gdefault",
    hls: "hlsearch",
    ic: "ignorecase",
    is: "incsearch",
    js: "joinspaces",
    nu: "number",
    pt: "pastetoggle",
    rnu: "relativenumber",
    ro: "readonly",
    scs: "smartcase",
    si: "smartindent",
    so: "scrolloff",
    sr: "shiftround",
    sta: "smarttab",
    sts: "softtabstop",
    sw: "shiftwidth",
    syn: "syntax",
    ts: "tabstop",
    ws: "wrapscan",
  }),
);

/** Settings that ask for what this editor does anyway. */
const ALREADY_SO =
  /^(no(compatible|cp|backup|writebackup|swapfile|errorbells|eb|visualbell|vb|modeline)|ruler|ru|showcmd|sc|showmode|smd|(backspace|bs)=(2|indent,eol,start)|(encoding|enc|fileencoding|fenc)=utf-?8|(laststatus|ls)=2|(background|bg)=dark|mouse=\w*|(textwidth|tw)=0|(history|hi)=\d+|t_Co=\d+|termguicolors)$/;
const OFF_WHILE_PASTING = { autoindent: false, expandtab: false, smartindent: false, smarttab: false, softtabstop: 0 };
const MAX_NUMBER = 9999;

/** `:set`. @param {import("./vim.js").Vim} vim @param {string} words */
export function setOptions(vim, words) {
  /** @type {Record<string, string | number | boolean>} */
  const options = vim.options;
  const all = words.replace(/(^|\s)".*/, "").replace(/\s+(?=[=?])/g, "");
  const changed = Object.entries(DEFAULT_OPTIONS).filter(([name, value]) => options[name] !== value);
  const asked = all.match(/(\\.|\S)+/g) ?? changed.map(([name]) => `${name}?`);
  // One setting that this editor lacks must not cost a ~/.vimrc the rest of its line.
  const unknown = [];
  const shown = [];
  for (const word of asked.filter((word) => !ALREADY_SO.test(word))) {
    const [, prefix, given = "", action = "", value = ""] = /^(no|inv)?(\w+)([!?&]|[-+]?[=:])?(.*)$/.exec(word) ?? [];
    const name = SHORT_NAMES.get(given) ?? given;
    const old = Object.hasOwn(options, name) ? options[name] : undefined;
    if (old === undefined) {
      unknown.push(word);
    } else if (action === "?" || (typeof old !== "boolean" && !action && !prefix)) {
      shown.push(typeof old === "boolean" ? `${old ? "  " : "no"}${name}` : `  ${name}=${old}`);
    } else if (action === "&") {
      setOption(vim, name, Reflect.get(DEFAULT_OPTIONS, name));
    } else if (typeof old === "boolean") {
      if (value || action.includes("=")) throw new Refusal(`E474: Invalid argument: ${word}`);
      setOption(vim, name, prefix === "inv" || action === "!" ? !old : !prefix);
    } else if (prefix || action === "!" || (name === "fileformat" && !/^(unix|dos)$/.test(value))) {
      throw new Refusal(`E474: Invalid argument: ${word}`);
    } else {
      setOption(vim, name, typeof old === "number" ? numberFrom(word, name, old, action, value) : value);
    }
  }
  if (shown.length > 0) vim.say(shown.join(" "));
  if (unknown.length > 0) throw new Refusal(`kubesim: unknown or unsupported option: ${unknown.join(" ")}`);
}

/** @param {string} word @param {string} name @param {number} old @param {string} action @param {string} value */
function numberFrom(word, name, old, action, value) {
  if (!/^-?\d+$/.test(value)) throw new Refusal(`E521: Number required after =: ${word}`);
  const number = action === "+=" ? old + Number(value) : action === "-=" ? old - Number(value) : Number(value);
  if (name !== "softtabstop" && number < (name === "tabstop" ? 1 : 0)) {
    throw new Refusal(`E487: Argument must be positive: ${word}`);
  }
  if (number > MAX_NUMBER) throw new Refusal(`E474: Invalid argument: ${word}`);
  return number;
}

/** @param {import("./vim.js").Vim} vim @param {string} name @param {string | number | boolean} value */
export function setOption(vim, name, value) {
  const { options } = vim;
  if (name === "paste" && value !== options.paste) {
    const { autoindent, expandtab, smartindent, smarttab, softtabstop } = options;
    Object.assign(options, value ? OFF_WHILE_PASTING : vim.beforePasting);
    vim.beforePasting = { autoindent, expandtab, smartindent, smarttab, softtabstop };
  }
  Object.assign(options, { [name]: value });
  if (name === "hlsearch") vim.search.isHidden = false;
  if (name === "filetype") vim.startup.fileTypeSet();
}
