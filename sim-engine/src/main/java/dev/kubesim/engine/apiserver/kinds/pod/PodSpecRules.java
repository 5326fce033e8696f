package dev.kubesim.engine.apiserver.kinds.pod;

import dev.kubesim.engine.apiserver.validation.Field;
import dev.kubesim.engine.apiserver.validation.Format;
import dev.kubesim.engine.apiserver.validation.Hosts;
import dev.kubesim.engine.apiserver.validation.IpRules;
import dev.kubesim.engine.apiserver.validation.Metadata;
import dev.kubesim.engine.model.JsonObject;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/** The rules of a Pod's spec as a whole, in the order in which Kubernetes reports them. */
public final class PodSpecRules {
    private static final int MAX_NAMESERVERS = 3;
    private static final int MAX_SEARCH_PATHS = 32;
    private static final int MAX_SEARCH_CHARACTERS = 2048;

    private PodSpecRules() {}

    public static void template(Field template) {
        Field spec = template.at("spec");
        Metadata.template(template);
        PodAnnotations.check(template.holding(template.at("metadata").value()).at("annotations"), spec);
        check(spec, "");
        PodAnnotations.checkAgreementWithFields(template.at("metadata").at("annotations"), spec);
        if (!spec.at("ephemeralContainers").isEmpty()) {
            spec.at("ephemeralContainers").forbidden("ephemeral containers not allowed in pod template");
        }
    }

    static void check(Field spec, String podName) {
        Map<String, JsonObject> volumes = VolumeRules.check(spec.at("volumes"), podName);
        Set<String> claims = resourceClaims(spec.at("resourceClaims"));
        new ContainerRules(spec, volumes, claims).checkAll();
        ResourceRules.podLevel(spec, claims);
        hostNetwork(spec);
        spec.at("restartPolicy").requireOneOf("Always", "OnFailure", "Never");
        spec.at("dnsPolicy").requireOneOf("ClusterFirstWithHostNet", "ClusterFirst", "Default", "None");
        Metadata.labels(spec.at("nodeSelector"));
        SecurityRules.pod(spec);
        PlacementRules.affinity(spec.at("affinity"));
        dns(spec.at("dnsConfig"), spec.at("dnsPolicy").is("None"));
        spec.at("readinessGates")
                .items()
                .forEach(gate -> gate.at("conditionType").check(Format.QUALIFIED_NAME));
        PlacementRules.schedulingGates(spec.at("schedulingGates"));
        PlacementRules.spreadConstraints(spec.at("topologySpreadConstraints"));
        SecurityRules.hostProcess(spec);
        SecurityRules.hostUsers(spec);
        spec.at("serviceAccountName").checkUnlessEmpty(Format.DNS_SUBDOMAIN);
        spec.at("nodeName").checkUnlessEmpty(Format.DNS_SUBDOMAIN);
        spec.at("activeDeadlineSeconds").ifSet(deadline -> deadline.between(1, Integer.MAX_VALUE));
        spec.at("hostname").checkUnlessEmpty(Format.DNS_LABEL);
        spec.at("subdomain").checkUnlessEmpty(Format.DNS_LABEL);
        PlacementRules.tolerations(spec.at("tolerations"));
        for (Field alias : spec.at("hostAliases").items()) {
            IpRules.check(alias.at("ip"));
            alias.at("hostnames").items().forEach(name -> name.check(Format.DNS_SUBDOMAIN));
        }
        spec.at("priorityClassName").checkUnlessEmpty(Format.DNS_SUBDOMAIN);
        spec.at("runtimeClassName").checkIfSet(Format.DNS_SUBDOMAIN);
        spec.at("preemptionPolicy").ifSet(policy -> policy.requireOneOf("PreemptLowerPriority", "Never"));
        spec.at("overhead").ifSet(ResourceRules::overhead);
        spec.at("os").ifSet(os -> OperatingSystemRules.check(os, spec));
    }

    /** The init containers, then the ordinary ones, then the ephemeral ones. */
    static List<Field> allContainers(Field spec) {
        List<Field> containers = new ArrayList<>(spec.at("initContainers").items());
        containers.addAll(spec.at("containers").items());
        containers.addAll(spec.at("ephemeralContainers").items());
        return containers;
    }

    private static Set<String> resourceClaims(Field claims) {
        Set<String> names = new TreeSet<>();
        for (Field claim : claims.items()) {
            Field name = claim.at("name");
            if (names.contains(name.text())) {
                name.duplicate();
            } else if (name.require()) {
                name.check(Format.DNS_LABEL);
                names.add(name.text());
            }
            if (claim.has("resourceClaimName") == claim.has("resourceClaimTemplateName")) {
                claim.invalidStructure(
                        "core.v1.PodResourceClaim",
                        claim.has("resourceClaimName")
                                ? "at most one of `resourceClaimName` or `resourceClaimTemplateName` may be specified"
                                : "must specify one of: `resourceClaimName`, `resourceClaimTemplateName`");
            }
            claim.at("resourceClaimName").checkIfSet(Format.DNS_SUBDOMAIN);
            claim.at("resourceClaimTemplateName").checkIfSet(Format.DNS_SUBDOMAIN);
        }
        return names;
    }

    private static void hostNetwork(Field spec) {
        if (!spec.at("hostNetwork").isTrue()) {
            return;
        }
        for (Field container : spec.at("containers").items()) {
            for (Field port : container.at("ports").items()) {
                long hostPort = port.at("hostPort").number();
                if (hostPort != 0 && hostPort != port.at("containerPort").number()) {
                    port.at("hostPort").invalid("must match `containerPort` when `hostNetwork` is true");
                }
            }
        }
    }

    private static void dns(Field config, boolean isOnlySource) {
        Field nameservers = config.at("nameservers");
        if (isOnlySource
                && !(config.requireSet("must provide `dnsConfig` when `dnsPolicy` is None")
                        && nameservers.require("must provide at least one DNS nameserver when `dnsPolicy` is None"))) {
            return;
        }
        if (nameservers.size() > MAX_NAMESERVERS) {
            nameservers.invalid("must not have more than " + MAX_NAMESERVERS + " nameservers");
        }
        nameservers.items().forEach(IpRules::check);
        Field searches = config.at("searches");
        if (searches.size() > MAX_SEARCH_PATHS) {
            searches.invalid("must not have more than " + MAX_SEARCH_PATHS + " search paths");
        }
        if (String.join(" ", searches.texts()).length() > MAX_SEARCH_CHARACTERS) {
            searches.invalid("must not have more than " + MAX_SEARCH_CHARACTERS
                    + " characters (including spaces) in the search list");
        }
        for (Field search : searches.items()) {
            String domain = search.text();
            if (!domain.equals(".")) {
                search.holding(Hosts.withoutFinalDot(domain)).check(Format.DNS_SUBDOMAIN_WITH_UNDERSCORE);
            }
        }
        config.at("options")
                .items()
                .forEach(option -> option.holding(option.at("name").value()).require("must not be empty"));
    }
}
