import { call, classPath } from "../api/client.js";
import { costsOf, countedAttempt, shownScore } from "../term/grades.js";
import { dayAndTime, lengthOf, moment } from "../term/real-time.js";
import { deadlineList, endingOf, limitsOf, points } from "../term/wording.js";
import { once } from "../ui/buttons.js";
import { openDialog } from "../ui/dialogs.js";
import { count } from "../ui/format.js";
import { icon } from "../ui/icons.js";
import { labLink } from "../ui/links.js";
import { html, nothing } from "../ui/lit.js";
import { badge } from "../ui/parts.js";

const MINUTE_MILLIS = 60_000;
const SOON_MILLIS = 24 * 60 * MINUTE_MILLIS;

/** @typedef {{className: string, clock: import("../term/real-time.js").ServiceClock, labs: Set<string>, refresh: () => void}} Home */

/** One assignment on a student's home page. @param {Api.OwnAssignment} assignment @param {Home} home */
export function ownAssignment(assignment, home) {
  const { name, title, mode, grade } = assignment;
  const { mark, attempts } = grade;
  return html`<li data-assignment=${name}>
    <div class="stack tight">
      <div class="row wraps">
        <h4 class="name">${title}</h4>
        ${mode === "exam" ? badge("info", "Exam") : nothing}${standing(assignment, home)}
      </div>
      <p class="muted">${limitsOf(assignment)}</p>
    </div>
    ${deadlineList(assignment)}
    <div class="row end">${score(grade)}${action(assignment, home)}</div>
    ${mark?.comment ? html`<p class="callout"><strong>${mark.by}</strong><span class="lines">${mark.comment}</span></p>` : nothing}
    ${attempts.some(({ endedAt }) => endedAt) ? details(assignment, home) : nothing}
  </li>`;
}

/** @param {Api.OwnAssignment} assignment @param {Home} home */
function standing({ state, opensAt, dueAt, closesAt, grade }, { clock }) {
  const endsAt = grade.attempts.at(-1)?.endsAt;
  if (grade.mark?.excused) return badge("quiet", "Excused");
  if (grade.status === "inProgress")
    return badge("info", endsAt ? `Under way, ends ${clock.distanceTo(endsAt)}` : "Under way");
  if (grade.status === "ended") return badge("good", "Handed in");
  if (state === "upcoming" && opensAt) return badge("quiet", `Opens ${clock.distanceTo(opensAt)}`);
  if (state === "closed") return badge("bad", "Missed");
  if (state === "late") return badge("warn", "Overdue");
  const due = dueAt ?? closesAt;
  return due ? badge(clock.millisUntil(due) < SOON_MILLIS ? "warn" : "quiet", `Due ${clock.distanceTo(due)}`) : nothing;
}

/** @param {Api.Grade} grade */
function score(grade) {
  if (grade.withheld)
    return grade.status === "ended" ? html`<span class="muted">Mark not released yet</span>` : nothing;
  const shown = shownScore(grade);
  return shown === undefined ? nothing : html`<strong class="figure">${points(shown)} / ${grade.maxScore}</strong>`;
}

/** @param {Api.OwnAssignment} assignment @param {Home} home */
function action(assignment, home) {
  const { title, state, attemptsLeft, attempts, minutes, mode, grade } = assignment;
  const underWay = grade.attempts.find(({ endedAt }) => !endedAt);
  if (underWay)
    return html`<a class="button primary" aria-label="Go on with ${title}" href=${labLink(underWay.simulation)}
      >Go on</a
    >`;
  if (attemptsLeft === 0 || state === "upcoming" || state === "closed") return nothing;
  const isRetake = grade.attempts.length > 0;
  const verb = isRetake ? "Retake" : "Start";
  const hasStakes = isRetake || minutes || mode === "exam" || state === "late";
  return html`<button
    class=${isRetake ? "" : "primary"}
    aria-label="${verb} ${title}"
    title=${attempts > 1 ? `${count(attemptsLeft, "attempt")} left` : nothing}
    @click=${hasStakes ? () => confirmStart(assignment, home) : once(() => start(assignment, home))}
  >
    ${icon(isRetake ? "loop" : "play")}${verb}${hasStakes ? "…" : ""}
  </button>`;
}

