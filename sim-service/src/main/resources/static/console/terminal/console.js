import { call, messageOf } from "../api/client.js";
import { tabMemory } from "../api/storage.js";
import { completionOf, inColumns } from "./completion.js";
import { needsMoreLines } from "./continuation.js";
import { editText } from "./editor.js";
import { LineEditor } from "./line-editor.js";
import { RemoteCommand } from "./remote-command.js";
import { createScreen } from "./screen.js";

const MAX_HISTORY = 200;
const MAX_SAVED_CHARACTERS = 50_000;
/** For a watch under a running clock. On demand, a command that never ends would skip this much time at once. */
const TIMEOUT_SECONDS = 86_400;
const WELCOME = "Try: kubectl create deployment web --image=nginx --replicas=3";
const SCENARIO_WELCOME = "Look round with: kubectl get all. Your objectives: progress";
const [RED, GREY, PLAIN] = ["\x1b[31m", "\x1b[90m", "\x1b[39m"];
const [INTERRUPT, END_OF_INPUT, CLEAR, BACKSPACE] = ["\x03", "\x04", "\x0c", "\x7f"];

/** What a reload keeps. @typedef {{output: string, prompt: string, history: string[], running?: string}} Saved */

/** The terminal: a prompt, then a command that owns the keyboard until it ends. */
export class Console {
  element = Object.assign(document.createElement("div"), { className: "screen" });
  /** @type {RemoteCommand | undefined} */
  #command;
  #atPrompt = false;
  /** Typed while a command runs. What it has not been sent is there at the next prompt. */
  #typed = "";
  /** All that was printed, with the output of the command that runs. */
  #output = "";
  /** @type {Saved} */
  #saved = { output: "", prompt: "", history: [] };
  /** @type {LineEditor | undefined} */
  #line;
  #name;
  #lab;
  #signal;
  #screen;
  #open;

