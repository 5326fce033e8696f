import { html } from "../ui/lit.js";
import { empty, segments, valueOf } from "../ui/parts.js";
import { redraw } from "../ui/screen.js";
import { eventList } from "./event-list.js";

const SOURCES = /** @type {const} */ (["What happened", "Kubernetes Events"]);

/** The story in plain words, or the Events as Kubernetes records them. @implements {Panel} */
export class ActivityPanel {
  /** @type {(typeof SOURCES)[number]} */
  #source = "What happened";
  #search = "";
  #lab;

  /** @param {import("../lab/lab.js").Lab} lab */
  constructor(lab) {
    this.#lab = lab;
  }

  view() {
    /** @type {Api.Event[]} */
    const all =
      this.#source === "What happened"
        ? this.#lab.events("decision", "scheduling", "command", "chaos", "scenario")
        : this.#lab.events("kubernetes");
    const search = this.#search.toLowerCase();
    const events = all.filter((event) => `${event.object?.name ?? ""} ${event.message}`.toLowerCase().includes(search));
    const filter = (/** @type {Event} */ event) => {
      this.#search = valueOf(event);
      redraw();
    };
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
        @input=${filter}
      />
      ${events.length > 0 ? eventList(events) : empty("activity", "Nothing to show", "What the cluster does appears here as it happens.")}`;
  }
}
