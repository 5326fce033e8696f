package dev.kubesim.engine.apiserver.kinds.network;

import dev.kubesim.engine.apiserver.validation.Field;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.ServiceSpec;

/** What an update of a Service keeps, drops and may not change. */
final class ServiceUpdates {
    private ServiceUpdates() {}

    /** What the server allocated is kept if the client leaves it out, and dropped if the new type has no use for it. */
    static JsonObject carriedOver(ServiceSpec updated, ServiceSpec old) {
        JsonObject spec = updated.json();
        if (!old.isExternalName() && !updated.isExternalName()) {
            spec = keep(spec, old, "clusterIP", "clusterIPs", "ipFamilies", "ipFamilyPolicy");
            if (!spec.string("clusterIP").equals(old.clusterIp())
                    && spec.get("clusterIPs").equals(old.json().get("clusterIPs"))) {
                spec = spec.without("clusterIPs");
            }
        } else if (!old.isExternalName()) {
            spec = dropUnchanged(
                    spec, old, "clusterIP", "clusterIPs", "ipFamilies", "ipFamilyPolicy", "internalTrafficPolicy");
        }
        if (old.hasNodePorts() && updated.hasNodePorts()) {
            spec = spec.updateEach("ports", port -> withOldNodePort(port, updated, old));
        } else if (old.hasNodePorts() && old.nodePorts().containsAll(updated.nodePorts())) {
            spec = spec.updateEach("ports", port -> port.without("nodePort"));
        }
        if (old.needsHealthCheckPort()) {
            spec = updated.needsHealthCheckPort()
                    ? keep(spec, old, "healthCheckNodePort")
                    : dropUnchanged(spec, old, "healthCheckNodePort");
        }
        if (old.isLoadBalancer() && !updated.isLoadBalancer()) {
            spec = dropUnchanged(spec, old, "allocateLoadBalancerNodePorts", "loadBalancerClass");
        }
        return old.isExternallyAccessible() && !updated.isExternallyAccessible()
                ? dropUnchanged(spec, old, "externalTrafficPolicy")
                : spec;
    }

    static void check(Field spec, ServiceSpec old) {
        ServiceSpec updated = new ServiceSpec(spec.object());
        Field addresses = spec.at("clusterIPs");
        if (!old.isExternalName()
                && !updated.isExternalName()
                && !addresses.isEmpty()
                && !old.clusterIp().equals(addresses.item(0).text())) {
            addresses.item(0).invalid(addresses.value(), "may not change once set");
        }
        Field balancerClass = spec.at("loadBalancerClass");
        if (old.isLoadBalancer()
                && updated.isLoadBalancer()
                && !balancerClass.value().equals(old.json().get("loadBalancerClass"))) {
            balancerClass.invalid(balancerClass.value(), "may not change once set");
        }
        Field healthCheck = spec.at("healthCheckNodePort");
        if (old.needsHealthCheckPort()
                && updated.needsHealthCheckPort()
                && !healthCheck.value().equals(old.json().get("healthCheckNodePort"))) {
            healthCheck.forbidden("field is immutable");
        }
    }

    private static JsonObject withOldNodePort(JsonObject port, ServiceSpec updated, ServiceSpec old) {
        return old.json().objects("ports").stream()
                .filter(before ->
                        port.integer("nodePort") == 0 && before.string("name").equals(port.string("name")))
                .map(before -> before.integer("nodePort"))
                .filter(nodePort -> !updated.nodePorts().contains(nodePort))
                .findFirst()
                .map(nodePort -> port.withUnlessEmpty("nodePort", nodePort))
                .orElse(port);
    }

    private static JsonObject keep(JsonObject spec, ServiceSpec old, String... keys) {
        JsonObject kept = spec;
        for (String key : keys) {
            kept = kept.has(key) ? kept : kept.withUnlessEmpty(key, old.json().get(key));
        }
        return kept;
    }

    private static JsonObject dropUnchanged(JsonObject spec, ServiceSpec old, String... keys) {
        JsonObject kept = spec;
        for (String key : keys) {
            kept = kept.get(key).equals(old.json().get(key)) ? kept.without(key) : kept;
        }
        return kept;
    }
}
