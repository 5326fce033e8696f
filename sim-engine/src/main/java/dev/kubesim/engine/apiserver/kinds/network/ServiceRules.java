package dev.kubesim.engine.apiserver.kinds.network;

import com.google.common.base.Splitter;
import dev.kubesim.engine.apiserver.validation.Field;
import dev.kubesim.engine.apiserver.validation.Format;
import dev.kubesim.engine.apiserver.validation.Hosts;
import dev.kubesim.engine.apiserver.validation.IpRules;
import dev.kubesim.engine.apiserver.validation.Metadata;
import dev.kubesim.engine.apiserver.validation.Ports;
import dev.kubesim.engine.apiserver.validation.Shown;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.ServiceSpec;
import dev.kubesim.engine.text.IpAddress;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/** What must hold of a Service once its addresses have been allocated. */
final class ServiceRules {
    private static final String ONLY_FOR_BALANCERS = "may only be used when `type` is 'LoadBalancer'";
    private static final String NOT_FOR_EXTERNAL_NAME = "may not be set for ExternalName services";
    private static final int MAX_AFFINITY_SECONDS = 86_400;

    private ServiceRules() {}

    static void check(Field root) {
        Field spec = root.at("spec");
        ServiceSpec view = new ServiceSpec(spec.object());
        if (!view.isHeadless() && !view.isExternalName()) {
            spec.at("ports").require();
        }
        if (view.isExternalName()) {
            externalName(spec);
        } else if (view.hasNodePorts() && view.isHeadless()) {
            spec.at("clusterIPs")
                    .item(0)
                    .invalid("may not be set to 'None' for " + spec.at("type").text() + " services");
        }
        ports(spec.at("ports"));
        Metadata.labels(spec.at("selector"));
        spec.at("sessionAffinity").requireOneOf("ClientIP", "None");
        if (spec.at("sessionAffinity").is("ClientIP")) {
            spec.at("sessionAffinityConfig")
                    .at("clientIP")
                    .at("timeoutSeconds")
                    .between(1, MAX_AFFINITY_SECONDS, "must be greater than 0 and less than " + MAX_AFFINITY_SECONDS);
        }
        if (!view.isExternalName()) {
            addresses(spec);
        }
        for (Field address : spec.at("externalIPs").items()) {
            IpRules.check(address).ifPresent(valid -> IpRules.checkRoutable(address));
        }
        spec.at("type").requireOneOf("ClusterIP", "ExternalName", "LoadBalancer", "NodePort");
        collisions(spec);
        balancer(root, view);
        trafficPolicies(spec, view);
        spec.at("trafficDistribution").oneOfIfSet("PreferClose", "PreferSameZone", "PreferSameNode");
    }

    static void addresses(Field spec) {
        Field addresses = spec.at("clusterIPs");
        if (spec.at("clusterIP").isEmpty() && !addresses.isEmpty()) {
            addresses.invalid("must be empty when `clusterIP` is not specified");
        } else if (!addresses.isEmpty()
                && !addresses.item(0).is(spec.at("clusterIP").text())) {
            addresses.invalid("first value must match `clusterIP`");
        }
        Set<String> families = new TreeSet<>();
        for (Field family : spec.at("ipFamilies").items()) {
            family.oneOf(List.of("IPv4", "IPv6"));
            family.unique(families);
        }
        spec.at("ipFamilyPolicy").oneOfIfSet("PreferDualStack", "RequireDualStack", "SingleStack");
        for (int index = 0; index < addresses.size(); index++) {
            Field address = addresses.item(index);
            String family = index < spec.at("ipFamilies").size()
                    ? spec.at("ipFamilies").item(index).text()
                    : "";
            if (index > 0 || !address.is("None")) {
                IpRules.check(address)
                        .filter(parsed -> family.equals(parsed.isV4() ? "IPv6" : "IPv4"))
                        .ifPresent(parsed ->
                                address.invalid("expected an " + family + " value as indicated by `ipFamilies["
                                        + addresses.texts().indexOf(address.text()) + "]`"));
            } else if (addresses.size() > 1) {
                addresses.invalid("'None' must be the first and only value");
            }
        }
        if (addresses.size() == 2
                && addresses.texts().stream()
                                .flatMap(text -> IpAddress.parse(text).stream())
                                .filter(IpAddress::isV4)
                                .count()
                        == 2) {
            addresses.invalid("may specify no more than one IP for each IP family");
        } else if (addresses.size() > 2) {
            addresses.invalid("may only hold up to 2 values");
        }
    }

