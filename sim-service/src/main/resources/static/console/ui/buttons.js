import { attempt } from "./notices.js";

/**
 * Makes one press of a button do one thing. It drops the second click of a double click, the repeats of a held key, and
 * clicks while the button is busy. A button that is meant to be hammered has `data-repeats`.
 */
export function guardButtons() {
  /** @param {Event} event @param {boolean} isRepeat */
  function guard(event, isRepeat) {
    const button = event.target instanceof Element ? event.target.closest("button") : null;
    if (button && (button.ariaDisabled === "true" || (isRepeat && !button.hasAttribute("data-repeats")))) {
      event.preventDefault();
      event.stopPropagation();
    }
  }
  addEventListener("click", (event) => guard(event, event.detail > 1), { capture: true });
  /** @param {KeyboardEvent} event */
  function guardEnter(event) {
    if (event.key !== "Enter") return;
    // The key that opened a dialog would go on to confirm it.
    if (event.repeat && event.target instanceof HTMLInputElement) event.preventDefault();
    guard(event, event.repeat);
  }
  addEventListener("keydown", guardEnter, { capture: true });
}

/** A click's handler that keeps its button busy until the action is done, and says why if it fails. @param {() => Promise<unknown>} action */
export function once(action) {
  return async (/** @type {Event} */ event) => {
    const button = /** @type {HTMLElement} */ (event.currentTarget);
    // Unlike `disabled`, this leaves the focus where it is.
    button.ariaDisabled = "true";
    await attempt(action);
    button.ariaDisabled = null;
  };
}
