import { call, simulationPath } from "../api/client.js";
import { EventWindow } from "../api/event-window.js";
import { forkLab } from "../home/new-lab.js";
import { endOf, eventList, isDeliberate } from "../panels/event-list.js";
import { once } from "../ui/buttons.js";
import { freshName } from "../ui/format.js";
import { icon } from "../ui/icons.js";
import { labLink } from "../ui/links.js";
import { html, nothing } from "../ui/lit.js";
import { causeChain, iconButton } from "../ui/parts.js";
import { newLinkDialog } from "./roster.js";
import { obstacle, standing } from "./standing.js";

/** One student: what holds them up, what they typed, and the ways into their lab. */
export class StudentDetail {
  #commands;
  #classPath;

  /** @param {Api.Student} student @param {string} classPath */
  constructor({ subject, simulation }, classPath) {
    this.subject = subject;
    this.simulation = simulation;
    this.#classPath = classPath;
    this.#commands = new EventWindow(simulationPath(simulation), { types: ["command"], abandoned: true });
  }

  /** Reads the latest commands. It does not wake the lab. @param {boolean} hasEnded */
  async read(hasEnded) {
    if (!hasEnded) await this.#commands.read();
  }

  /** @param {Api.StudentProgress} student @param {() => void} close */
  view(student, close) {
    if (student.endedAt) return this.#ended(student, close);
    const commands = this.#commands.events.filter(isDeliberate);
    return html`<section class="card student stack" aria-label="Student">
      <div class="row">
        <h2 class="name">${student.subject}</h2>
        ${standing(student)}<span class="grow"></span>${iconButton("close", "Close", close)}
      </div>
      <div class="row wraps">
        <a class="button primary" href=${labLink(student.simulation)}>Open their lab</a>
        <button @click=${once(() => forkLab({ simulation: student.simulation }))}>${icon("fork")}Fork it</button>
        <button @click=${() => newLinkDialog(this.#classPath, this.subject)}>New link…</button>
      </div>
      ${obstacle(student) ? html`<p class="callout">${obstacle(student)}</p>` : nothing}
      ${
        student.diagnosis.length > 0
          ? html`<h3>What is wrong in their cluster</h3>
              ${causeChain(student.diagnosis)}`
          : nothing
      }
      <h3>Commands</h3>
      ${eventList(commands)}${endOf(this.#commands, commands.length, html`<p class="muted">None yet.</p>`)}
    </section>`;
  }

  /** @param {Api.StudentProgress} student @param {() => void} close */
  #ended(student, close) {
    const open = async () => {
      const name = freshName(student.simulation);
      await call("POST", `${this.#classPath}/students/${encodeURIComponent(this.subject)}/review`, { name });
      location.hash = labLink(name);
    };
    return html`<section class="card student stack" aria-label="Student">
      <div class="row">
        <h2 class="name">${student.subject}</h2>
        ${standing(student)}<span class="grow"></span>${iconButton("close", "Close", close)}
      </div>
      <p class="muted">The lab has expired or been deleted. Its score and its last state are kept.</p>
      <div class="row">
        <button class="primary" @click=${once(open)}>${icon("fork")}Open what they handed in</button>
      </div>
    </section>`;
  }
}
