import { html, nothing } from "./lit.js";
import { redraw } from "./screen.js";

/** So that one click cannot freeze the page. */
const STEP = 200;

/** How many more than at first each opened list shows. @type {Map<string, number>} */
let opened = new Map();
addEventListener("hashchange", () => (opened = new Map()));

/** Another value whenever a list has been opened or closed. */
export function openLists() {
  return opened;
}

/**
 * Cuts a long list, and gives the button that opens the rest. Put what matters most first.
 * @template T
 * @param {string} key names the list on its page @param {T[]} items @param {number} size
 * @param {(rest: T[]) => string} [describe] what is left out, after "and"
 */
export function cut(key, items, size, describe = (rest) => `${rest.length} more`) {
  const extra = opened.get(key) ?? 0;
  const rest = items.slice(size + extra);
  /** @param {Event} event */
  function toggle(event) {
    const button = /** @type {HTMLElement} */ (event.currentTarget);
    const last = button.previousElementSibling;
    opened = new Map(opened).set(key, rest.length > 0 ? extra + STEP : 0);
    redraw();
    // The keyboard goes on with the first of those that have appeared.
    requestAnimationFrame(() => {
      const first = rest.length > 0 ? last?.nextElementSibling : undefined;
      const next = first?.matches("button") ? first : first?.querySelector("button");
      if (next instanceof HTMLElement) next.focus();
      else button.scrollIntoView({ block: "nearest" });
    });
  }
  return {
    shown: items.slice(0, size + extra),
    more:
      items.length > size
        ? html`<button class="text rest" aria-expanded=${rest.length === 0} @click=${toggle}>
            ${rest.length > 0 ? `and ${describe(rest)}` : "Show fewer"}
          </button>`
        : nothing,
  };
}

/** The most urgent first, and otherwise in the same order. @template T @param {T[]} items @param {(item: T) => number} rank lowest first */
export function ranked(items, rank) {
  return items.toSorted((one, other) => rank(one) - rank(other));
}
