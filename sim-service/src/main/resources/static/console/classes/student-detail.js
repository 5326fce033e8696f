import { call, classPath, simulationPath } from "../api/client.js";
import { EventWindow } from "../api/event-window.js";
import { forkLab } from "../home/new-lab.js";
import { endOf, eventList, isDeliberate } from "../panels/event-list.js";
import { nameInFull, nameOf } from "../term/wording.js";
import { once } from "../ui/buttons.js";
import { freshName } from "../ui/format.js";
import { icon } from "../ui/icons.js";
import { labLink } from "../ui/links.js";
import { html, nothing } from "../ui/lit.js";
import { causeChain, iconButton } from "../ui/parts.js";
import { messageDialog } from "./bulk-actions.js";
import { newLinkDialog, removeStudentDialog } from "./roster.js";
import { obstacle, standing } from "./standing.js";

/** One student: what holds them up, what they typed, and the ways into their lab. It stays in view beside a long list. */
export class StudentDetail {
  /** @type {EventWindow<"command"> | undefined} */
  #commands;
  #simulation = "";
  #opener = document.activeElement;
  #wantsFocus = true;
  #scope;

  /** @param {string} subject @param {import("./class-page.js").Scope} scope */
  constructor(subject, scope) {
    this.subject = subject;
    this.#scope = scope;
  }

  /** Reads the latest commands of their latest attempt. It does not wake the lab. @param {Api.StudentProgress} student */
  async read({ simulation, endedAt }) {
    if (!simulation || endedAt) return;
    if (simulation !== this.#simulation) {
      this.#simulation = simulation;
      this.#commands = new EventWindow(simulationPath(simulation), { types: ["command"], abandoned: true });
    }
    await this.#commands?.read();
  }

  drawn() {
    if (!this.#wantsFocus) return;
    this.#wantsFocus = false;
    /** @type {HTMLElement | null} */ (document.querySelector(".card.student"))?.focus({ preventScroll: true });
  }

  returnFocus() {
    if (this.#opener instanceof HTMLElement) this.#opener.focus({ preventScroll: true });
  }

  /** @param {Api.StudentProgress} student @param {() => void} close */
  view(student, close) {
    const { className, manages, refresh } = this.#scope;
    const path = classPath(className);
    const about = [student.name && student.subject, student.studentNumber].filter(Boolean).join(" · ");
    const escape = (/** @type {KeyboardEvent} */ event) => event.key === "Escape" && close();
    return html`<section class="card student stack" aria-label="Student" tabindex="0" @keydown=${escape}>
      <div class="row">
        <h2 class="name">${nameOf(student)}</h2>
        ${standing(student)}<span class="grow"></span>${iconButton("close", "Close", close)}
      </div>
      ${about ? html`<p class="muted name">${about}</p>` : nothing}
      <div class="row wraps">
        <button class="small" @click=${() => messageDialog(this.#scope, [student.subject], nameInFull(student))}>
          Write to them…
        </button>
        ${
          manages
            ? html`<button class="small" @click=${() => newLinkDialog(path, student.subject)}>New link…</button>
                <button class="small" @click=${() => removeStudentDialog(path, student, refresh)}>Remove…</button>`
            : nothing
        }
      </div>
      ${student.endedAt ? this.#ended(student) : student.simulation ? this.#underWay(student) : html`<p class="muted">They have not begun this assignment.</p>`}
    </section>`;
  }

  /** @param {Api.StudentProgress} student */
  #underWay(student) {
    const commands = this.#commands?.events.filter(isDeliberate) ?? [];
    return html`<div class="row wraps">
        <a class="button primary" href=${labLink(student.simulation)}>Open their lab</a>
        <button @click=${once(() => forkLab({ simulation: student.simulation }))}>${icon("fork")}Fork it</button>
      </div>
      ${obstacle(student) ? html`<p class="callout">${obstacle(student)}</p>` : nothing}
      ${
        student.diagnosis.length > 0
          ? html`<h3>What is wrong in their cluster</h3>
              ${causeChain(student.diagnosis)}`
          : nothing
      }
      <h3>Commands</h3>
      ${eventList(commands)}
      ${this.#commands ? endOf(this.#commands, commands.length, html`<p class="muted">None yet.</p>`) : nothing}`;
  }

  /** @param {Api.StudentProgress} student */
  #ended(student) {
    const { className, assignment } = this.#scope;
    const open = async () => {
      const name = freshName(student.simulation);
      await call("POST", classPath(className, "students", this.subject, "review"), { name, assignment });
      location.hash = labLink(name);
    };
    return html`<p class="muted">The attempt has ended. Its score and its last state are kept.</p>
      <div class="row">
        <button class="primary" @click=${once(open)}>${icon("fork")}Open what they handed in</button>
      </div>`;
  }
}
