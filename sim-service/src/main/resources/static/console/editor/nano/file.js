import { Refusal } from "../text/buffer.js";

/** @typedef {import("./nano.js").Nano} Nano */
/** @template T @typedef {import("../text/keyboard.js").Reading<T>} Reading */

/** nano keeps an empty line after the last, so a file always ends in a line break. @param {string} content */
export function linesOf(content) {
  const lines = content.split(/\r?\n/);
  return lines.at(-1) === "" ? lines : [...lines, ""];
}

/** The first line decides. @param {string} content */
export function isDos(content) {
  return /^[^\n]*\r\n/.test(content);
}

/** @param {string} verb @param {string} content */
export function counted(verb, content) {
  const lines = linesOf(content).length - 1;
  return `[ ${verb} ${lines} line${lines === 1 ? "" : "s"}${verb === "Read" && isDos(content) ? " (converted from DOS format)" : ""} ]`;
}

/** Ctrl-O. @param {Nano} nano @returns {Reading<void>} */
export function* writeOut(nano) {
  for (let name = nano.fileName; ;) {
    const label = () => `File Name to Write${nano.writesDos ? " [DOS Format]" : ""}: `;
    name = yield* nano.ask(label, name, { "<M-d>": ["M-D", "DOS Format", () => (nano.writesDos = !nano.writesDos)] });
    if (!name) throw new Refusal("[ Cancelled ]");
    if (name !== nano.fileName) {
      if (nano.fileName && (yield* nano.choose("Save file under DIFFERENT NAME? ")) === "n") continue;
      // What cannot be read is there all the same.
      const exists = (yield nano.host.read(name).catch(() => "")) !== undefined;
      if (exists && (yield* nano.choose(`File "${name}" exists; OVERWRITE? `)) === "n") continue;
    }
    return yield* write(nano, name);
  }
}

/** @param {Nano} nano @param {string} name @returns {Reading<void>} */
export function* write(nano, name) {
  const content = nano.buffer.lines.join(nano.writesDos ? "\r\n" : "\n");
  yield nano.host.write(name, content).catch((error) => {
    throw new Refusal(`[ Error writing ${name}: ${error.message} ]`);
  });
  [nano.fileName, nano.saved, nano.savedVersion] = [name, content, nano.buffer.version];
  nano.say(counted("Wrote", content));
}

/** Ctrl-X. @param {Nano} nano @returns {Reading<void>} */
export function* exit(nano) {
  if (nano.isModified && (yield* nano.choose("Save modified buffer? ")) === "y") yield* writeOut(nano);
  nano.hasQuit = true;
  nano.host.quit(0);
}

/** Ctrl-R. @param {Nano} nano @returns {Reading<void>} */
export function* insertFile(nano) {
  const name = yield* nano.ask("File to insert [from ./]: ");
  if (!name) throw new Refusal("[ Cancelled ]");
  const content = yield nano.host.read(name).catch((error) => {
    throw new Refusal(`[ Error reading ${name}: ${error.message} ]`);
  });
  if (content === undefined) throw new Refusal(`[ File "${name}" not found ]`);
  nano.change("insertion", () => nano.buffer.type(content.replaceAll("\r\n", "\n")));
  nano.say(counted("Read", content));
}
