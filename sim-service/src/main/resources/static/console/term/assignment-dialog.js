import { list } from "../api/client.js";
import { choiceField, field, numberField, openDialog, optionalNumber } from "../ui/dialogs.js";
import { count } from "../ui/format.js";
import { icon } from "../ui/icons.js";
import { html, nothing } from "../ui/lit.js";
import { deadlineFields, deadlinesOf } from "./deadline-fields.js";
import { titleOf } from "./wording.js";

/** @type {Api.Terms} */
const DEFAULTS = { mode: "practice", attempts: 1, counts: "best", weight: 1 };
const MODES = {
  practice: "Students see their score as they work, and can buy hints.",
  exam: "No hints, diagnosis, rewind or score until you release the marks.",
};

/** Makes an assignment, or changes one. @param {import("./class-sheet.js").ClassSheet} sheet @param {Api.Assignment} [old] */
export async function assignmentDialog(sheet, old) {
  const isBegun = old !== undefined && old.started > 0;
  /** @type {Api.Scenario[]} */
  const scenarios = isBegun ? [] : await list("/scenarios");
  const start = old ?? following(sheet.assignments);
  const used = sheet.assignments.map((assignment) => assignment.scenario);
  let scenario = old?.scenario ?? (scenarios.find(({ name }) => !used.includes(name)) ?? scenarios[0])?.name;
  let { mode } = start;

  /** @param {() => void} draw */
  function scenarioField(draw) {
    if (isBegun) return fixed("Scenario", old.scenarioTitle, "To mend its checks, regrade it.");
    /** @type {[string, string][]} */
    const choices = scenarios.map(({ name, title }) => [name, title]);
    // The assignment keeps its own copy of a file that has been deleted.
    if (old && !scenarios.some(({ name }) => name === old.scenario)) choices.unshift([old.scenario, old.scenarioTitle]);
    const changed = (/** @type {string} */ name) => {
      scenario = name;
      draw();
    };
    return choiceField("Scenario", "scenario", choices, scenario, { changed });
  }

  /** @param {() => void} draw */
  function modeField(draw) {
    if (isBegun) return fixed("Kind", mode === "exam" ? "Exam" : "Practice", "It stays, since students have started.");
    const changed = (/** @type {string} */ value) => {
      mode = value === "exam" ? "exam" : "practice";
      draw();
    };
    return choiceField("Kind", "mode", Object.entries({ practice: "Practice", exam: "Exam" }), mode, {
      help: MODES[mode],
      changed,
    });
  }

  /** @param {() => void} draw */
  function body(draw) {
    const chosen = scenarios.find(({ name }) => name === scenario);
    const working = old ? old.started - old.ended : 0;
    return html`<div class="fields">
        ${scenarioField(draw)}
        ${field("Title", "title", { value: old?.title, placeholder: chosen?.title ?? old?.scenarioTitle, help: mode === "exam" ? "Without one, students see the name until they start." : "As students see it." })}
        ${old ? fixed("Name", old.name, "") : field("Name", "name", { value: start.name, required: true, help: "Lower-case letters, digits and hyphens." })}
      </div>
      <div role="status" class="gapless">${chosen ? unverified(chosen) : nothing}</div>
      ${deadlineFields(start, { opensAt: "Empty opens it at once.", dueAt: "Work after this is late.", closesAt: "Every attempt ends by then." })}
      <div class="fields">
        ${numberField("Time limit in minutes", "minutes", start.minutes, { min: 1, whole: true, placeholder: "None", help: chosen?.minutes ? `The scenario suggests ${chosen.minutes}.` : "For each attempt." })}
        ${numberField("Attempts", "attempts", start.attempts, { min: 1, max: 100, whole: true, placeholder: 1 })}
        ${choiceField("The attempt that counts", "counts", Object.entries({ best: "The best", last: "The last" }), start.counts)}
        ${numberField("Late penalty in %", "latePercentPerDay", start.latePercentPerDay || undefined, { max: 100, placeholder: "None", help: "Of the score, for each day or part of one after it is due." })}
        ${numberField("Weight", "weight", start.weight, { placeholder: 1, help: "Against the other assignments' weights. 0 leaves it out of the total." })}
        ${modeField(draw)}
      </div>
      ${working > 0 ? html`<p class="callout">New times also hold for the ${count(working, "attempt")} under way.</p>` : nothing}`;
  }

  openDialog({
    title: old ? `Change ${titleOf(old)}` : "New assignment",
    confirm: old ? "Save" : "Add assignment",
    style: "wide",
    body,
    submit: (fields) => {
      const name = old?.name ?? fields.name ?? "";
      if (!old && sheet.assignments.some((each) => each.name === name)) {
        throw new Error(`The class already has an assignment named ${name}.`);
      }
      if (Number(fields.latePercentPerDay) > 0 && !fields.dueAt) {
        throw new Error("A late penalty needs a time under “Due”, after which work is late.");
      }
      return sheet.change("PUT", ["assignments", name], {
        name,
        scenario,
        mode,
        title: fields.title || undefined,
        ...deadlinesOf(fields, old),
        minutes: optionalNumber(fields.minutes),
        attempts: optionalNumber(fields.attempts),
        counts: fields.counts,
        latePercentPerDay: optionalNumber(fields.latePercentPerDay),
        weight: optionalNumber(fields.weight),
        released: old?.released,
        keepLabSeconds: old?.keepLabSeconds,
      });
    },
  });
}

/** @param {Api.Scenario} scenario */
export function unverified({ title, verification }) {
  if (verification === "strict" || verification === "passed") return nothing;
  const finding =
    verification === "failed"
      ? "failed its verification, so it may judge work wrongly"
      : "has not been verified, so right work may fail and wrong work win";
  return html`<p class="caution warn">${icon("alert")}<span>${title} ${finding}.</span></p>`;
}

/** @param {string} label @param {string} value @param {string} help */
function fixed(label, value, help) {
  return html`<label class="field"
    ><span>${label}</span><input readonly .value=${value} /><small>${help}</small></label
  >`;
}

/** The next of a series: the last one's terms a week later, under the next number. @param {Api.Assignment[]} assignments @returns {Api.Terms & {name: string}} */
function following(assignments) {
  const last = assignments.findLast(({ mode }) => mode === "practice");
  const [, stem = "week-", digits = "0"] = last?.name.match(/^(.*?)(\d{1,6})$/) ?? [];
  let number = Number(digits) + 1;
  const name = () => stem + String(number).padStart(digits.length, "0");
  while (assignments.some((each) => each.name === name())) number++;
  const [opensAt, dueAt, closesAt] = [last?.opensAt, last?.dueAt, last?.closesAt].map(aWeekLater);
  return { ...(last ?? DEFAULTS), name: name(), opensAt, dueAt, closesAt };
}

/** At the same time of day, even if the clocks change between. @param {string | undefined} time */
function aWeekLater(time) {
  if (!time) return undefined;
  const date = new Date(time);
  date.setDate(date.getDate() + 7);
  return date.toISOString();
}
