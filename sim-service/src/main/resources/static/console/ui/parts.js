import { icon } from "./icons.js";
import { html, nothing } from "./lit.js";

/** @typedef {"good" | "warn" | "bad" | "info" | "quiet"} Tone */

/** @param {Tone} tone @param {string} text */
export function badge(tone, text) {
  return html`<span class="badge ${tone}">${text}</span>`;
}

/** A name in full. It wraps, since Kubernetes' names often differ only at their end. @param {{namespace?: string, name: string}} object */
export function objectName({ namespace, name }) {
  const prefix =
    namespace && namespace !== "default" ? html`<span class="namespace">${namespace}/</span><wbr />` : nothing;
  return html`<span class="name">${prefix}${name}</span>`;
}

/** @param {import("./icons.js").IconName} picture @param {string} title @param {unknown} advice */
export function empty(picture, title, advice) {
  return html`<div class="empty">
    ${icon(picture)}<strong>${title}</strong>
    <p>${advice}</p>
  </div>`;
}

export function loading() {
  return html`<div class="empty" role="status">
    <span class="spinner"></span>
    <p>Loading…</p>
  </div>`;
}

/** @param {string} message */
export function problem(message) {
  return message ? html`<p class="problem" role="alert">${icon("alert")}<span>${message}</span></p>` : nothing;
}

/** Says when what the page shows is not live. @param {import("../api/poller.js").Poller} poller */
export function connectionBanner(poller) {
  if (poller.failure) {
    return html`<div class="banner bad" role="alert">
      ${icon("alert")}${poller.failure}<button class="small" @click=${() => poller.refresh()}>Try again</button>
    </div>`;
  }
  return poller.reconnecting
    ? html`<div class="banner warn" role="status"><span class="spinner"></span>Reconnecting to the service…</div>`
    : nothing;
}

/** A CSS width. Templates set it through the `style` property, as the policy forbids the attribute. @param {number} part @param {number} whole */
export function share(part, whole) {
  return `${whole > 0 ? Math.min(100, (100 * part) / whole).toFixed(1) : 0}%`;
}

/** @param {number} part @param {number} whole @param {Tone} tone */
export function progressBar(part, whole, tone) {
  return html`<span class="bar ${tone}"><span class="fill" .style=${`width:${share(part, whole)}`}></span></span>`;
}

/** @param {import("./icons.js").IconName} picture @param {string} label @param {(event: Event) => unknown} action */
export function iconButton(picture, label, action) {
  return html`<button type="button" class="plain square" aria-label=${label} title=${label} @click=${action}>
    ${icon(picture)}
  </button>`;
}

/** A row of buttons of which one is chosen. @template {string} T @param {string} label @param {readonly T[]} choices @param {T} chosen @param {(choice: T) => void} choose */
export function segments(label, choices, chosen, choose) {
  return html`<div class="segments" role="group" aria-label=${label}>
    ${choices.map((choice) => html`<button aria-pressed=${choice === chosen} @click=${() => choose(choice)}>${choice}</button>`)}
  </div>`;
}

/** The chain from a symptom to its roots. @param {Api.Cause[]} causes */
export function causeChain(causes) {
  return html`<ol class="causes">
    ${causes.map(
      (cause) =>
        html`<li class=${cause.root ? "root" : ""} .style=${`margin-left:${cause.depth * 12}px`}>
          <strong>${cause.reason}</strong> ${cause.root ? badge("bad", "Root cause") : nothing}
          <p>${cause.message}</p>
        </li>`,
    )}
  </ol>`;
}

/** @param {Event} event from an input or a select */
export function valueOf(event) {
  return /** @type {HTMLInputElement} */ (event.target).value;
}
