import { messageOf } from "../api/client.js";
import { Poller } from "../api/poller.js";
import { browserMemory } from "../api/storage.js";
import { confirmFirst, field, openDialog } from "../ui/dialogs.js";
import { count } from "../ui/format.js";
import { icon } from "../ui/icons.js";
import { html, nothing, repeat } from "../ui/lit.js";
import { attempt } from "../ui/notices.js";
import { iconButton, problem, segments } from "../ui/parts.js";
import { redraw } from "../ui/screen.js";
import { isAbsence } from "./home.js";

const REFRESH_MILLIS = 1500;
const MAX_SHOWN = 500;
const MAX_UPLOAD_BYTES = 4 << 20;
const PROGRAMS = /** @type {const} */ (["nano", "vim"]);

/** The lab's home folder, beside the terminal. */
export class FileBrowser {
  /** Its names from the home folder down. @type {string[]} */
  #folder = [];
  /** @type {Api.FolderEntry[] | undefined} */
  #entries;
  /** Why the folder cannot be listed. */
  #failure = "";
  /** How the latest upload goes. @type {{progress: string, failures: string[]}} */
  #upload = { progress: "", failures: [] };
  #picker = Object.assign(document.createElement("input"), { type: "file", multiple: true, hidden: true });
  #poller;
  #home;
  #edit;
  #isFrozen;

