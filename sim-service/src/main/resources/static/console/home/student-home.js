import { call, list } from "../api/client.js";
import { Poller } from "../api/poller.js";
import { trialOf } from "../lab/lab.js";
import { ServiceClock, TIME_ZONE } from "../term/real-time.js";
import { percentage } from "../term/wording.js";
import { topBar } from "../ui/frame.js";
import { labLink } from "../ui/links.js";
import { html, nothing, repeat } from "../ui/lit.js";
import { connectionBanner, empty, loading } from "../ui/parts.js";
import { ownAssignment } from "./own-assignment.js";

const REFRESH_MILLIS = 15_000;
const TICK_MILLIS = 1000;

/** A student's assignments, deadlines and marks, and any other labs of theirs. @implements {Page} */
export class StudentHome {
  title = "Your assignments";
  /** @type {{classes: Api.OwnClass[], labs: Api.Simulation[]} | undefined} */
  #lists;
  /** The next time at which something opens or ends. @type {string | undefined} */
  #nextChange;
  #clock = new ServiceClock();
  #identity;
  #poller;

  /** @param {Api.Identity} identity @param {AbortSignal} signal */
  constructor(identity, signal) {
    this.#identity = identity;
    this.#poller = new Poller(() => this.#read(), REFRESH_MILLIS, signal);
    const ticks = setInterval(() => this.#tick(), TICK_MILLIS);
    signal.addEventListener("abort", () => clearInterval(ticks));
  }

  async #read() {
    /** @type {[{now: string, items: Api.OwnClass[]}, Api.Simulation[]]} */
    const [{ now, items: classes }, labs] = await Promise.all([
      call("GET", "/me/classes?limit=1000"),
      list("/simulations"),
    ]);
    this.#clock.set(now);
    this.#lists = { classes, labs };
    [this.#nextChange] = classes
      .flatMap(({ assignments }) => assignments)
      .flatMap(({ opensAt, dueAt, closesAt, grade }) => [opensAt, dueAt, closesAt, grade.attempts.at(-1)?.endsAt])
      .filter((time) => time !== undefined)
      .filter((time) => !this.#clock.hasPassed(time))
      .sort((one, other) => Date.parse(one) - Date.parse(other));
  }

  /** Whoever waits for an exam gets its button as it opens. */
  #tick() {
    if (!this.#clock.hasPassed(this.#nextChange)) return;
    this.#nextChange = undefined;
    this.#poller.refresh();
  }

  view() {
    const lists = this.#lists;
    return html`${topBar(this.#identity)}${connectionBanner(this.#poller)}
      <main class="sheet">
        <div class="heading">
          <div>
            <h1>Your assignments</h1>
            <p class="muted">Times are in ${TIME_ZONE}</p>
          </div>
        </div>
        ${lists ? this.#content(lists.classes, lists.labs) : this.#poller.failure ? nothing : loading()}
      </main>`;
  }

  /** @param {Api.OwnClass[]} classes @param {Api.Simulation[]} labs */
  #content(classes, labs) {
    const attempts = classes.flatMap(({ assignments }) => assignments).flatMap(({ grade }) => grade.attempts);
    const others = labs.filter((lab) => !trialOf(lab) && !attempts.some(({ simulation }) => simulation === lab.name));
    if (classes.length + others.length === 0) {
      return html`<div class="card">
        ${empty("flag", "Nothing yet", "Your instructor has not given you any work.")}
      </div>`;
    }
    const kept = new Set(labs.map(({ name }) => name));
    return html`${classes.map((group) => this.#class(group, kept))}${others.length > 0 ? otherLabs(others) : nothing}`;
  }

  /** @param {Api.OwnClass} group @param {Set<string>} labs the names of those that still exist */
  #class({ name, total, assignments }, labs) {
    const home = { className: name, clock: this.#clock, labs, refresh: () => this.#poller.refresh() };
    const groups = Map.groupBy(assignments, stageOf);
    return html`<div class="heading">
        <h2 class="name">${name}</h2>
        ${total === undefined ? nothing : html`<p class="total"><span class="muted">Total so far</span> <strong class="figure">${percentage(total)}</strong></p>`}
      </div>
      ${assignments.length === 0 ? html`<div class="card">${empty("flag", "No assignments yet", "They will appear here.")}</div>` : nothing}
      ${STAGES.map((stage) =>
        groups.has(stage)
          ? html`<h3 class="muted">${stage}</h3>
              <ol class="card assignments own">
                ${repeat(
                  groups.get(stage) ?? [],
                  (assignment) => assignment.name,
                  (assignment) => ownAssignment(assignment, home),
                )}
              </ol>`
          : nothing,
      )}`;
  }
}

const STAGES = /** @type {const} */ (["Open now", "Coming", "Finished"]);

/** @param {Api.OwnAssignment} assignment @returns {(typeof STAGES)[number]} */
function stageOf({ state, attemptsLeft, grade }) {
  if (grade.status === "inProgress") return "Open now";
  if (state === "upcoming") return "Coming";
  return state !== "closed" && attemptsLeft > 0 ? "Open now" : "Finished";
}

/** @param {Api.Simulation[]} labs */
function otherLabs(labs) {
  return html`<div class="heading"><h2>Labs</h2></div>
    <div class="card">
      <table class="list">
        <thead>
          <tr>
            <th>Name</th>
            <th>Scenario</th>
          </tr>
        </thead>
        <tbody>
          ${labs.map(
            ({ name, scenario }) =>
              html`<tr>
                <td><a href=${labLink(name)}>${name}</a></td>
                <td>${scenario ?? "–"}</td>
              </tr>`,
          )}
        </tbody>
      </table>
    </div>`;
}
