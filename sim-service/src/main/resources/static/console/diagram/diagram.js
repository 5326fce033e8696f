import { finds } from "../api/search.js";
import { guard, html, nothing, repeat } from "../ui/lit.js";
import { count, identityOf } from "../ui/format.js";
import { cut, openLists, ranked } from "../ui/more.js";
import { redraw } from "../ui/screen.js";
import { controlPlane } from "./control-plane.js";
import { addOns, entrances } from "./edges.js";
import { Messages } from "./messages.js";
import { nodeCard, waitingCard } from "./node-card.js";
import { HEALTH } from "./pod-box.js";
import { drawWires } from "./wiring.js";

/** Past this many Pods, those of one owner and status are drawn as one box. */
const MAX_SINGLE_PODS = 200;
const MAX_NODES = 60;
/** So many fit side by side, and keep their places whatever befalls them. */
const NODES_IN_SIGHT = 3;

/**
 * What each box needs to know of the whole.
 * @typedef {object} Scene
 * @property {Api.Overview} overview
 * @property {boolean} grouped
 * @property {boolean} isNarrowed
 * @property {Set<string>} openGroups
 * @property {(key: string) => void} toggleGroup
 * @property {(node: string) => void} showPodsOn
 * @property {(object: Api.Reference) => void} select
 * @property {(object: Api.Reference) => boolean} isSelected
 */

/** What a diagram shows: a lab, or a moment of a replay. @typedef {Pick<import("../lab/lab.js").Lab, "selection" | "focus" | "isNarrowed" | "narrow" | "select">} Subject */

/** The cluster as boxes on a bus. A box's `data-end` is its name in `message` events. */
export class Diagram {
  #allControllers = false;
  /** @type {Set<string>} */
  #openGroups = new Set();
  #stale = false;
  /** @type {import("../lab/lab.js").Focus | undefined} */
  #drawnFocus;
  /** @type {HTMLElement | null} */
  #board = null;
  #resizes = new ResizeObserver(() => this.#board && drawWires(this.#board));
  #lab;
  #messages;

  /** @param {Subject} lab @param {AbortSignal} signal @param {import("../lab/lab.js").Lab} [live] whose messages travel on it */
  constructor(lab, signal, live) {
    this.#lab = lab;
    this.#messages = live && new Messages(live, () => this.#board, signal);
    signal.addEventListener("abort", () => this.#resizes.disconnect());
  }

  /** @param {Api.EventOf<"message">} event */
  carry(event) {
    this.#messages?.add({ ...event.data, text: event.message });
  }

  /** @param {Api.Overview} overview */
  view(overview) {
    return html`<div class="diagram" tabindex="-1">
        ${guard([overview, this.#lab.selection, this.#allControllers, this.#openGroups, openLists()], () => this.#boxes(overview))}
      </div>
      ${this.#messages?.legend()}`;
  }

  drawn() {
    if (!this.#stale) return;
    this.#stale = false;
    const board = document.querySelector(".board");
    if (!(board instanceof HTMLElement)) return;
    if (board !== this.#board) this.#resizes.observe(board);
    this.#board = board;
    drawWires(board);
    // In a small window, the control plane would hide what was looked for.
    if (this.#drawnFocus !== this.#lab.focus && this.#lab.isNarrowed) {
      board.parentElement?.scrollTo({ top: board.querySelector(".control-plane")?.clientHeight });
    }
    this.#drawnFocus = this.#lab.focus;
  }

  /** @param {Api.Overview} overview */
  #boxes(overview) {
    this.#stale = true;
    const chosen = this.#lab.selection;
    /** @type {Scene} */
    const scene = {
      overview,
      grouped: overview.pods.length > MAX_SINGLE_PODS,
      isNarrowed: this.#lab.isNarrowed,
      openGroups: this.#openGroups,
      toggleGroup: (key) => {
        this.#openGroups = new Set(this.#openGroups);
        if (!this.#openGroups.delete(key)) this.#openGroups.add(key);
        redraw();
      },
      showPodsOn: (node) => this.#lab.narrow({ namespace: "", search: `"${node}"` }),
      select: (object) => this.#lab.select(object),
      isSelected: (object) => chosen !== undefined && identityOf(object) === identityOf(chosen),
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
      <div class="nodes">${nodes(scene, this.#lab.focus.search)}</div>
      <div class="column right">${addOns(scene)}</div>
      <div class="packets" aria-hidden="true"></div>
    </div>`;
  }
}

/** @param {Scene} scene @param {string} search */
function nodes(scene, search) {
  const { overview } = scene;
  const podsByNode = Map.groupBy(overview.pods, (pod) => pod.node);
  const waiting = podsByNode.get("") ?? [];
  const names = new Set(overview.nodes.map((node) => node.name));
  const stranded = overview.pods.filter((pod) => pod.node && !names.has(pod.node));
  const podsOn = (/** @type {Api.Node} */ node) => podsByNode.get(node.name) ?? [];
  const isWanted = (/** @type {Api.Node} */ node) =>
    !scene.isNarrowed ||
    podsOn(node).length > 0 ||
    (search.trim() !== "" && finds(search, `Node ${node.name} ${node.ready ? "Ready" : "NotReady"}`));
  const found = overview.nodes
    .filter(isWanted)
    .sort((one, other) => one.name.localeCompare(other.name, "en", { numeric: true }));
  const { shown, more } = cut(
    "nodes",
    found.length > NODES_IN_SIGHT ? ranked(found, (node) => rankOf(node, podsOn(node))) : found,
    MAX_NODES,
    (rest) => count(rest.length, "more node"),
  );
  const nobody = scene.isNarrowed ? "No Pod or node matches." : "This cluster has no nodes.";
  return html`${waitingCard("On a node that does not exist", stranded, scene)}${waitingCard("Waiting for a node", waiting, scene)}
  ${repeat(
    shown,
    (node) => node.name,
    (node) => nodeCard(node, podsOn(node), scene),
  )}
  ${found.length + overview.pods.length === 0 ? html`<p class="aside">${nobody}</p>` : nothing}${more}`;
}

/** A node's own trouble comes before its Pods'. @param {Api.Node} node @param {Api.Pod[]} pods */
function rankOf(node, pods) {
  if (!node.ready || node.connected === false || node.pressures.length > 0) return -1;
  const own = node.unschedulable ? HEALTH.failed.rank : HEALTH.healthy.rank;
  return Math.min(own, ...pods.map((pod) => HEALTH[pod.health].rank));
}