  /**
   * @param {import("./home.js").Home} home @param {(path: string, program: string) => void} edit
   * @param {() => boolean} isFrozen whether the lab can only be read @param {AbortSignal} signal ends its polling
   */
  constructor(home, edit, isFrozen, signal) {
    this.#isFrozen = isFrozen;
    this.#home = home;
    this.#edit = (/** @type {string} */ path) => edit(path, preferredProgram());
    this.#poller = new Poller(() => this.#read(), REFRESH_MILLIS, signal);
    this.#picker.addEventListener("change", () => {
      this.#offer([...(this.#picker.files ?? [])]);
      this.#picker.value = "";
    });
  }

  view() {
    const entries = this.#entries?.toSorted((one, other) => Number(other.folder) - Number(one.folder)) ?? [];
    const drop = (/** @type {DragEvent} */ event) => {
      event.preventDefault();
      if (event.type === "drop" && !this.#isFrozen()) this.#offer([...(event.dataTransfer?.files ?? [])]);
    };
    const choose = (/** @type {string} */ program) => {
      browserMemory.write("editor", program);
      redraw();
    };
    const additions = html`${iconButton("plus", "New file…", () => this.#newFile())}${iconButton("upload", "Upload…", () => this.#picker.click())}${this.#picker}`;
    const emptiness = this.#isFrozen() ? "Nothing is here." : "Nothing here yet. Drop files to upload them.";
    return html`<section class="files" aria-label="Files" tabindex="-1" @dragover=${drop} @drop=${drop}>
      <div class="files-bar">
        <nav class="files-path" aria-label="Folders">
          ${["Home", ...this.#folder].map((name, depth) => html`<button class="text" @click=${() => this.#go(this.#folder.slice(0, depth))}>${name}</button>`)}
        </nav>
        ${this.#isFrozen() ? nothing : additions}
      </div>
      <div class="files-list">
        ${[this.#failure || this.#poller.failure, ...this.#upload.failures].map(problem)}
        <p class="muted" role="status">${this.#upload.progress}</p>
        <ul>
          ${repeat(
            entries.slice(0, MAX_SHOWN),
            (entry) => entry.name,
            (entry) => this.#row(entry),
          )}
        </ul>
        ${this.#entries?.length === 0 ? html`<p class="muted">${emptiness}</p>` : nothing}
        ${entries.length > MAX_SHOWN ? html`<p class="muted">Only the first ${MAX_SHOWN} are shown; <code>ls</code> lists them all.</p>` : nothing}
      </div>
      <div class="files-bar muted">Open with ${segments("Editor", PROGRAMS, preferredProgram(), choose)}</div>
    </section>`;
  }

  /** @param {Api.FolderEntry} entry */
  #row(entry) {
    const { name, folder, bytes } = entry;
    const path = this.#pathOf(name);
    return html`<li class=${name.startsWith(".") ? "muted" : ""}>
      <button class="file" @click=${() => (folder ? this.#go([...this.#folder, name]) : this.#edit(path))}>
        ${icon(folder ? "folder" : "file")}<bdi>${name}</bdi>${folder ? html`<span class="unseen">, folder</span>` : nothing}
      </button>
      ${folder ? nothing : html`<small class="muted">${size(bytes)}</small>${iconButton("download", `Download ${name}`, () => attempt(() => this.#home.download(path)))}`}
      ${this.#isFrozen() ? nothing : iconButton("trash", `Delete ${name}`, () => this.#confirmDeletion(entry))}
    </li>`;
  }

  /** @param {string} name */
  #pathOf(name) {
    return [...this.#folder, name].join("/");
  }

  /** @param {string[]} folder */
  #go(folder) {
    [this.#folder, this.#entries, this.#failure] = [folder, undefined, ""];
    this.#changed();
  }

  /** The button that has the focus is about to go. */
  #changed() {
    /** @type {HTMLElement | null} */ (document.querySelector(".files"))?.focus();
    this.#poller.refresh();
    redraw();
  }

  async #read() {
    const folder = this.#folder;
    const outcome = await this.#home.list(folder.join("/")).catch((error) => /** @type {Error} */ (error));
    if (folder !== this.#folder) return;
    [this.#entries, this.#failure] = outcome instanceof Error ? [undefined, outcome.message] : [outcome, ""];
    if (isAbsence(outcome) && folder.length > 0) {
      this.#folder = folder.slice(0, -1);
      this.#poller.refresh();
    }
  }

  #newFile() {
    let path = "";
    const dialog = openDialog({
      title: "New file",
      confirm: "Open",
      body: () =>
        field("Name", "name", {
          required: true,
          placeholder: "pod.yaml",
          help: "It is made when you save it, with any folders in its name.",
        }),
      submit: async ({ name = "" }) => (path = this.#pathOf(name)),
    });
    dialog.addEventListener("close", () => path && this.#edit(path));
  }

  /** @param {Api.FolderEntry} entry */
  #confirmDeletion({ name, folder, link }) {
    const [path, holdsMore] = [this.#pathOf(name), folder && !link];
    confirmFirst(
      `Delete ${name}?`,
      holdsMore ? "All that the folder holds goes with it." : "It goes from the lab's home folder.",
      "Delete",
      async () => {
        await (holdsMore ? this.#home.deleteFolder(path) : this.#home.deleteFile(path));
        setTimeout(() => this.#changed());
      },
    );
  }

  /** @param {File[]} files */
  #offer(files) {
    const folder = this.#folder;
    void attempt(async () => {
      // What is shown may be stale, or cut short.
      const present = new Set((await this.#home.list(folder.join("/"))).map((entry) => entry.name));
      const taken = files.map((file) => file.name).filter((name) => present.has(name));
      if (taken.length === 0) return this.#send(folder, files);
      const title = `Replace ${taken.length === 1 ? taken[0] : count(taken.length, "file")}?`;
      confirmFirst(
        title,
        `This folder already has ${taken.join(", ")}.`,
        "Replace",
        async () => void this.#send(folder, files),
      );
    });
  }

  /** One that is refused does not stop the others. @param {string[]} folder @param {File[]} files */
  async #send(folder, files) {
    /** @type {string[]} */
    const failures = [];
    for (const file of files) {
      this.#upload = { progress: `Uploading ${file.name}…`, failures };
      redraw();
      try {
        // The service would refuse it too, but a browser that is still sending does not hear why.
        if (file.size > MAX_UPLOAD_BYTES)
          throw new Error(`it has ${size(file.size)}, and the limit is ${size(MAX_UPLOAD_BYTES)}`);
        await file
          .slice(0, 1)
          .arrayBuffer()
          .catch(() => Promise.reject(new Error("it is a folder, or cannot be read")));
        await this.#home.write([...folder, file.name].join("/"), file);
      } catch (error) {
        failures.push(`${file.name} was not uploaded: ${messageOf(error)}`);
      }
      this.#poller.refresh();
    }
    this.#upload = { progress: `Uploaded ${count(files.length - failures.length, "file")}.`, failures };
    redraw();
  }
}

function preferredProgram() {
  return PROGRAMS.find((program) => program === browserMemory.read("editor", /** @type {string} */ (""))) ?? "nano";
}

/** @param {number} bytes */
function size(bytes) {
  if (bytes < 1024) return `${bytes} B`;
  return bytes < 1 << 20 ? `${Math.ceil(bytes / 1024)} KiB` : `${Math.ceil((10 * bytes) / (1 << 20)) / 10} MiB`;
}
