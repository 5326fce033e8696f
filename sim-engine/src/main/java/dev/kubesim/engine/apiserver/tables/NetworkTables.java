package dev.kubesim.engine.apiserver.tables;

import static dev.kubesim.engine.apiserver.tables.Cells.NONE;
import static dev.kubesim.engine.apiserver.tables.Cells.UNSET;
import static dev.kubesim.engine.apiserver.tables.Cells.firstThree;
import static dev.kubesim.engine.apiserver.tables.Cells.labels;
import static dev.kubesim.engine.apiserver.tables.Cells.loadBalancerAddresses;
import static dev.kubesim.engine.apiserver.tables.Cells.or;
import static dev.kubesim.engine.apiserver.tables.Cells.orNone;
import static dev.kubesim.engine.apiserver.tables.Cells.selector;
import static dev.kubesim.engine.apiserver.tables.TablePrinter.named;

import com.google.common.base.Ascii;
import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.ObjectKey;
import dev.kubesim.engine.model.Resource;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/** Services, their endpoints, Ingress and addresses. */
final class NetworkTables {
    private NetworkTables() {}

    static ImmutableMap<String, TablePrinter> printers() {
        return ImmutableMap.<String, TablePrinter>builder()
                .put("services", services())
                .put(
                        "endpoints",
                        named().text("Endpoints", NetworkTables::endpoints).age())
                .put("endpointslices.discovery.k8s.io", endpointSlices())
                .put("ingresses.networking.k8s.io", ingresses())
                .put(
                        "ingressclasses.networking.k8s.io",
                        named().text("Controller", object -> object.spec().string("controller"))
                                .text("Parameters", NetworkTables::parameters)
                                .age())
                .put(
                        "networkpolicies.networking.k8s.io",
                        named().text(
                                        "Pod-Selector",
                                        object -> selector(object.spec().object("podSelector")))
                                .age())
                .put(
                        "ipaddresses.networking.k8s.io",
                        named().text("ParentRef", object -> parent(object.spec().object("parentRef"))))
                .put(
                        "servicecidrs.networking.k8s.io",
                        named().text(
                                        "CIDRs",
                                        object -> String.join(",", object.spec().strings("cidrs")))
                                .age())
                .buildOrThrow();
    }

    private static TablePrinter services() {
        return named().text("Type", service -> service.spec().string("type"))
                .text("Cluster-IP", service -> orNone(service.spec().string("clusterIP")))
                .text("External-IP", NetworkTables::externalAddresses)
                .text(
                        "Port(s)",
                        service -> orNone(service.spec().objects("ports").stream()
                                .map(NetworkTables::port)
                                .collect(Collectors.joining(","))))
                .age()
                .wide("Selector", service -> labels(service.spec().object("selector")));
    }

    private static String externalAddresses(Resource service) {
        List<String> external = service.spec().strings("externalIPs");
        return switch (service.spec().string("type")) {
            case "ExternalName" -> service.spec().string("externalName");
            case "LoadBalancer" ->
                or(String.join(",", Iterables.concat(loadBalancerAddresses(service), external)), "<pending>");
            default -> orNone(String.join(",", external));
        };
    }

    private static String port(JsonObject port) {
        return port.integer("port") + (port.integer("nodePort") > 0 ? ":" + port.integer("nodePort") : "") + "/"
                + port.string("protocol");
    }

    private static String endpoints(Resource endpoints) {
        List<JsonObject> subsets = endpoints.json().objects("subsets");
        List<String> addresses = new ArrayList<>();
        for (JsonObject subset : subsets) {
            List<String> suffixes = Lists.transform(subset.objects("ports"), port -> ":" + port.integer("port"));
            for (String suffix : suffixes.isEmpty() ? List.of("") : suffixes) {
                subset.objects("addresses").forEach(address -> addresses.add(address.string("ip") + suffix));
            }
        }
        return subsets.isEmpty() ? NONE : firstThree(addresses);
    }

    private static TablePrinter endpointSlices() {
        return named().text("AddressType", slice -> slice.json().string("addressType"))
                .text(
                        "Ports",
                        slice -> or(
                                firstThree(Lists.transform(
                                        slice.json().objects("ports"),
                                        port -> or(port.get("port").asText(), port.string("name", "*")))),
                                UNSET))
                .text(
                        "Endpoints",
                        slice -> or(
                                firstThree(slice.json().objects("endpoints").stream()
                                        .flatMap(endpoint -> endpoint.strings("addresses").stream())
                                        .toList()),
                                UNSET))
                .age();
    }

    private static TablePrinter ingresses() {
        return named().text("Class", ingress -> ingress.spec().string("ingressClassName", NONE))
                .text(
                        "Hosts",
                        ingress -> or(
                                firstThree(ingress.spec().objects("rules").stream()
                                        .map(rule -> rule.string("host"))
                                        .filter(host -> !host.isEmpty())
                                        .toList()),
                                "*"))
                .text("Address", ingress -> String.join(",", loadBalancerAddresses(ingress)))
                .text("Ports", ingress -> ingress.spec().array("tls").isEmpty() ? "80" : "80, 443")
                .age();
    }

    private static String parameters(Resource ingressClass) {
        JsonObject parameters = ingressClass.spec().object("parameters");
        String group = parameters.has("apiGroup") ? "." + parameters.string("apiGroup") : "";
        return parameters.isEmpty() ? NONE : parameters.string("kind") + group + "/" + parameters.string("name");
    }

    private static String parent(JsonObject reference) {
        String group = reference.string("group").isEmpty() ? "" : "." + reference.string("group");
        return Ascii.toLowerCase(reference.string("resource") + group) + "/"
                + new ObjectKey(reference.string("namespace"), reference.string("name"));
    }
}
