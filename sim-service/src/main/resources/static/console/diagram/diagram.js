import { guard, html, nothing, repeat } from "../ui/lit.js";
import { count } from "../ui/format.js";
import { redraw } from "../ui/screen.js";
import { controlPlane } from "./control-plane.js";
import { addOns, entrances } from "./edges.js";
import { Messages } from "./messages.js";
import { nodeCard, waitingCard } from "./node-card.js";
import { drawWires } from "./wiring.js";

/** Past this many Pods, those of one owner and status are drawn as one box. */
const MAX_SINGLE_PODS = 200;
const MAX_NODES = 60;

/**
 * What each box needs to know of the whole.
 * @typedef {object} Scene
 * @property {Api.Overview} overview
 * @property {boolean} grouped
 * @property {(object: Api.Reference) => void} select
 * @property {(object: Api.Reference) => boolean} isSelected
 */

/** The cluster as boxes on a bus. A box's `data-end` is its name in `message` events. */
export class Diagram {
  #allControllers = false;
  #stale = false;
  /** @type {HTMLElement | null} */
  #board = null;
  #resizes = new ResizeObserver(() => this.#board && drawWires(this.#board));
  #lab;
  #messages;

  /** @param {import("../lab/lab.js").Lab} lab @param {AbortSignal} signal */
  constructor(lab, signal) {
    this.#lab = lab;
    this.#messages = new Messages(lab, () => this.#board, signal);
    signal.addEventListener("abort", () => this.#resizes.disconnect());
  }

  /** @param {Api.EventOf<"message">} event */
  carry(event) {
    this.#messages.add({ ...event.data, text: event.message });
  }

  /** @param {Api.Overview} overview */
  view(overview) {
    return html`<div class="diagram">
        ${guard([overview, this.#lab.selection, this.#allControllers], () => this.#boxes(overview))}
      </div>
      ${this.#messages.legend()}`;
  }

  drawn() {
    if (!this.#stale) return;
    this.#stale = false;
    const board = document.querySelector(".board");
    if (!(board instanceof HTMLElement)) return;
    if (board !== this.#board) this.#resizes.observe(board);
    this.#board = board;
    drawWires(board);
  }

  /** @param {Api.Overview} overview */
  #boxes(overview) {
    this.#stale = true;
    const chosen = this.#lab.selection;
    /** @type {Scene} */
    const scene = {
      overview,
      grouped: overview.counters.pods > MAX_SINGLE_PODS,
      select: (object) => this.#lab.select(object),
      isSelected: (object) =>
        object.kind === chosen?.kind && object.name === chosen.name && object.namespace === chosen.namespace,
    };
    const toggleControllers = () => {
      this.#allControllers = !this.#allControllers;
      redraw();
    };
    return html`<div class="board">
      <svg class="wires" aria-hidden="true"><path /></svg>
      ${controlPlane(scene, this.#allControllers, toggleControllers)}
      <div class="bus"></div>
      <div class="column left">${entrances(scene)}</div>
      <div class="nodes">${nodes(scene)}</div>
      <div class="column right">${addOns(scene)}</div>
      <div class="packets" aria-hidden="true"></div>
    </div>`;
  }
}

/** @param {Scene} scene */
function nodes(scene) {
  const { overview } = scene;
  const podsByNode = Map.groupBy(overview.pods, (pod) => pod.node);
  const waiting = podsByNode.get("") ?? [];
  const byName = overview.nodes.toSorted((one, other) => one.name.localeCompare(other.name, "en", { numeric: true }));
  // In a large cluster, the nodes in trouble are the ones worth the room.
  const shown =
    byName.length > MAX_NODES
      ? byName.sort((one, other) => Number(one.ready) - Number(other.ready)).slice(0, MAX_NODES)
      : byName;
  const omitted = [
    ...(byName.length > MAX_NODES ? [count(byName.length - MAX_NODES, "more node")] : []),
    ...(overview.omittedPods > 0 ? [count(overview.omittedPods, "more Pod")] : []),
  ];
  return html`${waiting.length > 0 ? waitingCard(waiting, scene) : nothing}
  ${repeat(
    shown,
    (node) => node.name,
    (node) => nodeCard(node, podsByNode.get(node.name) ?? [], scene),
  )}
  ${shown.length === 0 ? html`<p class="aside">This cluster has no nodes.</p>` : nothing}
  ${omitted.length > 0 ? html`<p class="aside">Not drawn: ${omitted.join(" and ")}. kubectl lists them all.</p>` : nothing}`;
}
