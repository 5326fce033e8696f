import { count } from "../ui/format.js";
import { html, live, nothing } from "../ui/lit.js";
import { badge, problem, valueOf } from "../ui/parts.js";

const MAX_REMARKS = 50;

const ENCODINGS = {
  "UTF-8": "Unicode",
  "UTF-16LE": "Unicode",
  "windows-1252": "Western European",
  "windows-1250": "Central European",
  "windows-1251": "Cyrillic",
  "windows-1253": "Greek",
  "windows-1254": "Turkish",
  "windows-1255": "Hebrew",
  "windows-1256": "Arabic",
  "windows-1257": "Baltic",
  "windows-1258": "Vietnamese",
  "windows-874": "Thai",
  "windows-31j": "Japanese",
  "windows-949": "Korean",
  GB18030: "Simplified Chinese",
  Big5: "Traditional Chinese",
  MacRoman: "Older Macs",
};

const COLUMNS = /** @type {const} */ ([
  ["subjectColumn", "Signs in as", "Their name"],
  ["studentNumberColumn", "Student number", "None"],
  ["nameColumn", "Name, or first name", "None"],
  ["lastNameColumn", "Last name", "None"],
]);

/** @param {string} label @param {string[][]} options values and their texts @param {string} chosen @param {(value: string) => void} choose */
function select(label, options, chosen, choose) {
  return html`<label class="field">
    <span>${label}</span>
    <select class="small" @change=${(/** @type {Event} */ event) => choose(valueOf(event))}>
      ${options.map(([value, text]) => html`<option value=${value} .selected=${live(value === chosen)}>${text}</option>`)}
    </select>
  </label>`;
}

/**
 * How the roster is read, each part to be changed.
 * @param {Api.RosterPreview | undefined} preview @param {Api.RosterChoices} choices @param {boolean} isFile
 * @param {(choice: Api.RosterChoices) => void} choose
 */
export function choicesView(preview, choices, isFile, choose) {
  const read = { ...preview, ...choices };
  const encodings = [
    ["", !choices.encoding && preview?.encoding ? `Automatic (${preview.encoding})` : "Automatic"],
    ...Object.entries(ENCODINGS).map(([name, script]) => [name, `${script} (${name})`]),
  ];
  const columns = (preview?.columns ?? []).map(({ heading, example }, index) => [
    String(index + 1),
    `${heading || `Column ${index + 1}`}${example ? `: ${example}` : ""}`,
  ]);
  return html`${isFile ? select("Encoding", encodings, choices.encoding ?? "", (name) => choose({ encoding: name || undefined })) : nothing}
  ${
    columns.length > 1
      ? COLUMNS.map(([key, label, none]) =>
          select(label, [["0", none], ...columns], String(read[key]), (column) => choose({ [key]: Number(column) })),
        )
      : nothing
  }
  ${
    preview
      ? html`<label class="row">
          <input
            type="checkbox"
            .checked=${live(Boolean(read.headed))}
            @change=${() => choose({ headed: !read.headed })}
          />
          The first row is a heading
        </label>`
      : nothing
  }`;
}

/**
 * @param {import("./roster-field.js").Reading} reading @param {{isChosen: boolean, toggle: () => unknown}} leaveOut
 * @param {(student: Api.Person) => void} [remove]
 */
export function previewView({ preview, changes }, leaveOut, remove) {
  const { students, problems, skipped } = preview;
  return html`<p role="status"><strong>${summary(students, changes)}</strong></p>
    ${problems.slice(0, MAX_REMARKS).map((remark) => problem(told(remark)))}
    ${
      problems.length > 0 && students.length > 0
        ? html`<label class="row">
            <input type="checkbox" .checked=${live(leaveOut.isChosen)} @change=${leaveOut.toggle} />
            Go on without ${problems.length === 1 ? "that line" : `those ${problems.length} lines`}
          </label>`
        : nothing
    }
    ${
      skipped.length > 0
        ? html`<details>
            <summary>${count(skipped.length, "row")} skipped</summary>
            ${skipped.slice(0, MAX_REMARKS).map((remark) => html`<p class="muted">${told(remark)}</p>`)}
          </details>`
        : nothing
    }
    ${changes && changes.absent.length > 0 ? absentView(changes.absent, remove) : nothing}
    ${students.length > 0 ? table(students, changes) : nothing}`;
}

/** @param {Api.RosterRemark} remark */
function told({ line, message }) {
  return `${line ? `Line ${line}` : "The roster"}: ${message}`;
}

/** @param {Api.Person[]} students @param {Api.RosterChanges} [changes] */
function summary(students, changes) {
  const total = count(students.length, "student");
  return changes
    ? `${total}: ${changes.added.length} new, ${changes.changed.length} changed, ${changes.unchanged} as before`
    : total;
}

/** @param {Api.Person[]} absent @param {(student: Api.Person) => void} [remove] */
function absentView(absent, remove) {
  return html`<details class="absent">
    <summary>${count(absent.length, "student")} absent from this list, who will stay in the class</summary>
    ${absent.map(
      (student) =>
        html`<div class="row">
          <span class="name grow">${student.subject} <span class="muted">${student.name}</span></span>
          <button type="button" class="small" aria-label="Remove ${student.subject}" @click=${() => remove?.(student)}>
            Remove…
          </button>
        </div>`,
    )}
  </details>`;
}

/** Those who are new or changed come first. @param {Api.Person[]} students @param {Api.RosterChanges} [changes] */
function table(students, changes) {
  /** @type {Map<string, unknown>} */
  const notes = new Map(changes?.added.map(({ subject }) => [subject, badge("good", "New")]));
  for (const { before, after, listedAs } of changes?.changed ?? []) {
    const was = /** @type {const} */ (["name", "studentNumber"]).flatMap((key) =>
      before[key] && before[key] !== after[key] ? [`Was ${before[key]}.`] : [],
    );
    const kept = listedAs && listedAs.toLowerCase() !== before.subject.toLowerCase() ? `Stays ${before.subject}.` : "";
    notes.set(
      listedAs ?? after.subject,
      html`${badge("info", "Changed")}<small class="muted">${was.join(" ")} ${kept}</small>`,
    );
  }
  const inOrder = students.toSorted((one, other) => Number(notes.has(other.subject)) - Number(notes.has(one.subject)));
  return html`<table class="list">
    <thead>
      <tr>
        <th>Signs in as</th>
        <th>Name</th>
        <th>Number</th>
        ${changes ? html`<th><span class="unseen">Change</span></th>` : nothing}
      </tr>
    </thead>
    <tbody>
      ${inOrder.map(
        ({ subject, name, studentNumber }) =>
          html`<tr>
            <td class="name">${subject}</td>
            <td class="name">${name}</td>
            <td>${studentNumber}</td>
            ${changes ? html`<td>${notes.get(subject)}</td>` : nothing}
          </tr>`,
      )}
    </tbody>
  </table>`;
}
