import { letterOf } from "../editor/keys-from-events.js";

/** Each colour has a contrast of at least 4.5 with the background. */
const THEME = {
  background: "#0f131b",
  foreground: "#dbe2ee",
  cursor: "#8fb0ff",
  selection: "rgba(143, 176, 255, 0.3)",
  black: "#0f131b",
  red: "#ff9b93",
  green: "#62d498",
  yellow: "#f2bd5c",
  blue: "#8fb0ff",
  magenta: "#d7a6ff",
  cyan: "#6fd6e3",
  white: "#dbe2ee",
  brightBlack: "#8d98ab",
  brightRed: "#ffb3ad",
  brightGreen: "#86e6b3",
  brightYellow: "#ffd386",
  brightBlue: "#aac3ff",
  brightMagenta: "#e4c2ff",
  brightCyan: "#97e6ef",
  brightWhite: "#ffffff",
};

/** An xterm that fills `host`, which must have a size by now. @param {HTMLElement} host @param {(keys: string) => void} typed @param {AbortSignal} signal */
export function openScreen(host, typed, signal) {
  const screen = new Terminal({
    theme: THEME,
    fontFamily: getComputedStyle(document.documentElement).getPropertyValue("--mono"),
    // xterm rounds a cell down to whole pixels, and the usual fonts are just 8 wide at this size.
    fontSize: 13.4,
    lineHeight: 1.15,
    scrollback: 5000,
    screenReaderMode: true,
  });
  const fit = new FitAddon.FitAddon();
  screen.loadAddon(fit);
  screen.open(host);
  fit.fit();
  const resizes = new ResizeObserver(() => host.offsetHeight > 0 && fit.fit());
  resizes.observe(host);
  screen.onData(typed);
  screen.attachCustomKeyEventHandler((event) => takesKey(screen, event, typed));
  // A log that holds a question to the terminal would have the answer typed at the prompt, and again at each replay.
  for (const question of [{ final: "c" }, { prefix: ">", final: "c" }, { final: "n" }, { prefix: "?", final: "n" }]) {
    screen.parser.registerCsiHandler(question, () => true);
  }
  mendInput(screen, host, typed);
  signal.addEventListener("abort", () => {
    resizes.disconnect();
    screen.dispose();
  });
  return screen;
}

/** @param {import("xterm").Terminal} screen @param {KeyboardEvent} event @param {(keys: string) => void} typed */
function takesKey(screen, event, typed) {
  const control = event.ctrlKey && !event.altKey;
  if (control && letterOf(event) === "c" && (event.shiftKey || screen.hasSelection())) {
    event.preventDefault();
    if (event.type === "keydown") document.execCommand("copy");
    // So that the next Ctrl-C interrupts.
    screen.clearSelection();
    return false;
  }
  if (control && event.key === "Backspace") {
    // It stands in for Ctrl-W, which browsers keep.
    if (event.type === "keydown") typed("\x17");
    return false;
  }
  if (event.key === "F5" || event.key === "F11") return false;
  if (control && /^[-+=0vV]$/.test(event.key)) return false;
  // In its mode for screen readers xterm leaves keys their usual effects, such as Tab moving the focus.
  const isAlt = event.altKey && !event.ctrlKey && !navigator.platform.startsWith("Mac");
  const isCommand =
    event.key === "Tab" ||
    ((isAlt || (control && !(event.shiftKey && /^[a-z]$/i.test(event.key)))) && event.key !== "Insert");
  if (isCommand && !event.metaKey) event.preventDefault();
  return true;
}

/** What the latest xterm that has a WebJar does not do itself. @param {import("xterm").Terminal} screen @param {HTMLElement} host @param {(keys: string) => void} typed */
function mendInput(screen, host, typed) {
  // Its rows have the role of list items, but no list.
  host.querySelector(".xterm-accessibility-tree")?.setAttribute("role", "list");
  screen.textarea?.setAttribute("aria-describedby", "dock-keys");
  // It is a stop for Tab that takes no keys.
  screen.element?.removeAttribute("tabindex");
  // It misses text that comes without a key, as from dictation or a picker of emoji.
  let isKeyDown = false;
  host.addEventListener("keydown", () => (isKeyDown = true), { capture: true });
  host.addEventListener("keyup", () => (isKeyDown = false), { capture: true });
  host.addEventListener("focusin", () => (isKeyDown = false));
  host.addEventListener("input", (event) => {
    const { inputType, data } = /** @type {InputEvent} */ (event);
    if (inputType === "insertText" && data && !isKeyDown) typed(data);
  });
  // It lets pasted text end the paste's brackets, and so run what follows.
  const paste = (/** @type {ClipboardEvent} */ event) => {
    event.preventDefault();
    event.stopPropagation();
    screen.paste(event.clipboardData?.getData("text/plain").replaceAll("\x1b", "") ?? "");
  };
  host.addEventListener("paste", paste, { capture: true });
}
