import { field, openDialog } from "../ui/dialogs.js";
import { qualifiedName } from "../ui/format.js";
import { html } from "../ui/lit.js";

/**
 * Asks for a steady client. What it offers works as it stands: a name that is free, and a Service that exists.
 * @param {import("../lab/lab.js").Lab} lab @param {Api.Named} [preferred] a Service @param {number} [rate]
 */
export function trafficDialog(lab, preferred, rate = 50) {
  const { services = [], traffic = [] } = lab.overview ?? {};
  const service =
    services.find((each) => preferred && qualifiedName(each) === qualifiedName(preferred)) ??
    services.find((each) => each.namespace !== "kube-system" && qualifiedName(each) !== "kubernetes");
  const url = service ? `http://${service.name}.${service.namespace}:${service.ports[0] ?? 80}` : "";
  const help = service ? undefined : "No Service is in sight. kubectl expose makes one.";
  let name = "visitors";
  for (let number = 2; traffic.some((client) => client.name === name); number++) name = `visitors-${number}`;
  openDialog({
    title: "Steady traffic",
    confirm: "Start",
    body: () =>
      html`${field("Name", "name", { value: name, required: true })}
      ${field("URL", "url", { value: url, placeholder: "http://SERVICE.NAMESPACE", required: true, help })}
      ${field("Requests a second", "rate", { type: "number", value: rate, required: true })}`,
    submit: ({ name = "", url, rate }) =>
      lab.change("PUT", `/traffic/${encodeURIComponent(name)}`, { url, requestsPerSecond: Number(rate) }),
  });
}
