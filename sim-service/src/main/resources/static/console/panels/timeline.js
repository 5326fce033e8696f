import { list } from "../api/client.js";
import { forkLab } from "../home/new-lab.js";
import { confirmFirst, field, openDialog } from "../ui/dialogs.js";
import { freshName, timeOfDay } from "../ui/format.js";
import { icon } from "../ui/icons.js";
import { html, nothing } from "../ui/lit.js";
import { attempt } from "../ui/notices.js";
import { badge, iconButton } from "../ui/parts.js";
import { eventList } from "./event-list.js";

/** Snapshots, and the moments at which someone acted: each a place to go back to or to fork from. @implements {Panel} */
export class TimelinePanel {
  /** @type {Api.Snapshot[]} */
  #snapshots = [];
  #lab;

  /** @param {import("../lab/lab.js").Lab} lab */
  constructor(lab) {
    this.#lab = lab;
  }

  opened() {
    void attempt(() => this.#readSnapshots());
  }

  async #readSnapshots() {
    this.#snapshots = await list(`${this.#lab.path}/snapshots`);
  }

  view() {
    const lab = this.#lab;
    const moments = lab.events("command", "chaos", "scenario");
    return html`<div class="row">
        <h2 class="grow">Timeline</h2>
        ${badge("quiet", `Timeline ${lab.simulation?.timeline}`)}
      </div>
      <div class="row">
        <button @click=${() => this.#takeSnapshot()}>${icon("plus")}Snapshot…</button>
        ${lab.instructs ? html`<button @click=${() => attempt(() => forkLab({ simulation: lab.name }))}>${icon("fork")}Fork now</button>` : nothing}
      </div>
      ${this.#snapshots.map(
        ({ name, time, byStudent }) =>
          html`<div class="tile">
            <div class="row">
              <strong class="clip grow">${name}</strong><time class="muted">${timeOfDay(time)}</time>
              ${this.#waysBack({ snapshot: name }, name)}${byStudent || this.#lab.instructs ? iconButton("trash", `Delete ${name}`, () => this.#delete(name)) : ""}
            </div>
          </div>`,
      )}
      <h3>Moments</h3>
      ${
        moments.length > 0
          ? html`<div class="moments">
              ${eventList(moments, (event) => this.#waysBack({ atEvent: event.id }, timeOfDay(event.time)))}
            </div>`
          : html`<p class="muted">Each command and fault becomes a moment that you can go back to.</p>`
      }`;
  }

  /** @param {{snapshot: string} | {atEvent: number}} moment @param {string} name */
  #waysBack(moment, name) {
    const lab = this.#lab;
    const rewind = () =>
      confirmFirst(
        `Rewind to ${name}?`,
        "The cluster goes back to that moment. The history is kept, and goes on in a new timeline.",
        "Rewind",
        () => lab.change("POST", "/restore", moment),
      );
    return html`${iconButton("history", `Rewind to ${name}`, rewind)}
    ${lab.instructs ? iconButton("fork", `Fork from ${name}`, () => attempt(() => forkLab({ simulation: lab.name, ...moment }))) : nothing}`;
  }

  #takeSnapshot() {
    openDialog({
      title: "Take a snapshot",
      confirm: "Save",
      body: () => field("Name", "name", { value: freshName("snapshot"), required: true }),
      submit: (fields) => this.#lab.change("POST", "/snapshots", fields).then(() => this.#readSnapshots()),
    });
  }

  /** @param {string} name */
  #delete(name) {
    confirmFirst(`Delete ${name}?`, "The lab itself does not change.", "Delete", () =>
      this.#lab.change("DELETE", `/snapshots/${name}`).then(() => this.#readSnapshots()),
    );
  }
}
