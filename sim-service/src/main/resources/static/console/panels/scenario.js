import { count, timeOfDay } from "../ui/format.js";
import { icon } from "../ui/icons.js";
import { guard, html, nothing } from "../ui/lit.js";
import { markdown } from "../ui/markdown.js";
import { loading, progressBar } from "../ui/parts.js";
import { buyHint } from "./hint.js";

/** @type {Record<Api.Objective["status"], import("../ui/icons.js").IconName>} */
export const STATUS_ICONS = { locked: "lock", open: "circle", done: "check" };

/** The briefing, the objectives, their hints and the score. @implements {Panel} */
export class ScenarioPanel {
  #lab;

  /** @param {import("../lab/lab.js").Lab} lab */
  constructor(lab) {
    this.#lab = lab;
  }

  view() {
    const { scenario, progress } = this.#lab;
    if (!scenario || !progress) return loading();
    const done = progress.objectives.filter((objective) => objective.status === "done").length;
    const messages = this.#lab.history
      .window({ types: ["scenario"], abandoned: true })
      // What an instructor said outlasts a rewind; an incident happens again.
      .events.filter(({ data, abandoned }) => data.kind === "message" && (!abandoned || data.actor))
      .reverse();
    return html`<h2>${scenario.title}</h2>
      <div class="score ${progress.complete ? "complete" : ""}">
        <div class="row">
          <strong class="grow"
            >${progress.complete ? "Scenario complete" : `${done} of ${count(progress.objectives.length, "objective")}`}</strong
          >
          <span>${progress.score} / ${progress.maxScore} points</span>
        </div>
        ${progressBar(done, progress.objectives.length, "good")}
      </div>
      ${guard([scenario], () => markdown(scenario.briefing))}
      ${messages.map((event) => html`<p class="callout"><time class="muted">${timeOfDay(event.time)}</time> ${event.message}</p>`)}
      <h3>Objectives</h3>
      <ol class="objectives">
        ${progress.objectives.map((objective) => this.#objective(objective))}
      </ol>`;
  }

  /** @param {Api.Objective} objective */
  #objective(objective) {
    const { status, title, points, missing, hints = [], nextHintCost } = objective;
    return html`<li class=${status}>
      <span class="mark ${status}" role="img" aria-label=${status}>${icon(STATUS_ICONS[status])}</span>
      <div class="stack tight">
        <div class="row top"><strong class="grow">${title}</strong><span class="muted">${points}</span></div>
        ${status === "open" && missing ? html`<p class="muted">${missing}</p>` : nothing}
        ${status === "open" ? this.#hold(objective) : nothing}
        ${hints.map((hint) => html`<div class="callout">${markdown(hint.text)}</div>`)}
        ${
          status === "open" && nextHintCost !== undefined
            ? html`<div>
                <button class="small" @click=${() => buyHint(this.#lab, objective)}>
                  Hint for ${count(nextHintCost, "point")}
                </button>
              </div>`
            : nothing
        }
      </div>
    </li>`;
  }

  /** @param {Api.Objective} objective */
  #hold({ holdingSince, holdSeconds }) {
    const now = this.#lab.overview?.now;
    if (!holdingSince || !holdSeconds || !now) return nothing;
    const held = Math.max(0, Math.floor((Date.parse(now) - Date.parse(holdingSince)) / 1000));
    return html`<p class="muted">Holding: ${Math.min(held, holdSeconds)} of ${holdSeconds} seconds</p>
      ${progressBar(held, holdSeconds, "info")}`;
  }
}
