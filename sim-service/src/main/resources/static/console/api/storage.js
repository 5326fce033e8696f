/**
 * Values that outlast a reload. A browser may deny storage to an embedded page, or have no room; they then last only as
 * long as the page.
 */
class Memory {
  /** @type {Map<string, string>} */
  #fallback = new Map();
  #storage;

  /** @param {() => Storage} storage */
  constructor(storage) {
    this.#storage = storage;
  }

  /** @template T @param {string} key @param {T} absent @returns {T} */
  read(key, absent) {
    try {
      return JSON.parse(this.#fallback.get(key) ?? this.#storage().getItem(`kubesim.${key}`) ?? "null") ?? absent;
    } catch {
      return absent;
    }
  }

  /** @param {string} key @param {unknown} value @returns {boolean} whether it will outlast the page */
  write(key, value) {
    try {
      this.#storage().setItem(`kubesim.${key}`, JSON.stringify(value));
      this.#fallback.delete(key);
      return true;
    } catch {
      this.#fallback.set(key, JSON.stringify(value));
      return false;
    }
  }

  /** @param {string} key */
  remove(key) {
    this.#fallback.delete(key);
    if (this.keys(key).includes(key)) this.#storage().removeItem(`kubesim.${key}`);
  }

  /** Those in the browser's storage. @param {string} prefix */
  keys(prefix) {
    try {
      const keys = Object.keys(this.#storage()).filter((key) => key.startsWith(`kubesim.${prefix}`));
      return keys.map((key) => key.slice("kubesim.".length));
    } catch {
      return [];
    }
  }
}

export const tabMemory = new Memory(() => sessionStorage);
export const browserMemory = new Memory(() => localStorage);
