import { openDialog } from "../ui/dialogs.js";
import { html } from "../ui/lit.js";

const KEYS = [
  ["Alt-Shift-↑", "Leaves the terminal or editor. So does Shift-Tab, except in nano."],
  ["Alt-Shift-↓", "Returns to it, from anywhere on the page"],
  ["Alt-Shift-← →", "The previous and the next tab"],
  ["Alt-Shift-N", "A new terminal"],
  ["Alt-Shift-W", "Closes the tab"],
  ["Alt-Shift-F", "Shows or hides the files"],
  ["Ctrl-Shift-C", "Copies. So does Ctrl-C, if the mouse has selected something."],
  ["Ctrl-Shift-V", "Pastes. So does Ctrl-V, in the terminal and in Vim's Insert mode."],
  [
    "Ctrl-W, -T, -N",
    "A browser keeps these, except in full screen. Ctrl-Backspace erases a word, and Ctrl-F searches in nano.",
  ],
];

/** @param {string | undefined} editor */
export function hintFor(editor) {
  if (editor === "vim") return "i inserts · Esc :wq saves and quits · :help · Alt-Shift-↑ leaves";
  return editor
    ? "Alt-Shift-↑ leaves · ^ is Ctrl · M- is Alt"
    : "Alt-Shift-↑ leaves · Tab completes · Ctrl-C interrupts";
}

export function showKeys() {
  const rows = KEYS.map(
    ([keys, meaning]) =>
      html`<dt><kbd>${keys}</kbd></dt>
        <dd>${meaning}</dd>`,
  );
  openDialog({ title: "Keys", body: () => html`<dl class="keys">${rows}</dl>` });
}

/** Only in full screen can a page ask for the keys that the browser keeps. Escape must then be held to leave it. */
export async function toggleFullScreen() {
  if (document.fullscreenElement) return document.exitFullscreen();
  await document.documentElement.requestFullscreen();
  await navigator.keyboard?.lock();
}

/** Ctrl-W erases a word in bash and searches in nano, but closes the window. So the browser asks first, while Ctrl is down. @param {AbortSignal} signal */
export function guardClosing(signal) {
  let isControlDown = false;
  const watch = (/** @type {KeyboardEvent} */ event) => (isControlDown = event.ctrlKey);
  addEventListener("keydown", watch, { capture: true, signal });
  addEventListener("keyup", watch, { capture: true, signal });
  addEventListener("blur", () => (isControlDown = false), { signal });
  addEventListener(
    "beforeunload",
    (event) => {
      if (isControlDown && document.activeElement?.closest(".dock-page")) event.preventDefault();
    },
    { signal },
  );
}
