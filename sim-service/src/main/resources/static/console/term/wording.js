import { count } from "../ui/format.js";
import { html, nothing } from "../ui/lit.js";
import { dayAndTime, lengthOf, moment } from "./real-time.js";

/** @type {Record<Api.Ending, string>} */
const ENDINGS = { submitted: "Submitted", timeUp: "Time ran out", labGone: "Lab deleted", labFailed: "Lab failed" };

/** @param {Api.Person} person */
export function nameOf(person) {
  return person.name || person.subject;
}

/** A name, with what tells it from a namesake's. @param {Api.Person} person */
export function nameInFull({ name, subject }) {
  return name ? `${name} (${subject})` : subject;
}

const COLLATOR = new Intl.Collator(undefined, { numeric: true });

/** @param {Api.Person} one @param {Api.Person} other */
export function byName(one, other) {
  return COLLATOR.compare(nameOf(one), nameOf(other));
}

/** Whether a search finds them, whatever its case and accents. @param {string} search @returns {(person: Api.Person) => boolean} */
export function matching(search) {
  const plain = (/** @type {string} */ text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
  const words = plain(search).split(/[\s,]+/);
  return ({ name = "", subject, studentNumber = "" }) => {
    const text = plain(`${name} ${subject} ${studentNumber}`);
    return words.every((word) => text.includes(word));
  };
}

/** @param {Api.Assignment} assignment */
export function titleOf(assignment) {
  return assignment.title || assignment.scenarioTitle;
}

/** @param {number} amount */
export function points(amount) {
  return String(+amount.toFixed(2));
}

/** @param {number | undefined} total */
export function percentage(total) {
  return total === undefined ? "–" : `${points(total)}%`;
}

/** @param {Api.Attempt} attempt */
export function endingOf({ ending, daysLate }) {
  return `${ending ? ENDINGS[ending] : "Under way"}${daysLate ? `, ${count(daysLate, "day")} late` : ""}`;
}

/** "1 h 30 min · 2 attempts, the best counts". @param {Api.Terms} terms */
export function limitsOf({ minutes, attempts, counts, latePercentPerDay, dueAt }) {
  return [
    minutes ? `Time limit ${lengthOf(minutes)}` : "No time limit",
    attempts === 1 ? "1 attempt" : `${attempts} attempts, the ${counts} counts`,
    latePercentPerDay && dueAt ? `${latePercentPerDay}% off for each day late` : "",
  ]
    .filter(Boolean)
    .join(" · ");
}

/** @param {Api.Deadlines} deadlines */
export function deadlineList({ opensAt, dueAt, closesAt }) {
  const times = Object.entries({ Opens: opensAt, Due: dueAt === closesAt ? undefined : dueAt, Closes: closesAt });
  return opensAt || dueAt || closesAt
    ? html`<dl class="deadlines">
        ${times.map(([label, time]) =>
          time
            ? html`<dt>${label}</dt>
                <dd>${moment(time)}</dd>`
            : nothing,
        )}
      </dl>`
    : html`<p class="muted">No deadline</p>`;
}

/** @param {Api.Extension} extension */
export function extensionWords({ opensAt, dueAt, closesAt, extraMinutes, extraAttempts }) {
  return [
    opensAt && `opens ${dayAndTime(opensAt)}`,
    dueAt && `due ${dayAndTime(dueAt)}`,
    closesAt && `closes ${dayAndTime(closesAt)}`,
    extraMinutes && `${lengthOf(extraMinutes)} more`,
    extraAttempts && count(extraAttempts, "more attempt"),
  ]
    .filter(Boolean)
    .join("; ");
}
