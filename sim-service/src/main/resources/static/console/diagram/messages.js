import { browserMemory } from "../api/storage.js";
import { html } from "../ui/lit.js";
import { redraw } from "../ui/screen.js";
import { steadyHops } from "./steady-traffic.js";
import { route } from "./wiring.js";

/** @typedef {{kind: string, from: string, to: string, text: string}} Hop */

/** Each kind has letters as well as a colour. */
const KINDS = new Map([
  ["request", "Rq"],
  ["response", "Rs"],
  ["store", "St"],
  ["watch", "W"],
  ["runtime", "Rt"],
  ["pull", "Pl"],
  ["probe", "Pr"],
  ["client", "C"],
  ["metrics", "M"],
  ["dns", "D"],
  ["heartbeat", "H"],
  ["error", "!"],
]);

/** A rollout makes hundreds of hops in an instant. They leave one by one, and past this many the oldest are skipped. */
const MAX_WAITING = 48;
const DEPARTURE_MILLIS = 90;
const STEADY_MILLIS = 1200;
const PIXELS_PER_MILLI = 0.45;
const LIT_MILLIS = 700;

const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

/** Moves messages along the diagram's wires. */
export class Messages {
  /** By kind and ends, so that repeats travel as one. @type {Map<string, Hop>} */
  #waiting = new Map();
  #hidden = new Set(browserMemory.read("hidden-messages", /** @type {string[]} */ ([])));
  #ticker = Object.assign(document.createElement("p"), { className: "ticker clip" });
  #board;

  /** @param {import("../lab/lab.js").Lab} lab @param {() => HTMLElement | null} board @param {AbortSignal} signal */
  constructor(lab, board, signal) {
    this.#board = board;
    let turn = 0;
    const timers = [
      setInterval(() => this.#depart(), DEPARTURE_MILLIS),
      setInterval(() => {
        if (
          lab.overview &&
          lab.simulation?.clock.mode === "running" &&
          !lab.poller.reconnecting &&
          !reducedMotion.matches
        ) {
          steadyHops(lab.overview, turn++).forEach((hop) => this.add(hop));
        }
      }, STEADY_MILLIS),
    ];
    signal.addEventListener("abort", () => timers.forEach(clearInterval));
  }

  /** @param {Hop} hop */
  add(hop) {
    if (this.#hidden.has(hop.kind) || document.hidden) return;
    this.#waiting.set(`${hop.kind} ${hop.from} ${hop.to}`, hop);
    if (this.#waiting.size > MAX_WAITING) this.#take();
  }

  /** The legend is also the filter. */
  legend() {
    return html`<div class="legend" role="group" aria-label="Kinds of message to show">
      ${[...KINDS].map(
        ([kind, letters]) =>
          html`<button aria-pressed=${!this.#hidden.has(kind)} @click=${() => this.#toggle(kind)}>
            <span class="packet ${kind}" aria-hidden="true">${letters}</span>${kind}
          </button>`,
      )}
      ${this.#ticker}
    </div>`;
  }

  /** @param {string} kind */
  #toggle(kind) {
    if (!this.#hidden.delete(kind)) this.#hidden.add(kind);
    browserMemory.write("hidden-messages", [...this.#hidden]);
    redraw();
  }

  #take() {
    const [oldest] = this.#waiting;
    if (oldest) this.#waiting.delete(oldest[0]);
    return oldest?.[1];
  }

  #depart() {
    const hop = this.#take();
    const board = this.#board();
    if (!hop || !board?.offsetParent) return;
    this.#ticker.textContent = `${hop.from} → ${hop.to}: ${hop.text}`;
    const [from, to] = [boxOf(hop.from, board), boxOf(hop.to, board)];
    if (!from || !to) {
      // A Pod that is gone or grouped has no box, and must not hold up the rest.
      this.#depart();
      return;
    }
    light(from);
    if (reducedMotion.matches) light(to);
    else travel(hop.kind, route(from, to, board), board);
  }
}

/** A controller that is not drawn is stood in for by their common box, and "kube-proxy" by the first node's. @param {string} end @param {HTMLElement} board */
function boxOf(end, board) {
  const group = end.startsWith("controller/") ? "controller" : end;
  const box =
    board.querySelector(`[data-end="${CSS.escape(end)}"]`) ??
    board.querySelector(`[data-end="${CSS.escape(group)}"], [data-end^="${CSS.escape(end)}/"]`);
  return box instanceof HTMLElement ? box : undefined;
}

/** @param {HTMLElement} box */
function light(box) {
  if (box.hasAttribute("data-lit")) return;
  box.toggleAttribute("data-lit", true);
  setTimeout(() => box.removeAttribute("data-lit"), LIT_MILLIS);
}

/** @param {string} kind @param {import("./wiring.js").Point[]} points @param {HTMLElement} board */
function travel(kind, points, board) {
  let length = 0;
  const stops = points.map(([x, y], index) => {
    const [lastX, lastY] = points[index - 1] ?? [x, y];
    length += Math.hypot(x - lastX, y - lastY);
    return { transform: `translate(${x}px, ${y}px)`, distance: length };
  });
  if (length === 0) return;
  const packet = Object.assign(document.createElement("span"), {
    className: `packet ${kind}`,
    textContent: KINDS.get(kind),
  });
  board.querySelector(".packets")?.append(packet);
  const keyframes = stops.map(({ transform, distance }) => ({ transform, offset: distance / length }));
  const flight = packet.animate(keyframes, {
    duration: Math.min(2500, 400 + length / PIXELS_PER_MILLI),
    easing: "ease-in-out",
  });
  flight.onfinish = () => packet.remove();
}
