import { render } from "./lit.js";

const root = /** @type {HTMLElement} */ (document.getElementById("page"));

/** @type {Page | undefined} */
let shown;
let scheduled = false;

/** @param {Page} page */
export function show(page) {
  shown = page;
  document.title = `${page.title} · KubeSim`;
  redraw();
}

/** A page is a function of its state: change the state, then call this. Calls within one frame draw once. */
export function redraw() {
  if (scheduled) return;
  scheduled = true;
  requestAnimationFrame(drawIfDue);
}

function drawIfDue() {
  if (!scheduled) return;
  scheduled = false;
  const focused = document.activeElement;
  const region = focused?.parentElement?.closest(".panel, .diagram, .focus-bar");
  render(shown?.view(), root);
  // A browser drops the focus of what moves or goes, and the keyboard would start again from the top.
  if (document.activeElement === document.body && region?.isConnected) {
    /** @type {HTMLElement} */ (focused?.isConnected ? focused : region).focus({ preventScroll: true });
  }
  shown?.drawn?.();
}

// A key can come before the frame that shows what the last one did, and would meet handlers that hold the old state.
addEventListener("keydown", drawIfDue, { capture: true });
