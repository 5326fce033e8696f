import { cpu, memory, qualifiedName } from "../ui/format.js";
import { html, nothing, repeat } from "../ui/lit.js";
import { share } from "../ui/parts.js";

const NEAR_LIMIT = 0.9;
const MAX_BOXES_WHEN_GROUPED = 12;
/** Where the bar of a container with neither request nor limit ends. */
const OPEN_SCALE = { cpu: 500, mem: 512 * 2 ** 20 };
const PROBES = ["startup", "liveness", "readiness"];
const ON_ITS_WAY = /^(Pending|ContainerCreating|PodInitializing|Init:\d.*|Running|SchedulingGated)$/;

/** @param {Api.Pod} pod @returns {import("../ui/parts.js").Tone} */
export function toneOf(pod) {
  if (pod.status === "Terminating" || pod.phase === "Succeeded") return "quiet";
  if (pod.ready) return "good";
  return ON_ITS_WAY.test(pod.status) ? "warn" : "bad";
}

/** @param {Api.Pod[]} pods @param {import("./diagram.js").Scene} scene */
export function podBoxes(pods, scene) {
  if (!scene.grouped) return repeat(pods, qualifiedName, (pod) => podBox(pod, scene));
  const groups = [
    ...Map.groupBy(pods, (pod) => `${pod.namespace}/${pod.owner?.name} ${pod.status} ${pod.ready}`).values(),
  ];
  groups.sort((one, other) => Number(one[0]?.ready) - Number(other[0]?.ready));
  const omitted = groups.slice(MAX_BOXES_WHEN_GROUPED).flat().length;
  return html`${groups.slice(0, MAX_BOXES_WHEN_GROUPED).map((group) => groupBox(group, scene))}
  ${omitted > 0 ? html`<p class="aside">and ${omitted} more</p>` : nothing}`;
}

/** Selecting a group inspects its first Pod. @param {Api.Pod[]} group @param {import("./diagram.js").Scene} scene */
function groupBox(group, scene) {
  const [first] = group;
  if (!first) return nothing;
  const { namespace, name, owner } = first;
  return html`<button class="pod group ${toneOf(first)}" @click=${() => scene.select({ kind: "Pod", namespace, name })}>
    <span class="line"
      ><strong class="clip grow"
        >${owner ? qualifiedName({ namespace, name: owner.name }) : "Pods with no owner"}</strong
      ><b>× ${group.length}</b></span
    >
    <span class="line"><span class="status">${first.status}</span>${first.ready ? "ready" : "not ready"}</span>
  </button>`;
}

/** @param {Api.Pod} pod @param {import("./diagram.js").Scene} scene */
function podBox(pod, scene) {
  const { namespace, name } = pod;
  const object = { kind: "Pod", namespace, name };
  const containers = pod.containers.filter((container) => container.role !== "init" || container.running);
  return html`<button
    class="pod ${toneOf(pod)}"
    data-end="pod/${namespace}/${name}"
    aria-pressed=${scene.isSelected(object)}
    @click=${() => scene.select(object)}
  >
    <strong class="clip" title=${qualifiedName(pod)}>${qualifiedName(pod)}</strong>
    <span class="line">
      <span class="status clip grow">${pod.status}</span>
      <span>${pod.readyContainers}/${pod.totalContainers}<span class="unseen"> ready</span></span>
      <span title="Restarts">↻ ${pod.restarts}<span class="unseen"> restarts</span></span>
    </span>
    ${containers.map(
      (container) =>
        html`<span class="container" title=${container.name}>
          ${gauge("cpu", container.cpu, cpu)}${gauge("mem", container.memory, memory)}
          <span class="probes">${PROBES.map((probe) => light(probe, container.probes[probe] ?? "none"))}</span>
        </span>`,
    )}
  </button>`;
}

/** The bar ends at the limit, and its tick is the request. @param {"cpu" | "mem"} label @param {Api.Amounts} amounts @param {(amount: number) => string} format */
function gauge(label, { used, request, limit, throttled }, format) {
  const end = limit || Math.max(2 * request || OPEN_SCALE[label], used);
  const alarm = throttled ? "throttled" : limit > 0 && used >= NEAR_LIMIT * limit ? "near its limit" : "";
  const words = `${label} ${format(used)}, request ${request ? format(request) : "none"}, limit ${limit ? format(limit) : "none"} ${alarm}`;
  return html`<span class="gauge ${alarm ? "alarming" : ""}" role="img" aria-label=${words} title=${words}>
    <span>${label} ${format(used)}${alarm ? " !" : ""}</span>
    <span class="bar ${alarm ? "bad" : "info"} ${limit ? "" : "endless"}">
      <span class="fill" .style=${`width:${share(used, end)}`}></span>
      ${request ? html`<span class="tick" .style=${`left:${share(request, end)}`}></span>` : nothing}
    </span>
  </span>`;
}

/** @param {string} probe @param {string} state */
function light(probe, state) {
  const words = `${probe} probe: ${state}`;
  return html`<i class=${state} role="img" aria-label=${words} title=${words}
    >${state === "failing" ? "!" : probe.charAt(0).toUpperCase()}</i
  >`;
}
