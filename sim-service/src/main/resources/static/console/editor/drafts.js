import { browserMemory } from "../api/storage.js";

const KEPT_MILLIS = 7 * 86_400_000;

/** @typedef {{edit: string, at: number, draft: Editing.Draft}} Kept */

/** @param {Api.Identity} identity */
function prefixOf({ tenant, role, subject }) {
  return `draft.${JSON.stringify([tenant, role, subject])}.`;
}

/** Signing out leaves nothing on a shared computer. @param {Api.Identity} identity */
export function forgetDrafts(identity) {
  browserMemory.keys(prefixOf(identity)).forEach((key) => browserMemory.remove(key));
  // An editor that is open would write its draft again as the page goes.
  DraftPlace.isClosed = true;
}

/** Where the unsaved text of one of a user's tabs in one lab is kept. It outlasts the window too, which Ctrl-W closes. */
export class DraftPlace {
  static isClosed = false;
  #key;

  /** @param {Api.Identity} identity @param {Pick<Api.Simulation, "name" | "createdAt">} simulation @param {string} tab */
  constructor(identity, { name, createdAt }, tab) {
    this.#key = prefixOf(identity) + JSON.stringify([name, createdAt, tab]);
    for (const key of browserMemory.keys("draft.")) {
      if (browserMemory.read(key, { at: 0 }).at < Date.now() - KEPT_MILLIS) browserMemory.remove(key);
    }
  }

  /** @returns {Kept | undefined} */
  read() {
    return browserMemory.read(this.#key, undefined);
  }

  /** @param {string} edit @param {Editing.Draft} draft @returns {boolean} whether it will outlast the page */
  write(edit, draft) {
    return DraftPlace.isClosed || browserMemory.write(this.#key, { edit, at: Date.now(), draft });
  }

  clear() {
    browserMemory.remove(this.#key);
  }
}
