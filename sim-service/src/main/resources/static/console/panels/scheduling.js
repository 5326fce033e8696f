import { focusNote } from "../lab/focus-bar.js";
import { timeOfDay } from "../ui/format.js";
import { html, nothing, repeat } from "../ui/lit.js";
import { badge, empty, objectName } from "../ui/parts.js";
import { redraw } from "../ui/screen.js";
import { endOf } from "./event-list.js";

/** Each decision of the scheduler, as a table of nodes by plugins. @implements {Panel} */
export class SchedulingPanel {
  /** An event's id. If it is not in the list, as after a rewind, the newest is shown. @type {number | undefined} */
  #chosen;
  #lab;

  /** @param {import("../lab/lab.js").Lab} lab */
  constructor(lab) {
    this.#lab = lab;
  }

  opened() {
    this.#chosen = undefined;
  }

  view() {
    const { namespace, search } = this.#lab.focus;
    const window = this.#lab.history.window({ types: ["scheduling"], namespace, search });
    const attempts = window.events;
    const shown = attempts.find(({ id }) => id === this.#chosen) ?? attempts[0];
    const choose = (/** @type {number} */ id) => {
      this.#chosen = id;
      redraw();
    };
    const none = empty(
      "place",
      "No decisions yet",
      "Each new Pod shows here which nodes could take it, and how they scored.",
    );
    return html`<h2>Scheduling</h2>
      ${focusNote(this.#lab)}
      ${
        shown
          ? html`<h3>${shown.object ? objectName(shown.object) : ""} at ${timeOfDay(shown.time)}</h3>
              ${decision(shown)}
              <h3>Decisions</h3>
              <div class="choices">
                ${repeat(
                  attempts,
                  (attempt) => attempt.id,
                  (attempt) =>
                    html`<button aria-pressed=${attempt === shown} @click=${() => choose(attempt.id)}>
                      <span class="grow">${attempt.object ? objectName(attempt.object) : ""}</span>
                      ${attempt.data.winner ? badge("quiet", attempt.data.winner) : badge("warn", attempt.data.result)}
                      <time class="muted">${timeOfDay(attempt.time)}</time>
                    </button>`,
                )}
                ${endOf(window, attempts.length)}
              </div>`
          : endOf(window, 0, none)
      }`;
  }
}

/** @param {Api.EventOf<"scheduling">} attempt */
function decision({ message, data: { ranking = [], refusals = [], winner } }) {
  const plugins = ranking[0]?.scores ?? [];
  return html`<p class="breaks">${message}</p>
    ${
      ranking.length > 0
        ? html`<div class="card scrolls" tabindex="0" role="group" aria-label="Scores">
              <table class="scores">
                <thead>
                  <tr>
                    <th>Plugin × weight</th>
                    ${ranking.map(({ node }) => html`<th class=${node === winner ? "winner" : ""}>${node}${node === winner ? html`<small>✓ winner</small>` : nothing}</th>`)}
                  </tr>
                </thead>
                <tbody>
                  ${plugins.map(
                    ({ plugin, weight }, row) =>
                      html`<tr>
                        <th scope="row">
                          ${plugin.replace(/(?<=[a-z])(?=[A-Z])/g, "\u200b")} <span class="muted">×${weight}</span>
                        </th>
                        ${ranking.map(({ node, scores }) => html`<td class=${node === winner ? "winner" : ""} title=${scores[row]?.why ?? ""}>${scores[row]?.weighted}</td>`)}
                      </tr>`,
                  )}
                </tbody>
                <tfoot>
                  <tr>
                    <th scope="row">Total</th>
                    ${ranking.map(({ node, total }) => html`<td class=${node === winner ? "winner" : ""}>${total}</td>`)}
                  </tr>
                </tfoot>
              </table>
            </div>
            <details>
              <summary>Why ${winner} scored so</summary>
              <ul class="events">
                ${plugins.map(
                  ({ plugin, why }) =>
                    html`<li>
                      <strong>${plugin}</strong>
                      <p>${why}</p>
                    </li>`,
                )}
              </ul>
            </details>`
        : nothing
    }
    ${
      refusals.length > 0
        ? html`<h3>Filtered out</h3>
            <ul class="events">
              ${refusals.map(
                (refusal) =>
                  html`<li>
                    <div class="row"><strong>${refusal.node}</strong>${badge("bad", refusal.plugin)}</div>
                    <p>${refusal.detail || refusal.reasons.join(", ")}</p>
                  </li>`,
              )}
            </ul>`
        : nothing
    }`;
}
