import { call, classPath } from "../api/client.js";
import { Poller } from "../api/poller.js";
import { Diagram } from "../diagram/diagram.js";
import { counters } from "../lab/counters.js";
import { nameOf } from "../term/wording.js";
import { identityOf, qualifiedName, timeOfDay } from "../ui/format.js";
import { topBar } from "../ui/frame.js";
import { icon } from "../ui/icons.js";
import { classLink } from "../ui/links.js";
import { html, live, nothing } from "../ui/lit.js";
import { cut } from "../ui/more.js";
import { badge, connectionBanner, empty, iconButton, loading, objectName, segments, valueOf } from "../ui/parts.js";
import { Recording } from "./recording.js";
import { gainAt, transcript } from "./transcript.js";

const RETRY_MILLIS = 2000;
const WORKLOADS_SHOWN = 6;

/** An attempt, step by step: its terminal beside its cluster. @implements {Page} */
export class ReplayPage {
  /** @type {Api.Person} */
  #student;
  /** @type {number | undefined} */
  #scrolledTo;
  #attempt;
  #identity;
  #recording;
  #diagram;
  #poller;

  /** @param {import("./recording.js").AttemptName} attempt @param {Api.Identity} identity @param {AbortSignal} signal */
  constructor(attempt, identity, signal) {
    this.title = `Replay of ${attempt.subject}`;
    this.#attempt = attempt;
    this.#identity = identity;
    this.#student = { subject: attempt.subject };
    this.#recording = new Recording(attempt);
    this.#diagram = new Diagram(this.#recording, signal);
    const done = new AbortController();
    const read = () => this.#read(signal).then(() => done.abort());
    this.#poller = new Poller(read, RETRY_MILLIS, AbortSignal.any([signal, done.signal]));
    addEventListener("keydown", (event) => this.#key(event), { signal });
  }

  /** @param {AbortSignal} signal */
  async #read(signal) {
    /** @type {Api.Class} */
    const { students } = await call("GET", classPath(this.#attempt.className));
    this.#student = students?.find(({ subject }) => subject === this.#attempt.subject) ?? this.#student;
    await this.#recording.readSteps(signal);
  }

  view() {
    const { className, assignment, subject, number } = this.#attempt;
    const { outline } = this.#recording;
    const grade = classLink(className, "grades", assignment, subject);
    const heading = html`<a class="crumb" href=${classLink(className)}>${className}</a>
      <a class="crumb" href=${classLink(className, "grades", assignment)}>${assignment}</a>
      <h1 class="crumb">${nameOf(this.#student)}, attempt ${number}</h1>
      ${badge("quiet", "Replay")}<span class="grow"></span
      ><a class="button small" href=${grade}>${icon("pencil")}Mark…</a>`;
    const waiting = this.#poller.failure
      ? empty("alert", "This attempt cannot be replayed", html`<a href=${grade}>Back to the gradebook</a>`)
      : loading();
    return html`<div class="lab">
      ${topBar(this.#identity, heading)}${connectionBanner(this.#poller)}
      ${outline?.reason ? html`<div class="banner warn">This attempt cannot be replayed, since ${outline.reason}. This is its history, without output.</div>` : nothing}
      ${
        outline
          ? html`<main class="replay">
              ${this.#controls()}
              <div class="workspace">
                ${transcript(this.#recording)}
                <div class="stage">${this.#cluster()}${this.#inspection()}</div>
              </div>
            </main>`
          : html`<main class="centered">${waiting}</main>`
      }
    </div>`;
  }

  drawn() {
    this.#diagram.drawn();
    const current = document.querySelector(".transcript [aria-current]");
    if (!current || this.#scrolledTo === this.#recording.index) return;
    this.#scrolledTo = this.#recording.index;
    current.scrollIntoView({ block: "nearest" });
  }

  #controls() {
    const recording = this.#recording;
    const { index, steps } = recording;
    const step = steps[index - 1];
    const place = `Step ${index} of ${steps.length}`;
    /** After the last it goes round to the first. @param {string} label @param {(step: Api.ReplayStep) => unknown} isWanted */
    const jump = (label, isWanted) => {
      const next = steps.slice(index).find(isWanted) ?? steps.find(isWanted);
      return next
        ? html`<button class="small" data-repeats @click=${() => recording.go(next.index)}>${label}</button>`
        : nothing;
    };
    return html`<div class="row replay-controls" role="group" aria-label="Steps">
      <button
        class="small"
        data-repeats
        aria-keyshortcuts="ArrowLeft"
        @click=${() => recording.go(recording.index - 1)}
      >
        ${icon("back")}Back
      </button>
      <button
        class="small primary"
        data-repeats
        aria-keyshortcuts="ArrowRight"
        @click=${() => recording.go(recording.index + 1)}
      >
        Next${icon("forward")}
      </button>
      <input
        type="range"
        class="grow"
        aria-label="Step"
        aria-valuetext="${place}: ${step?.command ?? "the start"}"
        max=${steps.length}
        .value=${live(String(index))}
        @input=${(/** @type {Event} */ event) => recording.go(Number(valueOf(event)))}
      />
      <span class="place" role="status">${place}<span class="unseen">: ${step?.command ?? "the start"}</span></span>
      ${recording.outline?.method === "replay" ? badge("info", `Score ${step?.score ?? 0}`) : nothing}
      ${jump("Next error", ({ exitCode }) => exitCode)}${jump("Next points", (each) => gainAt(steps, each))}
    </div>`;
  }

  #cluster() {
    const recording = this.#recording;
    const { moment, failure, isStale, hasCluster, steps } = recording;
    if (!hasCluster) {
      const toEnd = html`<button class="text" @click=${() => recording.go(steps.length)}>
        Show it as it was handed in
      </button>`;
      return html`<div class="cluster centered">
        ${empty("history", "The cluster at this step is not known", toEnd)}
      </div>`;
    }
    if (!moment) {
      const retry = html` <button class="small" @click=${() => recording.retry()}>Try again</button>`;
      const refusal = empty(
        "alert",
        "This step cannot be shown",
        html`${failure}${recording.mayRetry ? retry : nothing}`,
      );
      return html`<div class="cluster centered">${isStale ? loading() : refusal}</div>`;
    }
    return html`<section class="cluster" aria-label="Cluster at ${timeOfDay(moment.overview.now)}" aria-busy=${isStale}>
      ${counters(moment.overview.counters)}${this.#workloads(moment.overview)}${this.#diagram.view(moment.overview)}
    </section>`;
  }

  /** The diagram has no box for these, and they are what most work is about. @param {Api.Overview} overview */
  #workloads({ workloads, autoscalers, budgets, ingresses }) {
    const recording = this.#recording;
    const objects = [
      ...workloads.map((each) => ({ ...each, note: `${each.ready}/${each.desired}` })),
      ...Object.entries({
        HorizontalPodAutoscaler: autoscalers,
        PodDisruptionBudget: budgets,
        Ingress: ingresses,
      }).flatMap(([kind, all]) => all.map(({ namespace, name }) => ({ kind, namespace, name, note: "" }))),
    ];
    const { shown, more } = cut("workloads", objects, WORKLOADS_SHOWN);
    const chosen = recording.selection && identityOf(recording.selection);
    return html`<div class="row wraps replay-workloads" role="group" aria-label="Workloads">
      ${shown.map(
        (each) =>
          html`<button class="small" aria-pressed=${identityOf(each) === chosen} @click=${() => recording.select(each)}>
            <span class="muted">${each.kind}</span> ${qualifiedName(each)} ${each.note}
          </button>`,
      )}
      ${objects.length === 0 ? html`<span class="muted">No workloads</span>` : more}
    </div>`;
  }

  #inspection() {
    const recording = this.#recording;
    const { selection, moment, aspect, isInspectable, isStale, hasCluster } = recording;
    if (!selection || !moment || !hasCluster) return nothing;
    /** @type {Recording["aspect"][]} */
    const aspects = selection.kind === "Pod" ? ["Describe", "YAML", "Logs"] : ["Describe", "YAML"];
    const found = moment.inspection?.exists
      ? moment.inspection.output || "(nothing)"
      : "It does not exist at this step.";
    return html`<section class="inspected stack tight" aria-label="Inspect" aria-busy=${isStale}>
      <div class="row">
        <h2 class="grow">${selection.kind} ${objectName(selection)}</h2>
        ${isInspectable ? segments("View", aspects, aspect, (chosen) => recording.inspect(chosen)) : nothing}
        ${iconButton("close", "Close", () => recording.select())}
      </div>
      ${isInspectable ? html`<pre tabindex="0">${moment.inspection ? found : ""}</pre>` : html`<p class="muted">A replay inspects workloads, nodes, Pods and Services.</p>`}
    </section>`;
  }

  /** The slider has these keys of its own, and a box of text scrolls by them. @param {KeyboardEvent} event */
  #key(event) {
    const { index, steps } = this.#recording;
    const to = { ArrowLeft: index - 1, ArrowRight: index + 1, Home: 0, End: steps.length }[event.key];
    const isTaken = event.target instanceof Element && event.target.closest("input, .inspected pre, dialog");
    if (to === undefined || isTaken || event.altKey || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    this.#recording.go(to);
  }
}
