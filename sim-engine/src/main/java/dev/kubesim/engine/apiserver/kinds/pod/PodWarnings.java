package dev.kubesim.engine.apiserver.kinds.pod;

import com.google.common.collect.ImmutableMap;
import dev.kubesim.engine.apiserver.rules.Write;
import dev.kubesim.engine.apiserver.validation.Field;
import dev.kubesim.engine.apiserver.validation.Format;
import dev.kubesim.engine.apiserver.validation.IpRules;
import dev.kubesim.engine.model.Quantity;
import dev.kubesim.engine.text.GoStrings;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** What Kubernetes accepts in a Pod or a template, but warns of. */
public final class PodWarnings {
    private static final ImmutableMap<String, String> DEPRECATED_NODE_LABELS = ImmutableMap.of(
            "beta.kubernetes.io/arch", "deprecated since v1.14; use \"kubernetes.io/arch\" instead",
            "beta.kubernetes.io/os", "deprecated since v1.14; use \"kubernetes.io/os\" instead",
            "failure-domain.beta.kubernetes.io/region",
                    "deprecated since v1.17; use \"topology.kubernetes.io/region\" instead",
            "failure-domain.beta.kubernetes.io/zone",
                    "deprecated since v1.17; use \"topology.kubernetes.io/zone\" instead",
            "beta.kubernetes.io/instance-type",
                    "deprecated since v1.17; use \"node.kubernetes.io/instance-type\" instead",
            "node-role.kubernetes.io/master", "use \"node-role.kubernetes.io/control-plane\" instead");
    private static final ImmutableMap<String, String> DEPRECATED_SOURCES = ImmutableMap.of(
            "photonPersistentDisk", "deprecated in v1.11, non-functional in v1.16+",
            "gitRepo", "deprecated in v1.11, and disabled by default in v1.33+",
            "scaleIO", "deprecated in v1.16, non-functional in v1.22+",
            "flocker", "deprecated in v1.22, non-functional in v1.25+",
            "storageos", "deprecated in v1.22, non-functional in v1.25+",
            "quobyte", "deprecated in v1.22, non-functional in v1.25+",
            "glusterfs", "deprecated in v1.25, non-functional in v1.26+",
            "cephfs", "deprecated in v1.28, non-functional in v1.31+",
            "rbd", "deprecated in v1.28, non-functional in v1.31+");
    private static final ImmutableMap<String, String> DEPRECATED_ANNOTATIONS = ImmutableMap.of(
            "scheduler.alpha.kubernetes.io/critical-pod",
                    "non-functional in v1.16+; use the \"priorityClassName\" field instead",
            "security.alpha.kubernetes.io/sysctls", "non-functional in v1.11+; use the \"sysctls\" field instead",
            "security.alpha.kubernetes.io/unsafe-sysctls",
                    "non-functional in v1.11+; use the \"sysctls\" field instead");
    private static final String USE_SECCOMP_FIELD =
            "non-functional in v1.27+; use the \"seccompProfile\" field instead";

    /** Each port is compared with the earlier ones of its number, and nobody reads more warnings than this gives. */
    private static final int MAX_PORTS_COMPARED = 5;

    private final Field spec;
    private final Field annotations;
    private final Consumer<String> warnings;

    private PodWarnings(Field template, Consumer<String> warnings) {
        this.spec = template.at("spec");
        this.annotations = template.at("metadata").at("annotations");
        this.warnings = warnings;
    }

    /** For a Pod or a template. */
    public static void template(Field template, Consumer<String> warnings) {
        PodWarnings all = new PodWarnings(template, warnings);
        all.placement();
        all.annotations();
        all.volumes();
        all.duplicates();
        PodSpecRules.allContainers(all.spec).forEach(all::container);
        all.ports();
        all.missingSelectors();
        all.spec.at("dnsConfig").at("nameservers").items().forEach(address -> IpRules.warn(address, warnings));
        all.spec.at("hostAliases").items().forEach(alias -> IpRules.warn(alias.at("ip"), warnings));
    }

    /** Warns, on creation, of a name that will not do as a hostname. */
    public static void hostnameFrom(Field root, String use, Write write) {
        List<String> problems =
                Format.DNS_LABEL.problems(root.at("metadata").at("name").text());
        if (write.old() == null && !problems.isEmpty()) {
            write.warnings()
                    .accept("metadata.name: " + use
                            + ", which can result in surprising behavior; a DNS label is recommended: ["
                            + String.join(" ", problems) + "]");
        }
    }