    private static void externalName(Field spec) {
        List.of("clusterIPs", "ipFamilies", "ipFamilyPolicy")
                .forEach(key -> spec.at(key).forbid(NOT_FOR_EXTERNAL_NAME));

        spec.at("externalName")
                .holding(Hosts.withoutFinalDot(spec.at("externalName").text()))
                .require(Format.DNS_SUBDOMAIN);
    }

    private static void ports(Field ports) {
        Set<String> names = new TreeSet<>();
        for (Field port : ports.items()) {
            if (ports.size() > 1 || !port.at("name").isEmpty()) {
                port.at("name").require(Format.DNS_LABEL);
            }
            if (!port.at("name").isEmpty()) {
                port.at("name").unique(names);
            }
            Ports.number(port.at("port"));
            Ports.protocol(port.at("protocol"));
            Ports.numberOrName(port.at("targetPort"));
            port.at("appProtocol").checkIfSet(Format.QUALIFIED_NAME);
        }
    }

    private static void collisions(Field spec) {
        List<Field> ports = spec.at("ports").items();
        List<Field> exposed =
                ports.stream().filter(port -> port.at("nodePort").number() != 0).toList();
        if (spec.at("type").is("ClusterIP")) {
            exposed.forEach(port -> port.at("nodePort").forbidden("may not be used when `type` is 'ClusterIP'"));
        }
        Set<String> seen = new TreeSet<>();
        for (Field port : exposed) {
            if (!seen.add(port.at("protocol").text() + port.at("nodePort").number())) {
                port.at("nodePort").duplicate();
            }
        }
        seen.clear();
        for (Field port : ports) {
            JsonObject identity = JsonObject.of(
                    "protocol",
                    port.at("protocol").text(),
                    "port",
                    port.at("port").number());
            if (!seen.add(identity.toString())) {
                port.duplicateAs(Shown.internal(identity, "core.v1.ServicePort"));
            }
        }
    }

    private static void balancer(Field root, ServiceSpec view) {
        Field spec = root.at("spec");
        Field ranges = spec.at("loadBalancerSourceRanges", "LoadBalancerSourceRanges");
        Field annotation =
                root.at("metadata").at("annotations").entry("service.beta.kubernetes.io/load-balancer-source-ranges");
        if (!view.isLoadBalancer()) {
            (ranges.isSet() ? ranges : annotation).forbid(ONLY_FOR_BALANCERS);
        }
        ranges.items()
                .forEach(range -> IpRules.checkBlock(range.holding(range.text().strip())));
        if (!ranges.isSet() && !annotation.text().isBlank()) {
            Splitter.on(',')
                    .trimResults()
                    .split(annotation.text())
                    .forEach(range -> IpRules.checkBlock(annotation.holding(range)));
        }
        if (view.isLoadBalancer()) {
            spec.at("loadBalancerClass").checkIfSet(Format.QUALIFIED_NAME);
        } else {
            spec.at("allocateLoadBalancerNodePorts").forbid(ONLY_FOR_BALANCERS);
            spec.at("loadBalancerClass").forbid(ONLY_FOR_BALANCERS);
        }
    }

    private static void trafficPolicies(Field spec, ServiceSpec view) {
        Field external = spec.at("externalTrafficPolicy");
        if (view.isExternallyAccessible()) {
            external.requireOneOf("Cluster", "Local");
        } else if (!external.isEmpty()) {
            external.invalid("may only be set for externally-accessible services");
        }
        if (view.needsHealthCheckPort()) {
            Ports.number(spec.at("healthCheckNodePort"));
        } else if (spec.at("healthCheckNodePort").number() != 0) {
            spec.at("healthCheckNodePort")
                    .invalid("may only be set when `type` is 'LoadBalancer' and `externalTrafficPolicy` is 'Local'");
        }
        spec.at("internalTrafficPolicy").oneOfIfSet("Cluster", "Local");
    }
}
