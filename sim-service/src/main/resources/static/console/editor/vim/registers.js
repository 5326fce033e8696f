import { Refusal } from "../text/buffer.js";

/** `keys` are those of a recording. @typedef {{lines: string[], kind: "char" | "line" | "block", keys?: string[]}} Register */

/** What was yanked, deleted and recorded. */
export class Registers {
  /** @type {Map<string, Register>} */
  all = new Map();

  /** @param {string} name empty for the unnamed one */
  find(name) {
    return this.all.get(name.toLowerCase() || '"');
  }

  /** @param {string} name */
  get(name) {
    const register = this.find(name);
    if (!register) throw new Refusal(`E353: Nothing in register ${name || '"'}`);
    return register;
  }

  /** @param {string} name @param {Register} register @param {"yank" | "delete"} cause */
  keep(name, register, cause) {
    if (name === "_") return;
    const isUnnamed = name === "" || name === '"';
    if (cause === "delete" && (register.kind === "line" || register.lines.length > 1)) {
      for (let number = 8; number > 0; number--) {
        const older = this.all.get(String(number));
        if (older) this.all.set(String(number + 1), older);
      }
      this.all.set("1", register);
    } else if (isUnnamed) {
      this.all.set(cause === "yank" ? "0" : "-", register);
    }
    this.all.set('"', isUnnamed ? register : this.store(name, register));
  }

  /** A capital letter adds to its register. @param {string} name @param {Register} register */
  store(name, register) {
    const old = /[A-Z]/.test(name) ? this.find(name) : undefined;
    if (old && (old.kind === "line" || register.kind === "line")) {
      register = { kind: "line", lines: old.lines.concat(register.lines) };
    } else if (old) {
      const lines = (old.lines.join("\n") + register.lines.join("\n")).split("\n");
      register = { kind: old.kind, lines, keys: register.keys && old.keys?.concat(register.keys) };
    }
    this.all.set(name.toLowerCase(), register);
    return register;
  }
}
