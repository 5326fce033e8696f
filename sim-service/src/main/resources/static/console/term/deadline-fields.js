import { html } from "../ui/lit.js";
import { fromField, TIME_ZONE, toField } from "./real-time.js";

const LABELS = /** @type {const} */ ([
  ["opensAt", "Opens"],
  ["dueAt", "Due"],
  ["closesAt", "Closes"],
]);
/** Without it, the field takes a year of six digits, and does not move on after four. */
const LATEST = "9999-12-31T23:59";

/** @param {Api.Deadlines} values @param {Required<Api.Deadlines>} help */
export function deadlineFields(values, help) {
  return html`<fieldset>
    <legend>Times, in ${TIME_ZONE}</legend>
    <div class="fields">
      ${LABELS.map(
        ([name, label]) =>
          html`<label class="field">
            <span>${label}</span>
            <input type="datetime-local" name=${name} max=${LATEST} value=${toField(values[name])} />
            <small>${help[name]}</small>
          </label>`,
      )}
    </div>
  </fieldset>`;
}

/** @param {Record<string, string>} fields @param {Api.Deadlines} [old] @returns {Api.Deadlines} */
export function deadlinesOf(fields, old) {
  const given = LABELS.flatMap(([name, label]) => {
    const time = fromField(fields[name], old?.[name]);
    return time ? [{ name, label, time }] : [];
  });
  given.forEach(({ label, time }, index) => {
    const earlier = given[index - 1];
    if (earlier && Date.parse(time) < Date.parse(earlier.time)) {
      throw new Error(`“${label}” is before “${earlier.label}”.`);
    }
  });
  return Object.fromEntries(given.map(({ name, time }) => [name, time]));
}
