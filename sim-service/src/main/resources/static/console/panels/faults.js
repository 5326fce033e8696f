import { once } from "../ui/buttons.js";
import { count, qualifiedName, timeOfDay } from "../ui/format.js";
import { html, nothing } from "../ui/lit.js";
import { cut } from "../ui/more.js";
import { badge, objectName } from "../ui/parts.js";

const MAX_NAMED = 3;

/** What came of an injection, in words. @param {Api.Fault & {active?: boolean}} fault */
export function outcomeOf({ type, changed, active, affected = [], omittedAffected = 0, warnings = [] }) {
  if (changed === false) {
    return `Nothing changed: ${warnings.join("; ")}.${active ? ` The ${type} stays in effect.` : ""}`;
  }
  const victims =
    affected.length > MAX_NAMED
      ? count(affected.length + omittedAffected, affected[0]?.kind ?? "")
      : affected.map(qualifiedName).join(", ");
  return `Injected ${type}${victims && ` on ${victims}`}${warnings.map((warning) => `; ${warning}`).join("")}.`;
}

/** A student may undo only what a student did. @param {import("../lab/lab.js").Lab} lab @param {string | undefined} role whose it is */
export function mayUndo(lab, role) {
  return !lab.isFrozen && (lab.instructs || (role ? role === "student" : !lab.simulation?.scenario));
}

/** A fault that is in effect. @param {import("../lab/lab.js").Lab} lab @param {Api.Fault} fault @param {boolean} [withVictims] */
export function faultTile(lab, fault, withVictims = true) {
  const { id, type, endsAt, role } = fault;
  const heal = once(() => lab.change("DELETE", `/chaos/${id}`));
  return html`<div class="tile fault">
    <div class="row">
      ${badge("bad", type)}<span class="muted grow">${endsAt ? `until ${timeOfDay(endsAt)}` : "until healed"}</span>
      ${mayUndo(lab, role) ? html`<button class="small" aria-label="Heal ${type}" @click=${heal}>Heal</button>` : html`<span class="muted">by the ${role ?? "scenario"}</span>`}
    </div>
    ${withVictims ? victimsOf(fault) : nothing}
  </div>`;
}

/** @param {Api.Fault} fault */
function victimsOf({ id, type, target, affected = [], omittedAffected }) {
  const { shown, more } = cut(`fault ${id}`, affected, MAX_NAMED);
  // A fault in containers keeps to the Pods that it found.
  const selector = type.startsWith("network-") || type === "pod-kill" ? target?.selector : undefined;
  return html`${selector ? html`<p class="muted breaks">Selector ${typeof selector === "string" ? selector : JSON.stringify(selector)}</p>` : nothing}
  ${shown.length > 0 ? html`<div>${shown.map((victim) => html`<p>${objectName(victim)}</p>`)}${more}</div>` : nothing}
  ${omittedAffected ? html`<p class="muted">It names only the first ${affected.length} of ${affected.length + omittedAffected}.</p>` : nothing}`;
}
