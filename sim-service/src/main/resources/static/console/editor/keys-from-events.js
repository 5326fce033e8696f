import { PASTE } from "./text/characters.js";

const NAMES = new Map(
  Object.entries({
    Escape: "Esc",
    Enter: "CR",
    Backspace: "BS",
    Delete: "Del",
    Tab: "Tab",
    ArrowUp: "Up",
    ArrowDown: "Down",
    ArrowLeft: "Left",
    ArrowRight: "Right",
    Home: "Home",
    End: "End",
    PageUp: "PageUp",
    PageDown: "PageDown",
    Insert: "Insert",
  }),
);
const MOVES = /^(Up|Down|Left|Right|Home|End|Page\w+)$/;
const IS_MAC = navigator.platform.startsWith("Mac");

/** The name of a key that types nothing. Nothing for the others, and for those that are left to the browser. @param {KeyboardEvent} event */
export function nameOf(event) {
  const { key, ctrlKey, altKey, shiftKey } = event;
  // AltGr, and Option on a Mac, type characters.
  if (event.isComposing || event.metaKey || (ctrlKey && altKey) || event.getModifierState("AltGraph")) return undefined;
  const name = NAMES.get(key) ?? /^F([1-46-9]|10)$/.exec(key)?.[0];
  if (name === "Insert" && (shiftKey || ctrlKey)) return undefined;
  if (name === "BS" && (ctrlKey || altKey)) return "<C-BS>";
  if (name && MOVES.test(name)) return `<${ctrlKey ? "C-" : ""}${shiftKey ? "S-" : ""}${name}>`;
  if (name) return name === "Tab" && shiftKey ? "<S-Tab>" : `<${name}>`;
  if (key.length !== 1 || !(ctrlKey || (altKey && !IS_MAC))) return undefined;
  const letter = letterOf(event);
  const isTheBrowsers = ctrlKey && (/[-+=0]/.test(letter) || (shiftKey && /[a-z]/i.test(letter)));
  return isTheBrowsers ? undefined : `<${ctrlKey ? "C" : "M"}-${letter === " " ? "Space" : letter}>`;
}

/** In lower case. On a keyboard without Latin letters, and with Option on a Mac, a key goes by its place. @param {KeyboardEvent} event */
export function letterOf({ key, code }) {
  return (/^[ -~]$/.test(key) ? key : (/^Key(.)$/.exec(code)?.[1] ?? key)).toLowerCase();
}

/** Gives `press` the text that is typed, composed or pasted into `input`. @param {HTMLTextAreaElement} input @param {(key: string) => void} press */
export function onText(input, press) {
  const take = () => {
    const text = input.value;
    input.value = "";
    for (const character of text) press(character === "\n" ? "<CR>" : character);
  };
  input.addEventListener("input", (event) => void (/** @type {InputEvent} */ (event).isComposing || take()));
  input.addEventListener("compositionend", take);
  input.addEventListener("paste", (event) => {
    event.preventDefault();
    const text = event.clipboardData?.getData("text/plain");
    if (text) press(PASTE + text.replace(/\r\n?/g, "\n"));
  });
}

/** The keys of what was typed at a terminal, as far as they are text. @param {string} bytes */
export function keysIn(bytes) {
  const names = new Map(Object.entries({ "\r": "<CR>", "\n": "<CR>", "\t": "<Tab>", "\x7f": "<BS>", "\x1b": "<Esc>" }));
  // eslint-disable-next-line no-control-regex
  const plain = bytes.replace(/\x1b\[[\d;]*[~A-Z]/g, "");
  return [...plain].map((character) => names.get(character) ?? character).filter((key) => key >= " ");
}

/** What a terminal sends for a key, as far as a shell's prompt has a use for it. @param {string} key */
export function bytesOf(key) {
  if (key.startsWith(PASTE)) return key.slice(PASTE.length);
  return { "<CR>": "\r", "<Tab>": "\t", "<BS>": "\x7f", "<Up>": "\x1b[A" }[key] ?? (/^<.+>$/.test(key) ? "" : key);
}
