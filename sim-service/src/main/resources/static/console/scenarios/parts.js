import { html, nothing } from "../ui/lit.js";
import { badge } from "../ui/parts.js";

/** @param {string} name */
export function scenarioLink(name) {
  return `#/scenarios/${encodeURIComponent(name)}`;
}

/** @param {Api.Scenario["verification"]} outcome */
export function verificationBadge(outcome) {
  return {
    none: badge("warn", "Not verified"),
    failed: badge("bad", "Failed verify"),
    passed: badge("good", "Verified"),
    strict: badge("good", "Verified strictly"),
  }[outcome ?? "none"];
}

/** @param {number | undefined} line @param {(line: number) => void} goTo */
export function lineButton(line, goTo) {
  return line ? html`<button class="small" @click=${() => goTo(line)}>Line ${line}</button>` : nothing;
}

/** One draw of a scenario's variables. @param {Record<string, unknown>} variables */
export function variableList(variables) {
  return pairs(
    Object.entries(variables).flatMap(([name, value]) =>
      value instanceof Object
        ? Object.entries(value).map(([field, part]) => [`${name}.${field}`, String(part)])
        : [[name, String(value)]],
    ),
  );
}

/** @param {string[][]} entries each a name and its value */
export function pairs(entries) {
  return entries.length === 0
    ? nothing
    : html`<dl class="values">
        ${entries.map(
          ([name, value]) =>
            html`<dt>${name}</dt>
              <dd>${value?.trimEnd()}</dd>`,
        )}
      </dl>`;
}
