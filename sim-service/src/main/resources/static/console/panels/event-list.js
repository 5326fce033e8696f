import { qualifiedName, timeOfDay } from "../ui/format.js";
import { html, nothing, repeat } from "../ui/lit.js";
import { badge } from "../ui/parts.js";

const MAX_SHOWN = 150;

/** Newest first. @param {Api.Event[]} events oldest first @param {(event: Api.Event) => unknown} [actions] */
export function eventList(events, actions = () => nothing) {
  return html`<ol class="events">
    ${repeat(
      events.slice(-MAX_SHOWN).reverse(),
      (event) => event.id,
      (event) =>
        html`<li>
          <div class="row">
            ${label(event)}
            <span class="muted clip grow"
              >${event.object ? `${event.object.kind} ${qualifiedName(event.object)}` : ""}</span
            >
            <time class="muted">${timeOfDay(event.time)}</time>${actions(event)}
          </div>
          ${event.type === "command" ? command(event.data) : html`<p>${event.message}</p>`}
        </li>`,
    )}
  </ol>`;
}

/** @param {Api.EventData["command"]} data */
function command({ command, error, exitCode }) {
  return html`<pre>${command}</pre>
    ${exitCode !== 0 && error ? html`<pre class="failed">${error}</pre>` : nothing}`;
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
      return badge("bad", "chaos");
    case "scenario":
      return badge("good", "scenario");
    default:
      return badge("quiet", event.type);
  }
}