    public static void fractionalBytes(Field amount, Consumer<String> warnings) {
        if (Quantity.from(amount.value()).amount().stripTrailingZeros().scale() > 0) {
            warnings.accept(
                    amount.path() + ": fractional byte value \"" + amount.text() + "\" is invalid, must be an integer");
        }
    }

    public static void deprecatedSources(Field holder, Consumer<String> warnings) {
        DEPRECATED_SOURCES.forEach((type, message) -> holder.at(type, type.equals("storageos") ? "storageOS" : type)
                .ifSet(source -> warnings.accept(source.path() + ": " + message)));
    }

    /** The message for a label of nodes that is no longer set, if it is one. */
    public static Optional<String> deprecationOf(String nodeLabel) {
        return Optional.ofNullable(DEPRECATED_NODE_LABELS.get(nodeLabel));
    }

    private void warn(Field field, String message) {
        warnings.accept(field.path() + ": " + message);
    }

    public static void nodeSelectorTerm(Field term, Consumer<String> warnings) {
        for (Field requirement : term.at("matchExpressions").items()) {
            nodeLabel(requirement.at("key"), warnings);
            for (Field value : requirement.at("values").items()) {
                Format.LABEL_VALUE
                        .problems(value.text())
                        .forEach(problem ->
                                warnings.accept(value.path() + ": " + value.text() + " is invalid, " + problem));
            }
        }
    }

    public static void nodeSelector(Field selector, Consumer<String> warnings) {
        selector.at("matchExpressions").items().forEach(requirement -> nodeLabel(requirement.at("key"), warnings));
        Field labels = selector.at("matchLabels");
        labels.object()
                .keys()
                .forEach(label -> deprecationOf(label)
                        .ifPresent(message -> warnings.accept(labels.path() + "." + label + ": " + message)));
    }

    private static void nodeLabel(Field key, Consumer<String> warnings) {
        deprecationOf(key.text())
                .ifPresent(message -> warnings.accept(key.path() + ": " + key.text() + " is " + message));
    }

    private void placement() {
        DEPRECATED_NODE_LABELS.forEach(
                (label, message) -> spec.at("nodeSelector").entry(label).ifSet(entry -> warn(entry, message)));
        Field affinity = spec.at("affinity").at("nodeAffinity");
        List<Field> terms = new ArrayList<>(
                affinity.at(PlacementRules.REQUIRED).at("nodeSelectorTerms").items());
        affinity.at(PlacementRules.PREFERRED).items().forEach(preferred -> terms.add(preferred.at("preference")));
        terms.forEach(term -> nodeSelectorTerm(term, warnings));
        spec.at("topologySpreadConstraints").items().forEach(constraint -> {
            nodeLabel(constraint.at("topologyKey"), warnings);
            missingSelector(constraint);
        });
    }

    private void annotations() {
        DEPRECATED_ANNOTATIONS.forEach((key, message) -> annotations.entry(key).ifSet(entry -> warn(entry, message)));
    }

    private void volumes() {
        for (Field volume : spec.at("volumes").items()) {
            deprecatedSources(volume, warnings);
            ClaimSpecRules.warn(volume.at("ephemeral").at("volumeClaimTemplate").at("spec"), warnings);
        }
        spec.object().objects("volumes").forEach(volume -> OverlappingFiles.warn(volume, warnings));
    }

    private void duplicates() {
        Set<String> addresses = new TreeSet<>();
        for (Field alias : spec.at("hostAliases").items()) {
            if (!addresses.add(alias.at("ip").text())) {
                warn(
                        alias.at("ip"),
                        "duplicate ip " + GoStrings.quote(alias.at("ip").text()));
            }
        }
        Set<String> secrets = new TreeSet<>();
        List<Field> names = spec.at("imagePullSecrets").items().stream()
                .map(secret -> secret.at("name"))
                .toList();
        for (Field name : names) {
            if (!secrets.add(name.text())) {
                warn(name, "duplicate name " + GoStrings.quote(name.text()));
            }
        }
        names.stream().filter(Field::isEmpty).forEach(name -> warn(name, "invalid empty name \"\""));
        Stream.of("memory", "ephemeral-storage")
                .forEach(resource -> fractionalBytes(spec.at("overhead").entry(resource), warnings));
        if (!spec.at("securityContext").has("seccompProfile")) {
            annotations.entry(PodAnnotations.POD_SECCOMP).ifSet(entry -> warn(entry, USE_SECCOMP_FIELD));
        }
    }

