/**
 * What can be done to a box: a kubectl command, or a fault.
 * @typedef {{label: string, command: string} | {label: string, fault: {type: string} & Record<string, unknown>}} Action
 */

const PROBE_FAULT_SECONDS = 60;
const SCALABLE = ["Deployment", "StatefulSet", "ReplicaSet"];
/** @type {Record<string, {type: string} & Record<string, unknown>>} */
const OUTAGES = {
  coredns: { type: "dns-outage" },
  registry: { type: "registry-outage" },
  scheduler: { type: "component-stop", component: "scheduler" },
  apiserver: { type: "component-stop", component: "apiserver" },
  "metrics-server": { type: "component-stop", component: "metrics-server" },
};

/** One word for the shell. @param {string} text */
export function word(text) {
  return /^[\w./-]+$/.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`;
}

/** The words by which kubectl finds an object, whatever its context's namespace. @param {Api.Reference} object */
function kubectlName({ kind, namespace, name }) {
  return word(`${kind.toLowerCase()}/${name}`) + (namespace ? ` -n ${word(namespace)}` : "");
}

/** Only those that apply as it stands. @param {Api.Reference} object @param {Api.Inspection} state @param {Api.Overview} overview @returns {Action[]} */
export function actionsFor(object, state, overview) {
  if (!state.exists || state.terminating) return [];
  switch (object.kind) {
    case "Pod":
      return podActions(object, state.pod);
    case "Node":
      return overview.nodes.filter((node) => node.name === object.name).flatMap(nodeActions);
    case "Controller":
      return [
        { label: "Stop for a minute", fault: { type: "component-stop", component: object.name, durationSeconds: 60 } },
      ];
    case "Component": {
      const outage = OUTAGES[object.name];
      return outage ? [{ label: "Stop for a minute", fault: { ...outage, durationSeconds: 60 } }] : [];
    }
    default:
      return [
        ...scaling(state.workload),
        { label: "Delete", command: `kubectl delete ${kubectlName(object)} --wait=false` },
      ];
  }
}

/** @param {Api.Reference} pod @param {Api.Pod | undefined} state @returns {Action[]} */
function podActions(pod, state) {
  const target = { pod: pod.name, namespace: pod.namespace };
  const remove = { label: "Delete", command: `kubectl delete ${kubectlName(pod)} --wait=false` };
  if (!state?.node || state.phase === "Succeeded" || state.phase === "Failed") return [remove];
  return [
    remove,
    { label: "Crash", fault: { type: "container-crash", target } },
    { label: "Fail readiness", fault: { type: "readiness-fail", target, durationSeconds: PROBE_FAULT_SECONDS } },
    { label: "Fail liveness", fault: { type: "liveness-fail", target, durationSeconds: PROBE_FAULT_SECONDS } },
    { label: "Leak memory", fault: { type: "memory-leak", target } },
    { label: "Burn CPU", fault: { type: "cpu-burn", target } },
  ];
}

/** @param {Api.Node} node @returns {Action[]} */
function nodeActions({ name, unschedulable, poweredOn, connected }) {
  const target = { node: name };
  return [
    unschedulable
      ? { label: "Uncordon", command: `kubectl uncordon ${word(name)}` }
      : { label: "Cordon", command: `kubectl cordon ${word(name)}` },
    { label: "Drain", command: `kubectl drain ${word(name)} --ignore-daemonsets --delete-emptydir-data` },
    poweredOn
      ? { label: "Power off", fault: { type: "node-kill", target } }
      : { label: "Power on", fault: { type: "node-restore", target } },
    ...(poweredOn
      ? [
          {
            label: connected ? "Cut off" : "Reconnect",
            fault: { type: connected ? "node-partition" : "node-restore", target },
          },
        ]
      : []),
  ];
}

/** @param {Api.Workload | undefined} workload @returns {Action[]} */
function scaling(workload) {
  if (!workload || !SCALABLE.includes(workload.kind)) return [];
  /** @param {string} label @param {number} replicas */
  const scale = (label, replicas) => ({
    label,
    command: `kubectl scale ${kubectlName(workload)} --replicas=${replicas}`,
  });
  return [
    scale("Scale up", workload.desired + 1),
    ...(workload.desired > 0 ? [scale("Scale down", workload.desired - 1)] : []),
  ];
}
