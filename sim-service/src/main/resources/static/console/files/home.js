import { ApiError, call, list, request, save, unreachable } from "../api/client.js";

/** The learner's files, by their paths from the home folder. */
export class Home {
  #lab;

  /** @param {import("../lab/lab.js").Lab} lab */
  constructor(lab) {
    this.#lab = lab;
  }

  /** @param {string} folder @returns {Promise<Api.FolderEntry[]>} */
  list(folder) {
    return list(`${this.#lab.path}/folders`, { path: fromHome(folder) });
  }

  /** @param {string} path @returns {Promise<string | undefined>} nothing if there is no such file */
  async readText(path) {
    const bytes = await this.#read(path).catch((error) => (isAbsence(error) ? undefined : Promise.reject(error)));
    try {
      return bytes && new TextDecoder("utf-8", { fatal: true, ignoreBOM: true }).decode(bytes);
    } catch {
      throw new Error(`${path} is not UTF-8 text, so the editor would damage it. You can download it.`);
    }
  }

  /** @param {string} path @param {Blob} content */
  async write(path, content) {
    await request("PUT", this.#urlOf(path), { body: content });
  }

  /** As plain bytes, so that a page among the files is never shown on the console's origin. @param {string} path */
  async download(path) {
    save(new Blob([await this.#read(path)], { type: "application/octet-stream" }), path.replace(/.*\//s, ""));
  }

  /** @param {string} path */
  async deleteFile(path) {
    await request("DELETE", this.#urlOf(path));
  }

  /** With all that it holds. @param {string} path */
  async deleteFolder(path) {
    const command = `command rm -r -- ~/'${path.replaceAll("'", String.raw`'\''`)}'`;
    /** @type {Api.ExecResult} */
    const { exitCode, stderr } = await call("POST", `${this.#lab.path}/exec`, { command, terminal: "files" });
    if (exitCode !== 0) throw new Error(stderr);
  }

  /** @param {string} path */
  async #read(path) {
    return (await request("GET", this.#urlOf(path))).arrayBuffer().catch(() => Promise.reject(unreachable()));
  }

  /** @param {string} path */
  #urlOf(path) {
    return `${this.#lab.path}/files?${new URLSearchParams({ path: fromHome(path) })}`;
  }
}

/** @param {unknown} error */
export function isAbsence(error) {
  return error instanceof ApiError && /No such file or directory|Not a directory/.test(error.message);
}

/** @param {string} path */
function fromHome(path) {
  return /^~?\//.test(path) ? path : `./${path}`;
}
