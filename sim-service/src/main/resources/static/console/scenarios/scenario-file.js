import { ApiError, call, request } from "../api/client.js";
import { DraftPlace } from "../editor/drafts.js";
import { TEMPLATE } from "./template.js";

/** One scenario's file on the service, and its unsaved text in this browser. */
export class ScenarioFile {
  /** The text as the service last had it. */
  saved = TEMPLATE;
  /** Whether the draft will outlast the page. */
  isKept = true;
  /** The stored text from which the draft began. */
  #base = TEMPLATE;
  #drafts;

  /** @param {string} name "" for a new one @param {Api.Identity} identity */
  constructor(name, identity) {
    this.name = name;
    // Every lab has a time of creation, so this is no lab's place.
    this.#drafts = new DraftPlace(identity, { name, createdAt: "" }, "scenario");
  }

  /** The text to edit: the draft, if there is one. */
  async open() {
    const draft = this.#drafts.read()?.draft;
    const stored = this.name ? await readFile(this.name) : TEMPLATE;
    if (stored === undefined && !draft) throw new Error(`There is no scenario named ${this.name}.`);
    this.saved = stored ?? "";
    this.#base = draft?.saved ?? this.saved;
    return draft?.lines?.join("\n") ?? this.saved;
  }

  /** @param {string} text @param {Editing.Position} cursor */
  keep(text, cursor) {
    if (text === this.saved) {
      this.#base = text;
      this.isKept = true;
      this.#drafts.clear();
    } else {
      const draft = { lines: text.split("\n"), saved: this.#base, fileName: this.name, cursor, options: {} };
      this.isKept = this.#drafts.write("scenario", draft);
    }
  }

  /** Whether saving this text would undo what someone has stored since the draft began. @param {string} text */
  async wouldOverwrite(text) {
    const present = await readFile(this.name);
    return present !== undefined && present !== this.#base && present !== text;
  }

  /** @param {string} text */
  async save(text) {
    await writeFile(this.name, text);
    this.#base = this.saved = text;
  }

  /** @param {string} name @param {string} text @param {Api.Scenario[]} existing */
  async saveAs(name, text, existing) {
    if (existing.some((scenario) => scenario.name === name))
      throw new Error(`There is already a scenario named ${name}.`);
    await writeFile(name, text);
    this.#drafts.clear();
  }

  async remove() {
    await call("DELETE", scenarioPath(this.name));
    this.#drafts.clear();
  }
}

/** @param {string} name */
export function scenarioPath(name) {
  return `/scenarios/${encodeURIComponent(name)}`;
}

/** With the editor's line ends. @param {string} name */
async function readFile(name) {
  try {
    return (await (await request("GET", `${scenarioPath(name)}?format=yaml`)).text()).replace(/\r\n?/g, "\n");
  } catch (error) {
    if (error instanceof ApiError && error.status === 404) return undefined;
    throw error;
  }
}

/** @param {string} name @param {string | Blob} content */
export function writeFile(name, content) {
  return request("PUT", scenarioPath(name), { body: new Blob([content]) });
}
