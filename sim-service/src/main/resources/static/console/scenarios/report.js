import { count } from "../ui/format.js";
import { html, nothing } from "../ui/lit.js";
import { badge } from "../ui/parts.js";
import { lineButton, pairs, variableList } from "./parts.js";

/** @type {Record<string, string>} */
const REASONS = {
  "setup-failed": "The set-up fails",
  "incident-failed": "An incident fails",
  "not-won": "The solution does not win",
  "won-for-free": "Won for free",
  "constraint-broken": "A constraint is broken",
  "right-answer-lost": "A right answer loses",
  "wrong-answer-won": "A wrong answer wins",
};

/** @typedef {(line: number) => void} GoTo */

/** @param {Api.Verification} report @param {GoTo} goTo */
export function reportView(report, goTo) {
  const open = report.cheats.filter((cheat) => !cheat.accepted);
  const accepted = report.cheats.filter((cheat) => cheat.accepted);
  return html`<div class="row wraps verdict" role="status">
      ${report.passed ? badge("good", report.strict ? "Passed strictly" : "Passed") : badge("bad", "Failed")}
      <span class="muted">
        ${count(report.runs, "run")}, ${count(report.answers.length, "listed answer")},
        ${count(report.mutants, "mutant")}
      </span>
    </div>
    ${section("Problems", distinct(report.problems), (group) => problemView(group, goTo))}
    ${section("Cheats that win", open, (cheat) => cheatView(cheat, goTo))}
    ${section("Warnings", report.warnings, (warning) => html`${heading(warning.message, warning, goTo)}`)}
    ${section("Not simulated", report.notices, (notice) => html`<p>${notice.message}</p>`)}
    ${section("Listed answers", report.answers, answerView)}
    ${section(
      "Accepted cheats",
      accepted,
      (cheat) =>
        html`${heading(cheat.name, cheat, goTo)}
          <p class="muted">${cheat.reason}</p>`,
    )}`;
}

/** What the editor shows at the lines themselves. @param {Api.Verification} report @returns {import("./source.js").Remark[]} */
export function remarksOf(report) {
  const problems = distinct(report.problems).flatMap(([first]) => {
    const line = first?.checks?.[0]?.line ?? first?.line;
    return first && line ? [{ line, text: `${REASONS[first.reason] ?? first.reason}: ${first.message}` }] : [];
  });
  const cheats = groups(
    report.cheats.filter((cheat) => !cheat.accepted && cheat.line),
    (cheat) => cheat.objective,
  ).map((group) => ({
    line: group[0]?.line ?? 1,
    text: `${count(group.length, "cheat")} against this objective: ${group.map((cheat) => cheat.name).join(", ")}`,
  }));
  return [
    ...problems.map((remark) => ({ ...remark, tone: /** @type {const} */ ("bad") })),
    ...cheats.map((remark) => ({ ...remark, tone: /** @type {const} */ ("warn") })),
  ];
}

/** Most come up again in every run. @param {Api.VerificationProblem[]} problems */
function distinct(problems) {
  return groups(problems, ({ reason, objective, message }) => JSON.stringify([reason, objective, message]));
}

/** @template T @param {T[]} items @param {(item: T) => string} keyOf */
function groups(items, keyOf) {
  return [...new Set(items.map(keyOf))].map((key) => items.filter((item) => keyOf(item) === key));
}

/** @template T @param {string} title @param {T[]} items @param {(item: T) => unknown} view */
function section(title, items, view) {
  return items.length === 0
    ? nothing
    : html`<h3>${title}</h3>
        <ul class="findings" aria-label=${title}>
          ${items.map((item) => html`<li>${view(item)}</li>`)}
        </ul>`;
}

/** @param {string} text @param {{objective?: string, line?: number}} place @param {GoTo} goTo */
function heading(text, { objective, line }, goTo) {
  return html`<div class="row top">
    <strong class="grow">${text}</strong>
    ${objective ? badge("quiet", objective) : nothing} ${lineButton(line, goTo)}
  </div>`;
}

/** @param {Api.VerificationProblem[]} group @param {GoTo} goTo */
function problemView(group, goTo) {
  const [first] = group;
  if (!first) return nothing;
  const more = group.length > 1 ? `, and ${count(group.length - 1, "other run")}` : "";
  return html`${heading(REASONS[first.reason] ?? first.reason, first, goTo)}
    <p>${first.message}</p>
    ${first.checks?.map(
      (check) =>
        html`<div class="failed-check stack tight">
          <div class="row top">
            <span class="grow"><code>${check.name ?? check.path}</code> ${check.error ?? "is false"}</span>
            ${lineButton(check.line, goTo)}
          </div>
          ${pairs(check.values.map(({ expression, value }) => [expression, value]))}
        </div>`,
    )}
    <small class="muted">In the ${first.mode} run on seed ${first.seed}${more}</small>
    ${
      first.variables
        ? html`<details>
            <summary>Its variables</summary>
            ${variableList(first.variables)}
          </details>`
        : nothing
    }`;
}

/** @param {Api.VerificationCheat} cheat @param {GoTo} goTo */
function cheatView(cheat, goTo) {
  return html`${heading(cheat.name, cheat, goTo)}
    <p>It ${cheat.outcome}.</p>
    <details>
      <summary>What it types, and how to accept it</summary>
      <div class="prose">
        ${cheat.script ? html`<pre tabindex="0">${cheat.script.trimEnd()}</pre>` : nothing}
        <p>Mend the checks. If it is a right answer after all, add this to the objective:</p>
        <pre tabindex="0">${`accepted:\n  - cheat: ${JSON.stringify(cheat.name)}\n    reason: WHY`}</pre>
      </div>
    </details>`;
}

/** @param {Api.VerificationAnswer} answer */
function answerView(answer) {
  return html`<div class="row top">
      <strong class="grow">${answer.name}</strong>
      ${badge("quiet", answer.objective)}
      ${badge(answer.wins === answer.right ? "good" : "bad", `${answer.right ? "Right" : "Wrong"}, and ${answer.wins ? "wins" : "loses"}`)}
    </div>
    ${answer.wins ? nothing : html`<p class="muted">It ${answer.outcome}</p>`}`;
}