/** @param {Api.OwnAssignment} assignment @param {Home} home */
async function start({ name }, { className, refresh }) {
  /** @type {Api.Attempt} */
  const { simulation } = await call("POST", classPath(className, "assignments", name, "attempts")).finally(refresh);
  location.hash = labLink(simulation);
}

/** @param {Api.OwnAssignment} assignment @param {Home} home */
function confirmStart(assignment, home) {
  const { title, mode, state, minutes, closesAt, attempts, counts, latePercentPerDay, grade } = assignment;
  const isRetake = grade.attempts.length > 0;
  const untilClosing = closesAt ? Math.max(0, Math.floor(home.clock.millisUntil(closesAt) / MINUTE_MILLIS)) : Infinity;
  const time =
    minutes && closesAt && untilClosing < minutes
      ? `It closes on ${dayAndTime(closesAt)}, so you have ${lengthOf(untilClosing)} of the ${lengthOf(minutes)}.`
      : minutes && `You have ${lengthOf(minutes)} from now.`;
  const facts = [
    time &&
      `${time} The time runs on if you pause the lab or close the page, and at its end your work is handed in as it stands.`,
    mode === "exam" &&
      "It is an exam: there are no hints, diagnosis or rewind, and you see no score until it is released.",
    attempts === 1 ? "It is your only attempt." : `It is attempt ${grade.attempts.length + 1} of ${attempts}.`,
    isRetake &&
      `You begin in a new lab. ${counts === "best" ? "Your best attempt counts." : "It replaces your mark, even if it is lower."}`,
    state === "late" &&
      `It is overdue${latePercentPerDay ? `, which costs ${latePercentPerDay}% of the score for each day` : ""}.`,
  ];
  openDialog({
    title: `${isRetake ? "Retake" : "Start"} ${title}?`,
    confirm: "Start",
    body: () => html`${facts.filter(Boolean).map((fact) => html`<p>${fact}</p>`)}`,
    submit: () => start(assignment, home),
  });
}

/** @param {Api.OwnAssignment} assignment @param {Home} home */
function details({ objectives, grade }, { labs }) {
  const { attempts, maxScore, latePenalty, mark } = grade;
  const costs = costsOf(countedAttempt(grade));
  /** @param {unknown} label @param {unknown} value */
  const fact = (label, value) =>
    html`<tr>
      <th scope="row">${label}</th>
      <td>${value}</td>
    </tr>`;
  /** @param {Api.Attempt} attempt */
  function attemptRow(attempt) {
    const { number, simulation, endedAt, startedAt, score } = attempt;
    const name = labs.has(simulation)
      ? html`<a href=${labLink(simulation)}>Attempt ${number}</a>`
      : `Attempt ${number}`;
    const counts = number === grade.attempt && attempts.length > 1 ? badge("info", "counts") : nothing;
    return fact(
      html`${name} <span class="muted">${endingOf(attempt)}, ${moment(endedAt ?? startedAt)}</span> ${counts}`,
      score === undefined ? "" : `${score} / ${maxScore}`,
    );
  }
  return html`<details>
    <summary>${grade.objectives ? "Points and attempts" : "Attempts"}</summary>
    <div class="halves">
      ${
        grade.objectives
          ? html`<table class="facts">
              <tbody>
                ${objectives.map(({ id, title, points: worth }) => fact(title, `${points(grade.objectives?.[id] ?? 0)} / ${worth}`))}
                ${costs > 0 ? fact("Hints and constraints", `−${costs}`) : nothing}
                ${latePenalty ? fact("Late penalty", `−${points(latePenalty)}`) : nothing}
                ${mark?.score === undefined ? nothing : fact(`Score given by ${mark.by}`, points(mark.score))}
              </tbody>
            </table>`
          : nothing
      }
      <table class="facts">
        <tbody>
          ${attempts.map(attemptRow)}
        </tbody>
      </table>
    </div>
  </details>`;
}
