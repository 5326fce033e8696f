import { call, messageOf } from "../api/client.js";
import { icon } from "../ui/icons.js";
import { html, live, nothing } from "../ui/lit.js";
import { iconButton, problem, valueOf } from "../ui/parts.js";
import { choicesView, previewView } from "./roster-preview.js";

/** A request may have 4 MiB, and base64 adds a third. */
const MAX_FILE_BYTES = 3_000_000;
const TYPING_MILLIS = 400;

/** @typedef {{preview: Api.RosterPreview, changes?: Api.RosterChanges}} Reading */

/** Takes a roster as a file or as typed lines, and shows what the service makes of it before anything is stored. */
export class RosterField {
  #text = "";
  /** @type {File | undefined} */
  #file;
  /** @type {Api.RosterChoices} */
  #choices = {};
  #leavesOut = false;
  /** @type {Reading | undefined} */
  #shown;
  /** Of the input as it now is. @type {Promise<Reading | undefined> | undefined} */
  #reading;
  #failure = "";
  #timer = 0;
  #draw = () => {};
  #options;

  /**
   * @param {{optional?: boolean, compare?: (roster: string) => Promise<Api.RosterChanges>, remove?: (student: Api.Person) => void}} [options]
   * `compare` and `remove` are for a class that has students already
   */
  constructor(options = {}) {
    this.#options = options;
  }

  /** The fields of a request. It throws what is wrong. @returns {Promise<{roster: string} | {students: string[]}>} */
  async request() {
    const preview = (await this.#read())?.preview;
    if (!preview && this.#options.optional) return { students: [] };
    if (!preview) throw new Error("Choose a roster's file, or type the students.");
    const [first] = preview.problems;
    if (first && !(this.#leavesOut && preview.students.length > 0)) {
      throw new Error(`${first.line ? `Line ${first.line}` : "The roster"}: ${first.message}`);
    }
    return { roster: preview.roster };
  }

  /** Reads again, as when the class has changed. */
  refresh() {
    this.#reading = undefined;
    // The failure is shown.
    this.#read().catch(() => {});
  }

  #read() {
    clearTimeout(this.#timer);
    if (this.#reading) return this.#reading;
    const reading = (this.#reading = this.#ask());
    reading.then(
      (shown) => this.#reading === reading && this.#show(shown, ""),
      (error) => {
        if (this.#reading !== reading) return;
        this.#reading = undefined;
        this.#show(undefined, messageOf(error));
      },
    );
    return reading;
  }

  /** @param {Reading | undefined} shown @param {string} failure */
  #show(shown, failure) {
    [this.#shown, this.#failure] = [shown, failure];
    this.#draw();
  }

  /** @returns {Promise<Reading | undefined>} */
  async #ask() {
    if (!this.#file && !this.#text.trim()) return undefined;
    const content = this.#file ?? new Blob([this.#text]);
    if (content.size > MAX_FILE_BYTES) throw new Error("A roster may have 3 MB. Export it without the marks.");
    const choices = this.#file ? this.#choices : { ...this.#choices, encoding: "UTF-8" };
    /** @type {Api.RosterPreview} */
    const preview = await call("POST", "/rosters/preview", { file: await base64Of(content), ...choices });
    return {
      preview,
      changes: preview.students.length > 0 ? await this.#options.compare?.(preview.roster) : undefined,
    };
  }

  /** @param {File | undefined} file */
  #take(file) {
    [this.#file, this.#choices, this.#leavesOut] = [file, {}, false];
    this.#show(undefined, "");
    this.refresh();
  }

  /** @param {string} text */
  #type(text) {
    [this.#text, this.#reading, this.#leavesOut] = [text, undefined, false];
    if (!text.trim()) this.#choices = {};
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.refresh(), TYPING_MILLIS);
  }

  /** @param {Api.RosterChoices} choice */
  #choose(choice) {
    [this.#choices, this.#leavesOut] = [{ ...this.#choices, ...choice }, false];
    this.refresh();
  }

  /** @param {() => void} draw */
  view(draw) {
    this.#draw = draw;
    const drop = (/** @type {DragEvent} */ event) => {
      const file = event.dataTransfer?.files[0];
      if (!file) return;
      event.preventDefault();
      this.#take(file);
    };
    const shown = this.#shown;
    const leaveOut = { isChosen: this.#leavesOut, toggle: () => (this.#leavesOut = !this.#leavesOut) };
    return html`<div class="roster" @dragover=${(/** @type {Event} */ event) => event.preventDefault()} @drop=${drop}>
      <div class="stack tight roster-source">
        ${this.#source()}
        ${choicesView(shown?.preview, this.#choices, Boolean(this.#file), (choice) => this.#choose(choice))}
      </div>
      <section class="roster-preview" aria-label="Preview of the roster" tabindex="0">
        ${problem(this.#failure)}
        ${shown ? previewView(shown, leaveOut, this.#options.remove) : this.#failure ? nothing : placeholder()}
      </section>
    </div>`;
  }

  #source() {
    if (this.#file) {
      return html`<div class="row roster-file">
        ${icon("file")}<strong class="grow clip">${this.#file.name}</strong>
        ${iconButton("close", "Put the file away", () => this.#take(undefined))}
      </div>`;
    }
    const chosen = (/** @type {Event} */ event) =>
      this.#take(/** @type {HTMLInputElement} */ (event.target).files?.[0]);
    return html`<label class="field">
        <span>Roster's file</span>
        <input type="file" @change=${chosen} />
      </label>
      <label class="field">
        <span>Or students, one a line</span>
        <textarea
          rows="5"
          spellcheck="false"
          .value=${live(this.#text)}
          @input=${(/** @type {Event} */ event) => this.#type(valueOf(event))}
        ></textarea>
      </label>`;
  }
}

function placeholder() {
  return html`<p class="muted">
    Choose or drop a spreadsheet's CSV, or an export of Canvas, Moodle, Blackboard, Brightspace or Google Classroom. Its
    students are shown here before anything is stored.
  </p>`;
}

/** The service finds the encoding, so it gets the bytes. @param {Blob} content */
async function base64Of(content) {
  const bytes = new Uint8Array(await content.arrayBuffer());
  return btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
}
