import { timeOfDay } from "../ui/format.js";
import { guard, html, nothing } from "../ui/lit.js";
import { badge } from "../ui/parts.js";

/** So many stand on either side of the chosen one, so that a long attempt is as quick as a short one. */
const STEPS_NEARBY = 150;
/** Colours and cursor movements, which mean nothing outside a terminal. */
const ESCAPES = /\p{Cc}\[[0-9;?]*[a-zA-Z]/gu;

/** The terminal as it stood at the chosen step, and beneath that the commands still to come. @param {import("./recording.js").Recording} recording */
export function transcript(recording) {
  const { steps, index } = recording;
  const nearby = steps.slice(Math.max(0, index - STEPS_NEARBY), index + STEPS_NEARBY);
  const hasTerminals = new Set(steps.map(({ terminal }) => terminal).filter(Boolean)).size > 1;
  /** @param {Event} event */
  function choose(event) {
    const step = /** @type {HTMLElement} */ (event.target).closest("li");
    // Whoever has just selected some text is copying it.
    if (step && getSelection()?.isCollapsed !== false) recording.go(step.value);
  }
  return html`<section class="transcript" aria-label="Terminal" tabindex="0">
    <ol @click=${choose}>
      <li value="0" aria-current=${index === 0 ? "step" : nothing}><p class="muted">The lab as it was given</p></li>
      ${nearby.map((step) =>
        guard([step, Math.sign(step.index - index), hasTerminals], () =>
          stepOf(step, Math.sign(step.index - index), gainAt(steps, step), hasTerminals),
        ),
      )}
    </ol>
    ${steps.length === 0 ? html`<p class="muted">Nothing was typed in this attempt.</p>` : nothing}
  </section>`;
}

/** The points that a step won or lost. @param {Api.ReplayStep[]} steps @param {Api.ReplayStep} step */
export function gainAt(steps, { index, score }) {
  return score === undefined ? 0 : score - (steps[index - 2]?.score ?? 0);
}

/** @param {Api.ReplayStep} step @param {number} side of the chosen one @param {number} gain @param {boolean} hasTerminals */
function stepOf(
  { index, type, time, actor, role, terminal, command, output, truncated, exitCode },
  side,
  gain,
  hasTerminals,
) {
  return html`<li value=${index} class=${side > 0 ? "ahead" : ""} aria-current=${side === 0 ? "step" : nothing}>
    <div class="row top">
      ${type === "command" ? html`<pre class="grow"><b>$ </b>${command}</pre>` : html`<p class="grow breaks">${command}</p>`}
      ${role === "student" || role === "scenario" ? nothing : badge("warn", `by ${actor}`)}
      ${hasTerminals && terminal ? badge("quiet", `tab ${terminal}`) : nothing}
      ${exitCode ? badge("bad", `exit ${exitCode}`) : nothing}
      ${gain === 0 ? nothing : gain > 0 ? badge("good", `+${gain}`) : badge("bad", `−${-gain}`)}
      <time class="muted">${timeOfDay(time)}</time>
    </div>
    ${side <= 0 && output ? html`<pre class="printed">${output.replace(ESCAPES, "")}</pre>` : nothing}
    ${side <= 0 && truncated ? html`<p class="muted">It printed more than a replay keeps.</p>` : nothing}
  </li>`;
}
