import { html } from "../ui/lit.js";
import { empty, segments, valueOf } from "../ui/parts.js";
import { redraw } from "../ui/screen.js";
import { endOf, eventList, isDeliberate } from "./event-list.js";

const SOURCES = /** @type {const} */ (["What happened", "Kubernetes Events"]);
/** A search reads the whole history, so it waits for a pause in the typing. */
const TYPING_MILLIS = 250;

/** The story in plain words, or the Events as Kubernetes records them. @implements {Panel} */
export class ActivityPanel {
  /** @type {(typeof SOURCES)[number]} */
  #source = "What happened";
  #search = "";
  #typing = 0;
  #lab;

  /** @param {import("../lab/lab.js").Lab} lab */
  constructor(lab) {
    this.#lab = lab;
  }

  view() {
    const window = this.#lab.history.window({
      types:
        this.#source === "What happened" ? ["decision", "scheduling", "command", "chaos", "scenario"] : ["kubernetes"],
      search: this.#search,
    });
    const events = window.events.filter(isDeliberate);
    const advice = this.#search
      ? "Nothing in the history matches."
      : "What the cluster does appears here as it happens.";
    return html`<h2>Activity</h2>
      ${segments("Source", SOURCES, this.#source, (source) => {
        this.#source = source;
        redraw();
      })}
      <input
        type="search"
        aria-label="Filter"
        placeholder="Filter by name or text"
        .value=${this.#search}
        @input=${(/** @type {Event} */ event) => this.#searchSoon(valueOf(event))}
      />
      ${eventList(events)}${endOf(window, events.length, empty("activity", "Nothing to show", advice))}`;
  }

  /** @param {string} search */
  #searchSoon(search) {
    clearTimeout(this.#typing);
    this.#typing = window.setTimeout(() => {
      this.#search = search;
      redraw();
    }, TYPING_MILLIS);
  }
}
