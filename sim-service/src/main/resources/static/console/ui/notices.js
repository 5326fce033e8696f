import { messageOf } from "../api/client.js";
import { redraw } from "./screen.js";

const SHOWN_MILLIS = 7000;
const MAX_SHOWN = 3;
const tray = /** @type {HTMLElement} */ (document.getElementById("notices"));

/** @param {string} text @param {import("./parts.js").Tone} [tone] */
export function notify(text, tone = "info") {
  const notice = Object.assign(document.createElement("p"), { className: `notice ${tone}`, textContent: text });
  tray.append(notice);
  if (tray.children.length > MAX_SHOWN) tray.firstElementChild?.remove();
  setTimeout(() => notice.remove(), SHOWN_MILLIS);
}

/** Does what a button asked for, and says why if it fails. @param {() => Promise<unknown>} action */
export async function attempt(action) {
  try {
    await action();
  } catch (error) {
    notify(messageOf(error), "bad");
  }
  redraw();
}
