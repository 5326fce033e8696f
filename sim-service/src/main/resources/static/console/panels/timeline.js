import { list } from "../api/client.js";
import { Reading } from "../api/reading.js";
import { createLab, forkLab } from "../home/new-lab.js";
import { once } from "../ui/buttons.js";
import { confirmFirst, field, openDialog } from "../ui/dialogs.js";
import { freshName, timeOfDay } from "../ui/format.js";
import { icon } from "../ui/icons.js";
import { html, nothing, repeat } from "../ui/lit.js";
import { badge, iconButton, problem } from "../ui/parts.js";
import { endOf, eventList, eventText, isDeliberate } from "./event-list.js";

/** Taking a snapshot makes no event, so someone else's is found by asking. */
const SNAPSHOTS_MILLIS = 3000;

/**
 * A place in the past.
 * @typedef {object} Place
 * @property {string} name
 * @property {object} at how a request names it
 * @property {unknown} [shown] what happened there
 * @property {{noun: string, at: object}} [before] how a request names the moment before that began
 */

/** The start, snapshots, and the moments at which someone acted: each a place to go back to or to fork from. @implements {Panel} */
export class TimelinePanel {
  /** @type {Reading<Api.Snapshot[]>} */
  #snapshots = new Reading();
  #lab;

  /** @param {import("../lab/lab.js").Lab} lab */
  constructor(lab) {
    this.#lab = lab;
  }

  view() {
    const lab = this.#lab;
    const tick = String(Math.floor(performance.now() / SNAPSHOTS_MILLIS));
    const snapshots = this.#snapshots.follow(tick, () => list(`${lab.path}/snapshots`)) ?? [];
    const window = lab.history.window({ types: ["command", "chaos", "scenario"], abandoned: true });
    const moments = window.events.filter(isDeliberate);
    const start = {
      name: "the start",
      at: { atEvent: 0 },
      shown: html`<p>The lab as it was made, or as far back as its history is kept.</p>`,
    };
    return html`<div class="row">
        <h2 class="grow">Timeline</h2>
        ${badge("quiet", `Timeline ${lab.simulation?.timeline}`)}
      </div>
      <div class="row">
        ${this.#mayRewind() ? html`<button @click=${() => this.#takeSnapshot()}>${icon("plus")}Snapshot…</button>` : nothing}
        ${lab.instructs ? html`<button @click=${once(() => forkLab({ simulation: lab.name }))}>${icon("fork")}Fork now</button>` : nothing}
      </div>
      ${lab.isExam ? html`<p class="muted">There is no rewind in an exam.</p>` : nothing}
      <div class="tile place">
        <div class="row"><strong class="grow">The start</strong>${this.#waysBack(start)}</div>
      </div>
      ${problem(this.#snapshots.failure)}${repeat(
        snapshots,
        ({ name }) => name,
        (snapshot) => this.#snapshot(snapshot),
      )}
      <h3>Moments</h3>
      ${moments.some((moment) => moment.abandoned) ? html`<p class="muted">A rewind undid those that are marked as abandoned. You can still go back to them.</p>` : nothing}
      <div class="moments">${eventList(moments, (event) => this.#waysBack(placeOf(event)))}</div>
      ${endOf(window, moments.length, html`<p class="muted">Each command and fault becomes a moment that you can go back to.</p>`)}`;
  }

  /** @param {Api.Snapshot} snapshot */
  #snapshot({ name, time, timeline, byStudent }) {
    const lab = this.#lab;
    return html`<div class="tile place">
      <div class="row">
        <span class="grow">
          <strong class="name">${name}</strong>
          <span class="muted"
            >${timeOfDay(time)}${timeline === lab.simulation?.timeline ? "" : `, timeline ${timeline}`}</span
          >
        </span>
        ${this.#waysBack({ name, at: { snapshot: name } })}
        ${(byStudent && !lab.instructs) || lab.manages ? iconButton("trash", `Delete ${name}`, () => this.#delete(name)) : nothing}
      </div>
    </div>`;
  }

  #mayRewind() {
    return !this.#lab.isExam && !this.#lab.isFrozen;
  }

  /** @param {Place | undefined} place */
  #waysBack(place) {
    return place
      ? html`${this.#mayRewind() ? iconButton("history", `Rewind to ${place.name}`, () => this.#rewind(place)) : nothing}
        ${this.#lab.instructs ? iconButton("fork", `Fork from ${place.name}`, () => this.#fork(place)) : nothing}`
      : nothing;
  }

  /** @param {Place} place */
  #rewind(place) {
    openDialog({
      title: place.before ? "Rewind?" : `Rewind to ${place.name}?`,
      style: "danger",
      confirm: "Rewind",
      body: () =>
        html`${sides(place, "before")}
          <p>The cluster and your files go back. What came later stays in the timeline, marked as abandoned.</p>`,
      submit: ({ side }) => this.#lab.change("POST", "/restore", chosen(place, side)),
    });
  }

  /** @param {Place} place */
  #fork(place) {
    const simulation = this.#lab.name;
    const offered = freshName(simulation);
    openDialog({
      title: place.before ? "Fork" : `Fork from ${place.name}`,
      confirm: "Fork",
      body: () =>
        html`${sides(place, "after")}${field("Name of the new lab", "name", { value: offered, required: true })}`,
      submit: ({ name = "", side }) => createLab({ name, from: { simulation, ...chosen(place, side) } }),
    });
  }

  #takeSnapshot() {
    const offered = freshName("snapshot");
    openDialog({
      title: "Take a snapshot",
      confirm: "Save",
      body: () => field("Name", "name", { value: offered, required: true }),
      submit: (fields) => this.#lab.change("POST", "/snapshots", fields).then(() => this.#snapshots.refresh()),
    });
  }

  /** @param {string} name */
  #delete(name) {
    confirmFirst(`Delete ${name}?`, "The lab itself does not change.", "Delete", () =>
      this.#lab.change("DELETE", `/snapshots/${name}`).then(() => this.#snapshots.refresh()),
    );
  }
}

/** A command that a rewind cut short has no end to go back to. @param {Api.Event} event @returns {Place | undefined} */
function placeOf(event) {
  const place = {
    name: timeOfDay(event.time),
    at: { atEvent: event.id },
    shown: html`<div class="callout quoted">${eventText(event)}</div>`,
  };
  const withBefore = (/** @type {string} */ noun) => ({ ...place, before: { noun, at: { beforeEvent: event.id } } });
  const onlyAfter = {
    ...place,
    shown: html`${place.shown}
      <p>It is the moment just after this.</p>`,
  };
  if (event.type !== "command") return event.type === "chaos" ? withBefore("change") : onlyAfter;
  const { startedAt, startedStep, exitCode, restoredTo } = event.data;
  if (startedAt && exitCode === undefined) return undefined;
  return startedAt && startedStep === undefined ? onlyAfter : withBefore(restoredTo ? "rewind" : "command");
}

/** @param {Place} place @param {"before" | "after"} offered */
function sides({ shown, before }, offered) {
  /** @param {string} side @param {string} label */
  const choice = (side, label) =>
    html`<label class="row"
      ><input
        type="radio"
        name="side"
        value=${side}
        ?checked=${side === offered}
        ?autofocus=${side === offered}
      />${label}</label
    >`;
  return html`${shown}${before ? html`<div class="stack tight" role="radiogroup" aria-label="Moment">${choice("before", `Just before this ${before.noun}`)}${choice("after", `Just after this ${before.noun}`)}</div>` : nothing}`;
}

/** @param {Place} place @param {string | undefined} side */
function chosen({ at, before }, side) {
  return side === "before" && before ? before.at : at;
}
