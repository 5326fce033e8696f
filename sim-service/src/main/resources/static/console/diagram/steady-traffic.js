/**
 * One request of each steady client. The simulation treats such traffic as a rate and announces only its changes, so
 * these hops are drawn from the overview.
 * @param {Api.Overview} overview @param {number} turn picks the endpoint
 * @returns {import("./messages.js").Hop[]}
 */
export function steadyHops(overview, turn) {
  return overview.traffic
    .filter((client) => client.effectiveRequestsPerSecond > 0)
    .flatMap((client) => {
      const host = /^(?:\w+:\/\/)?([^/:]*)/.exec(client.url)?.[1] ?? "";
      const ingress = overview.ingresses.find((each) => each.hosts.includes(host));
      const [name, namespace = "default"] = ingress ? [ingress.services[0], ingress.namespace] : host.split(".");
      const service = overview.services.find(
        (each) => each.clusterIP === host || (each.name === name && each.namespace === namespace),
      );
      if (!service) return [];
      const ready = service.endpoints.filter((endpoint) => endpoint.ready);
      const pod = ready[turn % ready.length]?.pod;
      const entry = `service/${service.namespace}/${service.name}`;
      const arrival = { kind: "client", from: ingress ? "ingress" : "client", to: entry, text: `GET ${client.url}` };
      return pod && client.successRate > 0
        ? [arrival, { ...arrival, from: entry, to: `pod/${service.namespace}/${pod}` }]
        : [arrival, { kind: "error", from: entry, to: "client", text: client.reason }];
    });
}
