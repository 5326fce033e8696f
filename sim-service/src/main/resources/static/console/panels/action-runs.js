import { ApiError, messageOf } from "../api/client.js";
import { followCommand } from "../api/command.js";
import { tabMemory } from "../api/storage.js";
import { once } from "../ui/buttons.js";
import { identityOf } from "../ui/format.js";
import { html, nothing, repeat } from "../ui/lit.js";
import { notify } from "../ui/notices.js";
import { badge } from "../ui/parts.js";
import { redraw } from "../ui/screen.js";
import { outcomeOf } from "./faults.js";

/** Each holds one of the six connections that a browser allows to a host. */
const MAX_RUNNING = 3;
const MAX_OUTPUT = 20_000;
const TIMED_OUT = 124;
const INTERRUPTED = 130;

/**
 * One use of an action.
 * @typedef {object} Run
 * @property {string} about the identity of its object
 * @property {string} title the command or call that it made
 * @property {string} output
 * @property {string} [commandId]
 * @property {{tone: import("../ui/parts.js").Tone, words: string}} [end]
 */

/** The actions that are running, each with its output so far and a way to stop it, and the last that ended. */
export class ActionRuns {
  /** @type {Run[]} */
  #runs = [];
  #memoryKey;
  #lab;
  #signal;

  /** @param {import("../lab/lab.js").Lab} lab @param {AbortSignal} signal */
  constructor(lab, signal) {
    this.#lab = lab;
    this.#signal = signal;
    this.#memoryKey = `actions.${lab.name}`;
    this.#runs = tabMemory.read(this.#memoryKey, /** @type {Run[]} */ ([]));
    this.#runs.forEach((run) => void this.#finish(run, this.#follow(run, run.commandId ?? "")));
  }

  get running() {
    return this.#runs.filter((run) => !run.end);
  }

  /** @param {import("./actions.js").Action} action */
  isRunning(action) {
    return this.running.some((run) => run.title === titleOf(action));
  }

  /** @param {Api.Reference} object @param {import("./actions.js").Action} action */
  async start(object, action) {
    if (this.isRunning(action)) return;
    if (this.running.length >= MAX_RUNNING) {
      notify(`${MAX_RUNNING} actions are still running. Stop one first.`, "bad");
      return;
    }
    /** @type {Run} */
    const run = { about: identityOf(object), title: titleOf(action), output: "" };
    this.#runs = [...this.running, run];
    redraw();
    // They run clean, so that the student's profile and kubeconfig cannot turn them on another object.
    await this.#finish(
      run,
      "command" in action
        ? this.#follow(run, { command: action.command, terminal: "actions", clean: true, stdin: "" })
        : this.#inject(run, action.fault),
    );
  }

  /** Those that run are shown whatever is selected, or they could not be stopped. @param {Api.Reference | undefined} selection */
  view(selection) {
    const shown = this.#runs.filter((run) => !run.end || (selection && run.about === identityOf(selection)));
    return repeat(
      shown,
      (run) => run,
      (run) => this.#run(run),
    );
  }

  /** @param {Run} run */
  #run({ title, output, end, commandId }) {
    const stop = once(() => this.#lab.change("DELETE", `/commands/${commandId}`));
    const waits = this.#lab.simulation?.clock.mode === "paused" ? "Waiting: the clock is paused" : "Running";
    return html`<div class="ran">
      <pre><b>${title}</b></pre>
      ${output ? html`<div class="tail" role="log" aria-label="Output" tabindex="0"><pre>${output.trimEnd()}</pre></div>` : nothing}
      <div class="row">
        <span class="grow" role="status">${badge(end?.tone ?? "info", end?.words ?? waits)}</span>
        ${!end && commandId ? html`<button class="small" @click=${stop}>Stop</button>` : nothing}
      </div>
    </div>`;
  }

  /** @param {Run} run @param {Promise<Run["end"]>} work */
  async #finish(run, work) {
    try {
      run.end = await work;
    } catch (error) {
      const isLost = run.commandId && error instanceof ApiError && [404, 409].includes(error.status);
      run.output += isLost ? "" : messageOf(error);
      run.end = isLost ? { tone: "quiet", words: "No longer running" } : { tone: "bad", words: "Failed" };
    }
    if (this.#signal.aborted) return;
    const { selection } = this.#lab;
    // It leaves the panel as it ends, unless its object is the one on show.
    if (run.end && selection && identityOf(selection) !== run.about)
      notify(`${run.end.words}: ${run.title}`, run.end.tone);
    this.#remember();
    this.#lab.poller.refresh();
    redraw();
  }

  /** @param {Run} run @param {object | string} start @returns {Promise<Run["end"]>} */
  async #follow(run, start) {
    const exitCode = await followCommand(this.#lab.path, start, this.#signal, {
      started: (id) => {
        run.commandId = id;
        this.#remember();
        redraw();
      },
      printed: (text) => {
        run.output = (run.output + text).slice(-MAX_OUTPUT);
        redraw();
      },
    });
    if (exitCode === 0) return { tone: "good", words: "Done" };
    if (exitCode === INTERRUPTED) return { tone: "warn", words: "Stopped" };
    return {
      tone: "bad",
      words: exitCode === TIMED_OUT ? "Gave up after 10 simulated minutes" : `Failed: exit ${exitCode}`,
    };
  }

  /** @param {Run} run @param {object} request @returns {Promise<Run["end"]>} */
  async #inject(run, request) {
    /** @type {Api.Fault} */
    const fault = await this.#lab.change("POST", "/chaos", request);
    run.output = outcomeOf(fault);
    return fault.changed ? { tone: "good", words: "Done" } : { tone: "warn", words: "No effect" };
  }

  /** So that they can still be seen and stopped after a reload. */
  #remember() {
    tabMemory.write(
      this.#memoryKey,
      this.running.filter((run) => run.commandId).map((run) => ({ ...run, output: "" })),
    );
  }
}

/** @param {import("./actions.js").Action} action */
function titleOf(action) {
  return "command" in action ? `$ ${action.command}` : `POST /chaos ${JSON.stringify(action.fault)}`;
}
