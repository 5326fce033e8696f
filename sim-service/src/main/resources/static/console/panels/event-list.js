import { once } from "../ui/buttons.js";
import { timeOfDay } from "../ui/format.js";
import { html, nothing, repeat } from "../ui/lit.js";
import { badge, loading, objectName, problem } from "../ui/parts.js";

/** Stored histories have the commands by which Inspect once read objects, under this terminal. */
const INSPECTOR_TERMINAL = "inspector";

/** Leaves out the commands that no person meant. @param {Api.Event} event */
export function isDeliberate({ type, data }) {
  return type !== "command" || (data.terminal !== INSPECTOR_TERMINAL && data.command.trim() !== "");
}

/** @param {Api.Event[]} events newest first @param {(event: Api.Event) => unknown} [actions] */
export function eventList(events, actions = () => nothing) {
  return html`<ol class="events">
    ${repeat(
      events,
      (event) => event.id,
      (event) =>
        html`<li class=${event.abandoned ? "abandoned" : ""}>
          <div class="row">
            <span class="row wraps grow">${label(event)}${event.abandoned ? badge("warn", "Abandoned") : nothing}</span>
            <time class="muted">${timeOfDay(event.time)}</time>${actions(event)}
          </div>
          ${event.object ? html`<p class="muted about">${event.object.kind} ${objectName(event.object)}</p>` : nothing}
          ${eventText(event)}
        </li>`,
    )}
  </ol>`;
}

/** @param {Api.Event} event */
export function eventText(event) {
  if (event.type !== "command") return html`<p>${event.message}</p>`;
  const { command, error, exitCode, restoredTo } = event.data;
  if (restoredTo) {
    const time = timeOfDay(new Date(restoredTo.millis).toISOString());
    return html`<p><strong>Rewound to ${time}</strong> <span class="muted">(${command})</span></p>`;
  }
  return html`<pre>${command}</pre>
    ${exitCode !== 0 && error ? html`<pre class="failed">${error}</pre>` : nothing}`;
}

/**
 * What stands under a window's list: the way to earlier events, or why there are none.
 * @param {{loaded: boolean, failure: string, hasEarlier: boolean, isFull: boolean, widen(): Promise<void>}} window
 * @param {number} shown @param {unknown} [none]
 */
export function endOf(window, shown, none = nothing) {
  if (window.failure) return problem(window.failure);
  if (!window.loaded) return loading();
  if (!window.hasEarlier) return shown === 0 ? none : nothing;
  return window.isFull
    ? html`<p class="muted">A list holds no more than this. The API has the earlier ones.</p>`
    : html`<button class="text rest" @click=${once(() => window.widen())}>Show earlier</button>`;
}

/** @param {Api.Event} event */
function label(event) {
  switch (event.type) {
    case "kubernetes":
      return event.data.type === "Warning"
        ? badge("warn", `Warning: ${event.data.reason}`)
        : badge("quiet", event.data.reason);
    case "decision":
      return badge("quiet", event.data.component.replace(/-controller$/, ""));
    case "command":
      return event.data.exitCode
        ? badge("bad", `${event.data.actor}: exit ${event.data.exitCode}`)
        : badge("info", event.data.actor);
    case "chaos":
      return event.data.changed === false
        ? badge("quiet", "no effect")
        : badge(event.data.action === "heal" ? "good" : "bad", "chaos");
    case "scenario":
      return badge("good", "scenario");
    default:
      return badge("quiet", event.type);
  }
}