  /** @param {import("../lab/lab.js").Lab} lab @param {AbortSignal} signal */
  constructor(lab, signal) {
    // An instructor who looks in must not change the student's directory or variables.
    this.#name = lab.instructs ? "instructor" : "console";
    this.#lab = lab;
    this.#signal = signal;
    ({ screen: this.#screen, open: this.#open } = createScreen(this.element, signal));
  }

  /** xterm can start only once it has a size. */
  drawn() {
    if (this.#line || !this.element.isConnected || this.#signal.aborted) return;
    const key = `terminal.${this.#lab.name}.${this.#lab.simulation?.createdAt}`;
    const welcome = `${GREY}${this.#lab.scenario ? SCENARIO_WELCOME : WELCOME}${PLAIN}\n`;
    this.#saved = tabMemory.read(key, { ...this.#saved, output: welcome });
    const save = () => tabMemory.write(key, { ...this.#saved, running: this.#command?.id });
    addEventListener("pagehide", save, { signal: this.#signal });
    this.#signal.addEventListener("abort", save);
    this.#open();
    this.#screen.focus();
    const line = (this.#line = new LineEditor(this.#screen, this.#saved.history));
    this.#screen.onData((data) => (this.#atPrompt ? this.#edit(line, data) : this.#feed(data)));
    this.#print(this.#saved.output);
    // An empty command tells the prompt.
    if (this.#saved.running || !this.#saved.prompt) void this.#run("", this.#saved.running);
    else this.#ask();
  }

  /** @param {string} text */
  #print(text, isError = false) {
    const coloured = isError && text ? RED + text + PLAIN : text;
    this.#screen.write(coloured);
    this.#remember(coloured);
  }

  /** @param {string} text */
  #remember(text) {
    this.#output = (this.#output + text).slice(-MAX_SAVED_CHARACTERS);
  }

  #ask() {
    if (/[^\n]$/.test(this.#output.replaceAll(PLAIN, ""))) this.#print("\n");
    this.#saved.output = this.#output;
    this.#atPrompt = true;
    this.#line?.begin(this.#saved.prompt || "$ ", this.#typed);
    this.#typed = "";
  }

  /** @param {LineEditor} line @param {string} data a key, or a paste */
  #edit(line, data) {
    if (data === INTERRUPT) {
      this.#remember(line.finish());
      this.#print("^C\n");
      this.#ask();
    } else if (data === CLEAR) {
      this.#clear();
      line.resume();
    } else if (data === "\t") {
      void this.#complete(line);
    } else if (data.startsWith("\x1b") || (data !== "\r" && /^\p{Cc}$/u.test(data))) {
      line.press(data);
    } else {
      const text = printable(data);
      if (text !== "\n") line.insert(text.replace(/\n$/, ""));
      if (text.endsWith("\n")) this.#enter(line);
    }
  }

  /** @param {LineEditor} line */
  #enter(line) {
    const script = line.text;
    if (needsMoreLines(script)) {
      line.insert("\n");
      return;
    }
    this.#remember(line.finish());
    this.#print("\n");
    const { history } = this.#saved;
    if (script.trim() && history.at(-1) !== script && history.push(script) > MAX_HISTORY) history.shift();
    if (script.trim() === "clear") this.#clear();
    if (["", "clear"].includes(script.trim())) this.#ask();
    else void this.#run(script);
  }

  #clear() {
    this.#screen.write("\x1b[H\x1b[2J\x1b[3J");
    this.#output = this.#saved.output = "";
  }

  /** @param {LineEditor} line */
  async #complete(line) {
    const before = line.beforeCursor;
    /** @type {{completions: string[]}} */
    const { completions } = await call("POST", `${this.#lab.path}/complete`, {
      line: before,
      terminal: this.#name,
    }).catch(() => ({ completions: [] }));
    if (completions.length === 0 || !this.#atPrompt || line.beforeCursor !== before) return;
    const completion = completionOf(before, completions);
    if (completion) {
      line.insert(completion.text, completion.replacing);
    } else {
      line.finish();
      this.#screen.write(`\n${inColumns(completions, this.#screen.cols)}`);
      line.resume();
    }
  }

  /** A command's input is sent a line at a time, as a terminal does. @param {string} data */
  #feed(data) {
    if (data === INTERRUPT) {
      this.#typed = "";
      this.#print("^C\n");
      this.#command?.interrupt();
    } else if (data === END_OF_INPUT) {
      this.#command?.type({ text: this.#typed, close: true });
      this.#typed = "";
    } else if (data === BACKSPACE) {
      if (this.#typed) this.#screen.write("\b \b");
      this.#typed = this.#typed.replace(/.$/u, "");
    } else if (!data.startsWith("\x1b")) {
      const text = printable(data);
      const lines = (this.#typed + text).split("\n");
      this.#screen.write(text);
      this.#typed = lines.pop() ?? "";
      if (lines.length > 0) this.#command?.type({ text: `${lines.join("\n")}\n` });
    }
  }

  /** @param {string} script @param {string} [id] of a command to attach to instead */
  async #run(script, id) {
    this.#atPrompt = false;
    // Attaching again prints the command's output from its start.
    this.#saved.output = this.#output;
    this.#command = new RemoteCommand(this.#lab.path, this.#signal, id);
    this.element.ariaBusy = "true";
    const timeoutSeconds = this.#lab.simulation?.clock.mode === "onDemand" ? undefined : TIMEOUT_SECONDS;
    try {
      let exit = await this.#command.follow(
        { command: script, terminal: this.#name, timeoutSeconds },
        (text, isError) => this.#print(text, isError),
      );
      while (exit?.edit && !this.#signal.aborted) exit = await this.#openEditor(exit.edit);
      this.#saved.prompt = exit?.prompt ?? this.#saved.prompt;
    } catch (error) {
      if (!this.#signal.aborted) this.#print(`kubesim: ${messageOf(error)}\n`, true);
    }
    if (this.#signal.aborted) return;
    this.#command = undefined;
    this.element.ariaBusy = "false";
    this.#ask();
  }

  /** @param {Api.Edit} edit */
  async #openEditor(edit) {
    const result = await editText(edit, (content) => this.#lab.change("POST", `/edits/${edit.id}`, { content }));
    this.#print(result.stdout);
    this.#print(result.stderr, true);
    return result;
  }
}

/** @param {string} data */
function printable(data) {
  return data.replace(/\r\n?/g, "\n").replace(/[^\P{Cc}\n\t]/gu, "");
}
