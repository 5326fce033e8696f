import { messageOf } from "../api/client.js";
import { EditorPane } from "../editor/pane.js";
import { nothing } from "../ui/lit.js";
import { notify } from "../ui/notices.js";
import { redraw } from "../ui/screen.js";

/** A file that was opened from the file browser. @implements {DockTab} */
export class FileTab {
  element = Object.assign(document.createElement("div"), { className: "dock-page", tabIndex: -1 });
  /** @type {EditorPane | undefined} */
  editor;
  #isStarted = false;
  #isDisposed = false;
  /** What the file held when this tab last looked. @type {string | undefined} */
  #known;
  #home;
  #drafts;
  #gone;

  /** @param {string} path @param {string} program @param {import("./home.js").Home} home @param {import("../editor/drafts.js").DraftPlace} drafts @param {() => void} gone */
  constructor(path, program, home, drafts, gone) {
    this.path = path;
    this.name = `~/${path}`;
    this.label = path.replace(/.*\//s, "");
    // A draft goes back into the editor that it came from.
    this.program = drafts.read()?.edit ?? program;
    this.#home = home;
    this.#drafts = drafts;
    this.#gone = gone;
  }

  get closingLoses() {
    return this.editor?.isModified ? "Its unsaved changes will be lost." : "";
  }

  drawn() {
    if (this.#isStarted) return;
    this.#isStarted = true;
    this.#open().catch((error) => {
      notify(messageOf(error), "bad");
      this.#gone();
    });
  }

  focus() {
    (this.editor ?? this.element).focus();
  }

  banner() {
    return nothing;
  }

  async close() {
    this.dispose();
    this.#drafts.clear();
    this.#gone();
  }

  dispose() {
    this.#isDisposed = true;
    this.editor?.close();
  }

  async #open() {
    const [content, settings] = await Promise.all([this.#home.readText(this.path), this.#settings()]);
    const refusal = EditorPane.refusal(content ?? "");
    if (refusal) throw new Error(refusal);
    if (this.#isDisposed) return;
    const draft = this.#drafts.read()?.draft;
    this.#known = draft?.lines ? draft.saved : (content ?? "");
    const opening = {
      id: this.program,
      editor: this.program,
      fileName: this.path,
      content: content ?? "",
      isNew: content === undefined,
      settings,
    };
    /** @type {import("../editor/pane.js").Store} */
    const store = {
      write: (name, text) => this.#write(name, text),
      read: (name) => this.#home.readText(name),
      quit: () => queueMicrotask(() => void this.close()),
      typedAhead() {},
    };
    this.editor = new EditorPane(this.element, opening, store, this.#drafts);
    if (document.activeElement === this.element) this.focus();
    redraw();
  }

  /** One that cannot be read is as good as none. */
  async #settings() {
    const name = `.${this.program}rc`;
    const exists = (await this.#home.list("")).some((entry) => entry.name === name);
    return exists ? this.#home.readText(name).catch(() => undefined) : undefined;
  }

  /** @param {string} name @param {string} content */
  async #write(name, content) {
    if (name === this.path) {
      const [known, present] = [this.#known, await this.#home.readText(name)];
      this.#known = present;
      if (present !== undefined && present !== known)
        throw new Error("it has changed since it was read. Saving again overwrites it");
    }
    await this.#home.write(name, new Blob([content]));
    if (name === this.path) this.#known = content;
  }
}
