import { icon } from "../ui/icons.js";
import { html } from "../ui/lit.js";

/**
 * A box that is wired to the bus.
 * @param {import("./diagram.js").Scene} scene
 * @param {{end: string, title: string, picture: import("../ui/icons.js").IconName, detail: string, troubled?: boolean}} box
 */
export function station(scene, { end, title, picture, detail, troubled = false }) {
  const stopped = scene.overview.components.some((component) => component.name === end && component.running === false);
  const object = { kind: "Component", name: end };
  return html`<button
    class="station ${stopped || troubled ? "bad" : ""}"
    data-end=${end}
    data-wired
    aria-pressed=${scene.isSelected(object)}
    @click=${() => scene.select(object)}
  >
    <strong>${icon(picture)}${title}</strong><small>${stopped ? "Stopped" : detail}</small>
  </button>`;
}
