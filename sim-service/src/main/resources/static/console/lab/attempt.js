import { moment, ServiceClock } from "../term/real-time.js";
import { openDialog } from "../ui/dialogs.js";
import { count } from "../ui/format.js";
import { icon } from "../ui/icons.js";
import { html, nothing } from "../ui/lit.js";
import { notify } from "../ui/notices.js";
import { badge } from "../ui/parts.js";
import { redraw } from "../ui/screen.js";

const TICK_MILLIS = 250;
const WARNING_MINUTES = [1, 5, 15];
const URGENT_SECONDS = 300;
/** Further off than this, an end is a date and not a countdown. */
const COUNTED_SECONDS = 12 * 3600;

/** @type {Record<Api.Ending, string>} */
const ENDINGS = {
  submitted: "This attempt was submitted",
  timeUp: "Time ran out, and this attempt was handed in as it stood",
  labGone: "This attempt ended",
  labFailed: "This attempt ended with its lab failed",
};

/** A lab as an attempt at an assignment: the time that is left, and its end. */
export class AttemptClock {
  #clock = new ServiceClock();
  /** @type {Api.LabAttempt | undefined} */
  #attempt;
  #secondsLeft = Infinity;
  #lab;

  /** @param {import("./lab.js").Lab} lab @param {AbortSignal} signal */
  constructor(lab, signal) {
    this.#lab = lab;
    const ticks = setInterval(() => this.#tick(), TICK_MILLIS);
    signal.addEventListener("abort", () => clearInterval(ticks));
  }

  /** @param {Api.LabAttempt | undefined} attempt as it has just been read */
  set(attempt) {
    const old = this.#attempt;
    this.#attempt = attempt;
    this.#clock.set(attempt?.now);
    if (old && attempt && !attempt.endedAt && old.endsAt !== attempt.endsAt)
      notify("The time for this attempt has changed.");
    // What such a dialog would do can no longer be done.
    if (old && !old.endedAt && attempt?.endedAt)
      document.querySelectorAll("dialog").forEach((dialog) => dialog.close());
    this.#tick();
  }

  #tick() {
    const { endsAt, endedAt } = this.#attempt ?? {};
    const before = this.#secondsLeft;
    const left = endsAt && !endedAt ? Math.max(0, Math.ceil(this.#clock.millisUntil(endsAt) / 1000)) : Infinity;
    // Each answer takes its own time on the way, which must not make the seconds go back and forth.
    if (left === before || (left === before + 1 && before > 0)) return;
    this.#secondsLeft = left;
    const minutes = WARNING_MINUTES.find((each) => left <= 60 * each && before > 60 * each);
    if (minutes && left > 0 && before < Infinity && !this.#lab.instructs) {
      notify(`Less than ${count(minutes, "minute")} left. Only files that you have saved are handed in.`, "warn");
    }
    if (left <= COUNTED_SECONDS) redraw();
  }

  /** For the top bar. */
  view() {
    const { endsAt, endedAt, dueAt } = this.#attempt ?? {};
    const left = this.#secondsLeft;
    if (endedAt) return nothing;
    const late = this.#clock.hasPassed(dueAt) ? badge("warn", "Overdue") : nothing;
    if (left > COUNTED_SECONDS) {
      const [word, time] = dueAt && late === nothing ? ["Due", dueAt] : ["Ends", endsAt];
      return html`${late}${time ? html`<span class="muted clip">${word} ${moment(time)}</span>` : nothing}`;
    }
    return html`${late}<span
        class="countdown ${left <= URGENT_SECONDS ? "bad" : "info"}"
        role="timer"
        aria-label="Time left"
        title="Real time. Pausing the lab does not stop it."
      >
        ${icon("clock")}${digitsOf(left)} left
      </span>`;
  }

  banner() {
    const { endedAt, ending } = this.#attempt ?? {};
    if (endedAt && ending) {
      const home = this.#lab.instructs ? nothing : html`<a href="#/">Back to your assignments</a>`;
      return html`<div class="banner info ending" role="alert">
        <span>${ENDINGS[ending]} on ${moment(endedAt)}. The lab can be read, and no longer changed.</span>${home}
      </div>`;
    }
    return this.#secondsLeft === 0
      ? html`<div class="banner warn ending" role="alert">Time is up. The work is being handed in as it stands.</div>`
      : nothing;
  }
}

/** "1:05:09" or "5:09". @param {number} seconds */
function digitsOf(seconds) {
  const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
  const two = (/** @type {number} */ part) => String(part).padStart(2, "0");
  return `${hours > 0 ? `${hours}:${two(minutes)}` : minutes}:${two(seconds % 60)}`;
}

/** Asks first, and says what is still undone. @param {import("./lab.js").Lab} lab @param {Api.Progress} progress */
export function submitDialog(lab, { objectives, withheld }) {
  const { attempt, owner } = lab.simulation ?? {};
  const unanswered = objectives.filter(({ question }) => question && question.lastAnswer === undefined).length;
  const undone = objectives.filter(({ status, judged }) => status !== "done" && judged !== "atSubmission").length;
  const cautions = [
    document.querySelector(".dock .unsaved") && "An editor has unsaved changes, which are not handed in.",
    !lab.isVisited &&
      attempt?.dueAt &&
      Date.parse(attempt.now) > Date.parse(attempt.dueAt) &&
      "This is overdue. Submitting now makes all of it late, also what was done in time. Work that is not submitted counts too, by when it earned its points.",
    unanswered > 0 && `${lab.isVisited ? "They" : "You"} have not answered ${count(unanswered, "question")}.`,
    !withheld && undone > 0 && `${count(undone, "objective")} ${undone === 1 ? "is" : "are"} not done.`,
  ];
  openDialog({
    title: lab.isVisited ? `Submit for ${owner}?` : "Submit your work?",
    confirm: "Submit",
    body: () =>
      html`<p>
          The cluster and the files are judged as they stand.
          ${attempt ? "That ends this attempt, and cannot be undone." : "The score is then final."}
        </p>
        ${cautions.filter(Boolean).map((caution) => html`<p class="caution warn">${icon("alert")}<span>${caution}</span></p>`)}`,
    submit: async () => (lab.progress = await lab.change("POST", "/submit")),
  });
}
