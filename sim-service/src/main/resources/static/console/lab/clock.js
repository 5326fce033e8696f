import { once } from "../ui/buttons.js";
import { timeOfDay } from "../ui/format.js";
import { icon } from "../ui/icons.js";
import { html, live } from "../ui/lit.js";
import { attempt } from "../ui/notices.js";
import { badge, valueOf } from "../ui/parts.js";

const SPEEDS = [0.25, 1, 2, 5, 10, 30, 60];
const STEPS = [
  { seconds: 1, label: "1s" },
  { seconds: 60, label: "1m" },
];

/** Pause, step and speed. @param {import("./lab.js").Lab} lab @param {Api.Clock} clock */
export function clockControls(lab, clock) {
  if (clock.held && !lab.instructs) {
    return html`<div class="clock" role="group" aria-label="Simulated clock">
      <time datetime=${clock.now} title="Simulated time: ${clock.now}">${timeOfDay(clock.now)}</time
      >${badge("warn", "Paused by an instructor")}
    </div>`;
  }
  const running = clock.mode === "running";
  const speeds = [...new Set([...SPEEDS, clock.speed])].sort((one, other) => one - other);
  /** @param {Partial<Api.Clock>} change */
  const set = (change) =>
    attempt(async () => {
      /** @type {Api.Clock} */
      const changed = await lab.change("PATCH", "/clock", change);
      Object.assign(clock, { held: false }, changed);
    });
  /** @param {number} seconds */
  const step = (seconds) => attempt(() => lab.change("POST", "/clock/advance", { seconds }));
  return html`<div class="clock" role="group" aria-label="Simulated clock">
    <time datetime=${clock.now} title="Simulated time: ${clock.now}">${timeOfDay(clock.now)}</time>
    <button
      class="small toggle ${running ? "" : "primary"}"
      @click=${once(() => set({ mode: running ? "paused" : "running" }))}
    >
      ${icon(running ? "pause" : "play")}${running ? "Pause" : "Resume"}
    </button>
    ${STEPS.map(({ seconds, label }) => html`<button class="small" data-repeats aria-label="Step ${label}" @click=${() => step(seconds)}>${icon("step")}${label}</button>`)}
    <select
      class="small"
      aria-label="Speed"
      @change=${(/** @type {Event} */ event) => set({ speed: Number(valueOf(event)) })}
    >
      ${speeds.map((speed) => html`<option value=${speed} ?selected=${live(speed === clock.speed)}>${speed}×</option>`)}
    </select>
  </div>`;
}