    private void container(Field container) {
        String name = container.at("name").text();
        Field context = container.at("securityContext");
        if (!context.has("seccompProfile")) {
            annotations
                    .entry(PodAnnotations.CONTAINER_SECCOMP_PREFIX + name)
                    .ifSet(entry -> warn(entry, USE_SECCOMP_FIELD));
        }
        Field appArmor = annotations.entry(PodAnnotations.APP_ARMOR_PREFIX + name);
        if (appArmor.isSet()
                && !PodAnnotations.appArmorProfile(appArmor.text())
                        .equals(spec.at("securityContext").at("appArmorProfile").value())) {
            warn(appArmor, "deprecated since v1.30; use the \"appArmorProfile\" field instead");
        }
        for (String resource : List.of("memory", "ephemeral-storage")) {
            fractionalBytes(container.at("resources").at("limits").entry(resource), warnings);
            fractionalBytes(container.at("resources").at("requests").entry(resource), warnings);
        }
        Set<String> defined = new TreeSet<>();
        for (Field variable : container.at("env").items()) {
            String variableName = variable.at("name").text();
            String reference = "$(" + variableName + ")";
            boolean buildsOnIt = variable.at("value").text().contains(reference)
                    && !variable.at("value").is(reference);
            if (!defined.add(variableName) && !buildsOnIt) {
                warn(
                        variable,
                        "hides previous definition of " + GoStrings.quote(variableName)
                                + ", which may be dropped when using apply");
            }
        }
    }

    private void ports() {
        List<Field> ports = PodSpecRules.allContainers(spec).stream()
                .flatMap(container -> container.at("ports").items().stream())
                .toList();
        Map<String, List<Field>> byNumber = new TreeMap<>();
        for (Field port : ports) {
            if (port.has("hostIP") && !port.has("hostPort")) {
                warn(
                        port,
                        "hostIP set without hostPort: {Name:" + port.at("name").text() + " HostPort:0 ContainerPort:"
                                + port.at("containerPort").number() + " Protocol:"
                                + port.at("protocol").text() + " HostIP:"
                                + port.at("hostIP").text() + "}");
            }
            List<Field> earlier = byNumber.computeIfAbsent(
                    port.at("protocol").text() + port.at("containerPort").number(), unused -> new ArrayList<>());
            earlier.forEach(other -> comparePorts(port, other));
            if (earlier.size() < MAX_PORTS_COMPARED) {
                earlier.add(port);
            }
        }
        Map<String, Field> byName = new TreeMap<>();
        for (Field port : ports) {
            Field namesake =
                    port.has("name") ? byName.putIfAbsent(port.at("name").text(), port) : null;
            if (namesake != null) {
                warn(
                        port,
                        "duplicate port name " + GoStrings.quote(port.at("name").text()) + " with " + namesake.path()
                                + ", services and probes that select ports by name will use " + namesake.path());
            }
        }
    }

    private void comparePorts(Field port, Field other) {
        if (other.object().without("name").equals(port.object().without("name"))) {
            warn(port, "duplicate port definition with " + other.path());
        } else if (!other.has("hostPort") || !port.has("hostPort")) {
            warn(port, "overlapping port definition with " + other.path());
        } else if (other.at("hostPort").number() == port.at("hostPort").number()
                && other.has("hostIP") != port.has("hostIP")) {
            warn(port, "dangerously ambiguous port definition with " + other.path());
        }
    }

    private void missingSelectors() {
        if (spec.at("terminationGracePeriodSeconds").number() < 0) {
            warn(
                    spec.at("terminationGracePeriodSeconds"),
                    "must be >= 0; negative values are invalid and will be treated as 1");
        }
        for (String kind : List.of("podAffinity", "podAntiAffinity")) {
            Field affinity = spec.at("affinity").at(kind);
            affinity.at(PlacementRules.REQUIRED).items().forEach(this::missingSelector);
            affinity.at(PlacementRules.PREFERRED)
                    .items()
                    .forEach(preferred -> missingSelector(preferred.at("podAffinityTerm")));
        }
    }

    private void missingSelector(Field term) {
        if (!term.has("labelSelector")) {
            warn(term.at("labelSelector"), "a null labelSelector results in matching no pod");
        }
    }
}
