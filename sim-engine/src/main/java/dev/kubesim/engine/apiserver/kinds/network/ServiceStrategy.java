package dev.kubesim.engine.apiserver.kinds.network;

import dev.kubesim.engine.apiserver.rules.Write;
import dev.kubesim.engine.apiserver.validation.Defaults;
import dev.kubesim.engine.apiserver.validation.Field;
import dev.kubesim.engine.apiserver.validation.Format;
import dev.kubesim.engine.apiserver.validation.IpRules;
import dev.kubesim.engine.apiserver.validation.KindRules;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.Resource;
import dev.kubesim.engine.model.ServiceSpec;
import java.util.List;
import java.util.function.Consumer;

/** The rules of a Service. */
public final class ServiceStrategy extends KindRules {
    private static final JsonObject INITIAL_STATUS = JsonObject.of("loadBalancer", JsonObject.EMPTY);
    private static final int AFFINITY_SECONDS = 10_800;

    public ServiceStrategy() {
        super(Format.DNS_1035_LABEL);
    }

    @Override
    public JsonObject defaults(JsonObject service) {
        JsonObject defaulted = service.update("spec", ServiceStrategy::specDefaults);
        return !new ServiceSpec(defaulted.object("spec")).isLoadBalancer()
                ? defaulted
                : defaulted.updateIfPresent(
                        "status",
                        status -> status.updateIfPresent(
                                "loadBalancer",
                                balancer -> balancer.updateEach(
                                        "ingress",
                                        ingress ->
                                                ingress.has("ip") ? ingress.withDefault("ipMode", "VIP") : ingress)));
    }

    @Override
    public JsonObject prepare(JsonObject service, Write write) {
        if (!write.subresource().isEmpty()) {
            return service;
        }
        JsonObject old = write.old();
        JsonObject spec = service.object("spec");
        if (old != null) {
            spec = ServiceUpdates.carriedOver(new ServiceSpec(spec), new ServiceSpec(old.object("spec")));
        }
        JsonObject prepared = service.with(
                "spec", new ServiceAllocator(new Resource(service).name(), write).allocate(new ServiceSpec(spec)));
        return old == null || !new ServiceSpec(spec).isLoadBalancer()
                ? prepared.with("status", INITIAL_STATUS)
                : prepared;
    }

    @Override
    public boolean createsOnUpdate() {
        return true;
    }

    @Override
    protected void check(Field root, Write write) {
        if (write.old() != null) {
            ServiceUpdates.check(root.at("spec"), new ServiceSpec(write.old().object("spec")));
        }
        ServiceRules.check(root);
    }

    @Override
    protected void checkStatus(Field root, JsonObject old, Write write) {
        Field ingresses = root.at("status").at("loadBalancer").at("ingress");
        if (!ingresses.isEmpty() && !root.at("spec").at("type").is("LoadBalancer")) {
            ingresses.forbidden("may only be used when `spec.type` is 'LoadBalancer'");
            return;
        }
        for (Field ingress : ingresses.items()) {
            ingress.at("ip").ifSet(IpRules::check);
            ingress.at("ipMode").oneOfIfSet("Proxy", "VIP");
            ingress.at("hostname").checkUnlessEmpty(Format.DNS_SUBDOMAIN);
        }
    }

    @Override
    protected void warn(Field root, Write write) {
        Field spec = root.at("spec");
        ServiceSpec view = new ServiceSpec(spec.object());
        Consumer<String> warnings = write.warnings();
        if (root.at("metadata").at("annotations").has("service.kubernetes.io/topology-aware-hints")) {
            warnings.accept(
                    "annotation service.kubernetes.io/topology-aware-hints is deprecated, please use service.kubernetes.io/topology-mode instead");
        }
        spec.at("clusterIPs").items().forEach(address -> IpRules.warn(address, warnings));
        if (view.isHeadless()) {
            for (String key : List.of("loadBalancerIP", "externalIPs")) {
                spec.at(key).ifSet(field -> warnings.accept(field.path() + " is ignored for headless services"));
            }
            if (!spec.at("sessionAffinity").is("None")) {
                warnings.accept("spec.SessionAffinity is ignored for headless services");
            }
        }
        spec.at("externalIPs").items().forEach(address -> IpRules.warn(address, warnings));
        IpRules.warn(spec.at("loadBalancerIP"), warnings);
        spec.at("loadBalancerSourceRanges").items().forEach(range -> IpRules.warnOfBlock(range, warnings));
        if (view.isExternalName() && spec.has("externalIPs")) {
            warnings.accept("spec.externalIPs is ignored when spec.type is \"ExternalName\"");
        } else if (!view.isExternalName() && spec.has("externalName")) {
            warnings.accept("spec.externalName is ignored when spec.type is not \"ExternalName\"");
        }
    }

    private static JsonObject specDefaults(JsonObject given) {
        JsonObject spec = Defaults.text(Defaults.text(given, "sessionAffinity", "None"), "type", "ClusterIP")
                .updateEach("ports", ServiceStrategy::portDefaults);
        spec = switch (spec.string("sessionAffinity")) {
            case "None" -> spec.without("sessionAffinityConfig");
            case "ClientIP" ->
                spec.update(
                        "sessionAffinityConfig",
                        config -> config.update(
                                "clientIP", client -> client.withDefault("timeoutSeconds", AFFINITY_SECONDS)));
            default -> spec;
        };
        ServiceSpec view = new ServiceSpec(spec);
        spec = view.isExternallyAccessible() ? Defaults.text(spec, "externalTrafficPolicy", "Cluster") : spec;
        spec = view.isExternalName() ? spec : spec.withDefault("internalTrafficPolicy", "Cluster");
        return view.isLoadBalancer() ? spec.withDefault("allocateLoadBalancerNodePorts", true) : spec;
    }

    private static JsonObject portDefaults(JsonObject port) {
        boolean hasTarget =
                port.integer("targetPort") != 0 || !port.string("targetPort").isEmpty();
        return Defaults.protocol(hasTarget ? port : port.with("targetPort", port.integer("port")));
    }

    @Override
    protected void warnOfStatus(Field root, Consumer<String> warnings) {
        IpRules.warnOfLoadBalancer(root.at("status"), warnings);
    }
}
