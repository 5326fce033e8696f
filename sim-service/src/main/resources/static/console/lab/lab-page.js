import { Diagram } from "../diagram/diagram.js";
import { Console } from "../terminal/console.js";
import { topBar } from "../ui/frame.js";
import { icon } from "../ui/icons.js";
import { classLink } from "../ui/links.js";
import { html, nothing } from "../ui/lit.js";
import { badge, connectionBanner, empty, loading, segments } from "../ui/parts.js";
import { redraw } from "../ui/screen.js";
import { clockControls } from "./clock.js";
import { counters } from "./counters.js";
import { focusBar } from "./focus-bar.js";
import { Lab } from "./lab.js";
import { SidePanel } from "./side-panel.js";

const TERMINAL_SIZES = /** @type {const} */ (["Small", "Half", "Full"]);

/** The diagram, the terminal beneath it and the panels beside it. @implements {Page} */
export class LabPage {
  /** @type {(typeof TERMINAL_SIZES)[number]} */
  #terminalSize = "Small";
  #identity;
  #lab;
  #diagram;
  #console;
  #side;

  /** @param {string} name @param {Api.Identity} identity @param {AbortSignal} signal */
  constructor(name, identity, signal) {
    this.title = name;
    this.#identity = identity;
    /** @type {Lab} */
    const lab = new Lab(name, identity, signal, {
      hop: (event) => this.#diagram.carry(event),
      selected: () => this.#side.inspect(),
    });
    this.#lab = lab;
    this.#diagram = new Diagram(lab, signal);
    this.#console = new Console(lab, signal);
    this.#side = new SidePanel(lab, signal);
  }

  view() {
    const { simulation, poller } = this.#lab;
    return html`<div class="lab">
      ${simulation ? skipLinks() : nothing}${topBar(this.#identity, this.#heading())}${connectionBanner(poller)}
      ${
        simulation
          ? html`<main class="workspace">
              <div class="stage" data-terminal=${this.#terminalSize}>
                ${this.#cluster(simulation)}${this.#terminal()}
              </div>
              ${this.#side.view()}
            </main>`
          : html`<main class="centered">
              ${poller.failure ? empty("alert", "This lab cannot be opened", html`<a href="#/">Back to your labs</a>`) : loading()}
            </main>`
      }
    </div>`;
  }

  drawn() {
    this.#diagram.drawn();
    this.#console.drawn();
  }

  #heading() {
    const { simulation, progress, instructs, name } = this.#lab;
    return html`${simulation?.class && instructs ? html`<a class="crumb" href=${classLink(simulation.class)}>${simulation.class}</a>` : nothing}
      <h1 class="crumb" title=${name}>${name}</h1>
      ${progress ? badge(progress.complete ? "good" : "info", `${progress.score} / ${progress.maxScore} points`) : nothing}
      ${simulation?.graded === false ? html`<span title="This lab runs no scenario, so it has no score">${badge("quiet", "Ungraded")}</span>` : nothing}
      <span class="grow"></span>${simulation ? clockControls(this.#lab, simulation.clock) : nothing}`;
  }

  /** @param {Api.Simulation} simulation */
  #cluster(simulation) {
    const { overview } = this.#lab;
    if (simulation.state === "failed") {
      const advice = `${simulation.failure ?? ""} Rewind it from the Timeline to go on.`;
      return html`<div class="cluster centered">${empty("alert", "This lab has failed", advice)}</div>`;
    }
    return overview
      ? html`<section class="cluster" aria-label="Cluster">
          ${counters(overview.counters)}${focusBar(this.#lab, overview)}${this.#diagram.view(overview)}
        </section>`
      : html`<div class="cluster centered">${loading()}</div>`;
  }

  #terminal() {
    return html`<section class="dock" aria-label="Terminal">
      <div class="dock-bar">
        ${icon("terminal")}<strong>Terminal</strong>
        <span class="grow">Tab completes · Ctrl-C interrupts · Shift-Tab leaves</span>
        ${segments("Terminal size", TERMINAL_SIZES, this.#terminalSize, (size) => {
          this.#terminalSize = size;
          redraw();
        })}
      </div>
      ${this.#console.element}
    </section>`;
  }
}

/** The diagram has hundreds of stops, and the terminal keeps Tab for itself. */
function skipLinks() {
  /** @param {string} label @param {string} selector */
  const skip = (label, selector) => {
    const go = () => /** @type {HTMLElement | null} */ (document.querySelector(selector))?.focus();
    return html`<button class="skip" @click=${go}>Skip to ${label}</button>`;
  };
  return [skip("the terminal", ".dock .xterm textarea"), skip("the panels", ".rail button")];
}
