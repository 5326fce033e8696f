import { ActivityPanel } from "../panels/activity.js";
import { AutoscalingPanel } from "../panels/autoscaling.js";
import { ChaosPanel } from "../panels/chaos.js";
import { Inspector } from "../panels/inspector.js";
import { NoticesPanel } from "../panels/not-simulated.js";
import { PreviewPanel } from "../panels/preview.js";
import { ScenarioPanel } from "../panels/scenario.js";
import { SchedulingPanel } from "../panels/scheduling.js";
import { SettingsPanel } from "../panels/settings.js";
import { TimelinePanel } from "../panels/timeline.js";
import { WorkloadsPanel } from "../panels/workloads.js";
import { icon } from "../ui/icons.js";
import { html, nothing, repeat } from "../ui/lit.js";
import { badge } from "../ui/parts.js";
import { redraw } from "../ui/screen.js";

/** @typedef {{name: string, picture: import("../ui/icons.js").IconName, panel: Panel}} Tab */

/** The rail of tabs, and the panel that is open. Choosing the open tab again gives its room to the diagram. */
export class SidePanel {
  /** Empty when closed. @type {string | undefined} */
  #chosen;
  /** @type {Tab[]} */
  #tabs;
  #lab;

  /** @param {import("./lab.js").Lab} lab @param {AbortSignal} signal */
  constructor(lab, signal) {
    this.#lab = lab;
    this.#tabs = [
      { name: "Scenario", picture: "flag", panel: new ScenarioPanel(lab) },
      { name: "Workloads", picture: "layers", panel: new WorkloadsPanel(lab) },
      { name: "Inspect", picture: "search", panel: new Inspector(lab, signal) },
      { name: "Preview", picture: "globe", panel: new PreviewPanel(lab, signal) },
      { name: "Activity", picture: "activity", panel: new ActivityPanel(lab) },
      { name: "Notices", picture: "alert", panel: new NoticesPanel(lab) },
      { name: "Scheduling", picture: "place", panel: new SchedulingPanel(lab) },
      { name: "Autoscaling", picture: "trend", panel: new AutoscalingPanel(lab) },
      { name: "Chaos", picture: "bolt", panel: new ChaosPanel(lab) },
      { name: "Timeline", picture: "history", panel: new TimelinePanel(lab) },
      { name: "Settings", picture: "sliders", panel: new SettingsPanel(lab) },
    ];
  }

  /** @param {string} name */
  open(name) {
    this.#chosen = name;
    this.#tabs.find((tab) => tab.name === name)?.panel.opened?.();
    redraw();
  }

  /** Shows the selection, and takes the keyboard there. */
  inspect() {
    this.open("Inspect");
    requestAnimationFrame(() => focus(".panel"));
  }

  view() {
    const tabs = this.#tabs.filter((tab) => tab.name !== "Scenario" || this.#lab.scenario);
    const open = this.#chosen === undefined ? tabs[0] : tabs.find((tab) => tab.name === this.#chosen);
    return html`<nav class="rail" aria-label="Panels">
        ${tabs.map(
          (tab) =>
            html`<button aria-expanded=${tab === open} @click=${() => this.open(tab === open ? "" : tab.name)}>
              ${icon(tab.picture)}${tab.name} ${tally(tab.panel)}
            </button>`,
        )}
      </nav>
      ${repeat(
        open ? [open] : [],
        (tab) => tab.name,
        (tab) =>
          html`<section class="panel" aria-label=${tab.name} tabindex="0" @keydown=${leaveOnEscape}>
            ${tab.panel.view()}
          </section>`,
      )}`;
  }
}

/** @param {Panel} panel */
function tally({ tally = 0 }) {
  return tally > 0 ? badge("warn", tally > 99 ? "99+" : String(tally)) : nothing;
}

/** Back to the selected box, or else to the panel's tab. @param {KeyboardEvent} event */
function leaveOnEscape(event) {
  if (event.key !== "Escape" || event.target instanceof HTMLInputElement) return;
  if (!focus(".workspace:has(.panel[aria-label=Inspect]) .board [aria-pressed=true]"))
    focus(".rail [aria-expanded=true]");
}

/** @param {string} selector */
function focus(selector) {
  const element = document.querySelector(selector);
  if (element instanceof HTMLElement) element.focus();
  return element !== null;
}
