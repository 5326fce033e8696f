export const DEFAULT_OPTIONS = {
  autoindent: false,
  casesensitive: false,
  constantshow: false,
  linenumbers: false,
  nohelp: false,
  softwrap: false,
  tabsize: 8,
  tabstospaces: false,
  view: false,
  whitespacedisplay: false,
};

const FLAGS = new Map(
  Object.entries({
    i: "autoindent",
    c: "constantshow",
    l: "linenumbers",
    x: "nohelp",
    S: "softwrap",
    T: "tabsize",
    E: "tabstospaces",
    v: "view",
    w: "nowrap",
    m: "mouse",
  }),
);
/** Settings that ask for what this editor does anyway. */
const ALREADY_SO = /^(nowrap|mouse|historylog|locking|stateflags|indicator)$/;

/** Reads ~/.nanorc and then the command's arguments. @param {Editing.Opening} opening */
export function settingsOf(opening) {
  const options = { ...DEFAULT_OPTIONS };
  const unsupported = [];
  let place = "";
  /** @param {string} name @param {boolean} isOn @param {string | undefined} value */
  const set = (name, isOn, value) => {
    if (name === "tabsize" && /^[1-9]\d?$/.test(value ?? "")) options.tabsize = Number(value);
    else if (typeof Reflect.get(options, name) === "boolean") Reflect.set(options, name, isOn);
    else if (!ALREADY_SO.test(name)) unsupported.push(name);
  };
  for (const line of (opening.settings ?? "").split("\n")) {
    const [verb = "", name = "", value] = line.trim().split(/\s+/);
    if (verb === "set" || verb === "unset") set(name, verb === "set", value);
    else if (!/^(#|include$|$)/.test(verb)) unsupported.push(verb);
  }
  for (const words = [...(opening.arguments ?? [])]; words.length > 0;) {
    const word = words.shift() ?? "";
    const [long, given] = word.slice(2).split("=");
    if (word.startsWith("+")) place = word.slice(1);
    else if (word.startsWith("--") && long) set(long, true, given ?? (long === "tabsize" ? words.shift() : undefined));
    else {
      for (const [, letter = "", size] of word.slice(1).matchAll(/([^-])(\d*)/g)) {
        set(FLAGS.get(letter) ?? `-${letter}`, true, size || (letter === "T" ? words.shift() : undefined));
      }
    }
  }
  return {
    options,
    place,
    complaint: unsupported.length > 0 ? `kubesim: not supported: ${unsupported.join(", ")}` : "",
  };
}
