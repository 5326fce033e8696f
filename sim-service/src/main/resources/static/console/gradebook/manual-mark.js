import { countedAttempt } from "../term/grades.js";
import { moment } from "../term/real-time.js";
import { numberField, optionalNumber } from "../ui/dialogs.js";
import { html, nothing } from "../ui/lit.js";

/** @typedef {Omit<Api.Mark, "by" | "at">} Marking */

/** @param {Api.GradeColumn} column @param {Api.Grade} grade @param {Api.Mark | undefined} mark */
export function markFields({ objectives, maxScore }, grade, mark) {
  const counted = countedAttempt(grade);
  return html`<div class="marking">
    <table class="list flush">
      <thead>
        <tr>
          <th>Objective</th>
          <th class="end">Earned</th>
          <th class="end">By hand</th>
        </tr>
      </thead>
      <tbody>
        ${objectives.map(
          ({ id, title, points }, index) =>
            html`<tr>
              <th scope="row">${title}</th>
              <td class="end">${counted?.objectives?.[id] ?? "–"} / ${points}</td>
              <td class="end">
                <input
                  type="number"
                  name="objective ${id}"
                  aria-label="Points by hand for ${title}"
                  min="0"
                  max=${points}
                  step="any"
                  ?autofocus=${index === 0}
                  value=${mark?.objectives?.[id] ?? ""}
                />
              </td>
            </tr>`,
        )}
      </tbody>
    </table>
    <div class="stack">
      ${numberField("Whole score by hand", "score", mark?.score, { placeholder: `of ${maxScore}`, help: "It replaces the points and any late penalty." })}
      <label class="field">
        <span>Comment</span>
        <textarea name="comment" rows="3" maxlength="10000" .defaultValue=${mark?.comment ?? ""}></textarea>
        <small>The student sees it with their mark.</small>
      </label>
      <label class="row"
        ><input type="checkbox" name="excused" ?checked=${mark?.excused} />Excused: leave it out of their total</label
      >
    </div>
  </div>`;
}

/** @param {Record<string, string>} fields @param {Api.GradeColumn} column @returns {Marking} */
export function markOf(fields, { objectives }) {
  const given = objectives.flatMap(({ id }) =>
    fields[`objective ${id}`] ? [[id, Number(fields[`objective ${id}`])]] : [],
  );
  return {
    score: optionalNumber(fields.score),
    objectives: given.length > 0 ? Object.fromEntries(given) : undefined,
    excused: fields.excused ? true : undefined,
    comment: fields.comment || undefined,
  };
}

/** @param {Marking} one @param {Marking} other @param {Api.GradeColumn} column */
export function isSameMark(one, other, column) {
  return markWords(one, column) === markWords(other, column) && (one.comment ?? "") === (other.comment ?? "");
}

/** @param {Marking} mark @param {Api.GradeColumn} column */
export function markWords({ score, objectives, excused, comment }, column) {
  const titleOf = (/** @type {string} */ id) => column.objectives.find((each) => each.id === id)?.title ?? id;
  const parts = [
    ...(excused ? ["excused"] : []),
    ...(score === undefined ? [] : [`score ${score}`]),
    ...Object.entries(objectives ?? {})
      .sort()
      .map(([id, given]) => `${given} for “${titleOf(id)}”`),
  ];
  return parts.join(", ") || (comment ? "a comment" : "removed the mark");
}

/** @param {Api.Mark[]} history @param {Api.GradeColumn} column */
export function markHistory(history, column) {
  if (history.length === 0) return nothing;
  return html`<div class="stack tight">
    <h3>History of the mark</h3>
    <ol class="events mark-history">
      ${history.map(
        (mark) =>
          html`<li>
            <p>
              <strong>${mark.by}</strong>: ${markWords(mark, column)} <span class="muted">· ${moment(mark.at)}</span>
            </p>
            ${mark.comment ? html`<p class="lines muted">${mark.comment}</p>` : nothing}
          </li>`,
      )}
    </ol>
  </div>`;
}
