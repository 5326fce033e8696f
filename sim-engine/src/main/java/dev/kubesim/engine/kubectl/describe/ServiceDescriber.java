package dev.kubesim.engine.kubectl.describe;

import com.google.common.collect.Lists;
import dev.kubesim.engine.apiserver.tables.Cells;
import dev.kubesim.engine.model.EndpointSlice;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.Kinds;
import dev.kubesim.engine.model.KubeObject;
import dev.kubesim.engine.model.Resource;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/** Describes a Service with the ready endpoints of each port. */
final class ServiceDescriber implements Describer {
    @Override
    public void describe(Resource service, Description out, Lookup lookup) {
        JsonObject spec = service.spec();
        out.identity(service)
                .metadata(service)
                .field("Selector", Cells.labels(spec.object("selector")))
                .field("Type", spec.get("type"))
                .optional("IP Family Policy", spec.get("ipFamilyPolicy"))
                .field("IP Families", Cells.orNone(String.join(",", spec.strings("ipFamilies"))))
                .field("IP", spec.get("clusterIP"))
                .field("IPs", Cells.orNone(String.join(",", spec.strings("clusterIPs"))))
                .optional("External IPs", String.join(",", spec.strings("externalIPs")))
                .optional("Desired LoadBalancer IP", spec.get("loadBalancerIP"))
                .optional("External Name", spec.get("externalName"))
                .optional(
                        "LoadBalancer Ingress",
                        service.status().object("loadBalancer").objects("ingress").stream()
                                .map(ServiceDescriber::ingress)
                                .collect(Collectors.joining(", ")));
        for (JsonObject port : spec.objects("ports")) {
            String name = port.string("name", Cells.UNSET);
            String protocol = "/" + port.string("protocol");
            out.row("Port:", name, port.integer("port") + protocol)
                    .field("TargetPort", port.get("targetPort").asText() + protocol);
            if (port.has("nodePort")) {
                out.row("NodePort:", name, port.integer("nodePort") + protocol);
            }
            out.field("Endpoints", endpoints(service, port.string("name"), lookup));
        }
        out.field("Session Affinity", spec.get("sessionAffinity"))
                .optional("External Traffic Policy", spec.get("externalTrafficPolicy"))
                .optional("Internal Traffic Policy", spec.get("internalTrafficPolicy"))
                .optional("HealthCheck NodePort", spec.get("healthCheckNodePort"))
                .optional("LoadBalancer Source Ranges", String.join(",", spec.strings("loadBalancerSourceRanges")))
                .optional("Traffic Distribution", spec.get("trafficDistribution"));
    }

    private static String ingress(JsonObject ingress) {
        return ingress.string("ip", ingress.string("hostname"))
                + (ingress.has("ipMode") ? " (" + ingress.string("ipMode") + ")" : "");
    }

    static String endpoints(KubeObject service, String portName, Lookup lookup) {
        List<JsonObject> slices = lookup.listIfAllowed(
                Kinds.ENDPOINT_SLICE,
                service.namespace(),
                EndpointSlice.ofService(service.name()).toString(),
                "");
        List<String> addresses = new ArrayList<>();
        for (EndpointSlice slice : Lists.transform(slices, EndpointSlice::new)) {
            slice.ports().stream()
                    .filter(port -> port.string("name").equals(portName))
                    .forEach(port -> slice.endpoints().stream()
                            .filter(EndpointSlice.Endpoint::isReady)
                            .forEach(endpoint -> addresses.add(endpoint.address() + ":" + port.integer("port"))));
        }
        return slices.isEmpty() ? Cells.NONE : Cells.firstThree(addresses);
    }
}
