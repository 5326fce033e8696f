package dev.kubesim.engine.scheduler;

import dev.kubesim.engine.model.Container;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.KubeObject;
import dev.kubesim.engine.model.Node;
import dev.kubesim.engine.model.Pod;
import dev.kubesim.engine.model.Quantity;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;

/** The filters of docs/scheduler.md, written as plainly as possible and sharing no code with the plugins. */
record Formulas(List<Node> nodes, List<Pod> placed) {
    private static final String REQUIRED = "requiredDuringSchedulingIgnoredDuringExecution";

    /** The first filter that refuses the node, or "". */
    String firstRefusal(Pod pod, Node node) {
        Map<String, Boolean> passes = new LinkedHashMap<>();
        passes.put(
                "NodeUnschedulable",
                !node.spec().bool("unschedulable")
                        || tolerates(
                                pod, JsonObject.of("key", "node.kubernetes.io/unschedulable", "effect", "NoSchedule")));
        passes.put("TaintToleration", toleratesAll(pod, node));
        passes.put("NodeAffinity", selects(pod, node));
        passes.put("NodePorts", on(node).noneMatch(other -> !Collections.disjoint(hostPorts(pod), hostPorts(other))));
        passes.put(
                "NodeResourcesFit",
                on(node).count() < amount(node.allocatable(), "pods") / 1000
                        && Stream.of("cpu", "memory", "example.com/gpu")
                                .allMatch(resource -> request(pod, resource) == 0
                                        || request(pod, resource)
                                                        + on(node).mapToLong(other -> request(other, resource))
                                                                .sum()
                                                <= amount(node.allocatable(), resource)));
        passes.put(
                "PodTopologySpread",
                pod.spec().objects("topologySpreadConstraints").stream()
                        .allMatch(constraint -> spreads(pod, constraint, node)));
        passes.put(
                "InterPodAffinity",
                isAttracted(pod, node)
                        && placed.stream()
                                .noneMatch(other -> repels(pod, other, node, nodeOf(other))
                                        || repels(other, pod, node, nodeOf(other))));
        return passes.entrySet().stream()
                .filter(entry -> !entry.getValue())
                .map(Map.Entry::getKey)
                .findFirst()
                .orElse("");
    }

    private Stream<Pod> on(Node node) {
        return placed.stream().filter(pod -> pod.nodeName().equals(node.name()));
    }

    private Node nodeOf(Pod pod) {
        return nodes.stream()
                .filter(node -> node.name().equals(pod.nodeName()))
                .findFirst()
                .orElseThrow();
    }

    private static boolean toleratesAll(Pod pod, Node node) {
        return node.spec().objects("taints").stream()
                .allMatch(taint -> taint.string("effect").equals("PreferNoSchedule") || tolerates(pod, taint));
    }

    private static boolean tolerates(Pod pod, JsonObject taint) {
        return pod.spec().objects("tolerations").stream()
                .anyMatch(toleration -> Stream.of("key", "effect")
                                .allMatch(field -> !toleration.has(field)
                                        || toleration.get(field).equals(taint.get(field)))
                        && (toleration.string("operator").equals("Exists")
                                || toleration.get("value").equals(taint.get("value"))));
    }

    private static boolean selects(Pod pod, Node node) {
        List<JsonObject> terms =
                pod.spec().at("affinity", "nodeAffinity", REQUIRED).objects("nodeSelectorTerms");
        return matches(JsonObject.of("matchLabels", pod.spec().object("nodeSelector")), node)
                && (terms.isEmpty() || terms.stream().anyMatch(term -> matches(term, node)));
    }

    private static boolean matches(JsonObject selector, KubeObject object) {
        return object.labels()
                        .toMap()
                        .entrySet()
                        .containsAll(selector.object("matchLabels").toMap().entrySet())
                && selector.objects("matchExpressions").stream()
                        .allMatch(expression -> expression.string("operator").equals("In")
                                == expression
                                        .array("values")
                                        .items()
                                        .contains(object.labels().get(expression.string("key"))));
    }

    private static List<Integer> hostPorts(Pod pod) {
        return pod.containers().stream()
                .flatMap(container -> container.ports().stream())
                .map(port -> port.integer("hostPort"))
                .toList();
    }

    private static long amount(JsonObject resources, String name) {
        return Quantity.from(resources.get(name)).millis();
    }

    private static long request(Pod pod, String resource) {
        long sidecars = 0;
        long peak = 0;
        for (Container init : pod.initContainers()) {
            peak = Math.max(peak, sidecars + amount(init.requests(), resource));
            sidecars += init.json().has("restartPolicy") ? amount(init.requests(), resource) : 0;
        }
        return Math.max(
                peak,
                sidecars
                        + pod.containers().stream()
                                .mapToLong(container -> amount(container.requests(), resource))
                                .sum());
    }

    private static boolean together(Node first, Node second, JsonObject rule) {
        String key = rule.string("topologyKey");
        return first.labels().has(key)
                && first.labels().get(key).equals(second.labels().get(key));
    }

    private boolean spreads(Pod pod, JsonObject constraint, Node node) {
        List<Node> eligible = nodes.stream()
                .filter(other -> pod.spec().objects("topologySpreadConstraints").stream()
                        .allMatch(each -> together(other, other, each)))
                .filter(other -> constraint.string("nodeAffinityPolicy").equals("Ignore") || selects(pod, other))
                .filter(other -> !constraint.string("nodeTaintsPolicy").equals("Honor") || toleratesAll(pod, other))
                .toList();
        ToLongFunction<Node> count = member -> eligible.stream()
                .filter(other -> together(member, other, constraint))
                .flatMap(this::on)
                .filter(other -> !other.isTerminating() && matches(constraint.object("labelSelector"), other))
                .count();
        long domains = eligible.stream()
                .map(other -> other.labels().get(constraint.string("topologyKey")))
                .distinct()
                .count();
        long fewest = domains < constraint.integer("minDomains", 1)
                ? 0
                : eligible.stream().mapToLong(count).min().orElseThrow();
        int itself = matches(constraint.object("labelSelector"), pod) ? 1 : 0;
        return together(node, node, constraint)
                && count.applyAsLong(node) + itself - fewest <= constraint.integer("maxSkew");
    }

    private boolean isAttracted(Pod pod, Node node) {
        List<JsonObject> terms = pod.spec().at("affinity", "podAffinity").objects(REQUIRED);
        Predicate<Pod> wanted = other -> terms.stream().allMatch(term -> matches(term.object("labelSelector"), other));
        boolean isFirst = wanted.test(pod)
                && placed.stream()
                        .filter(wanted)
                        .map(this::nodeOf)
                        .noneMatch(other -> terms.stream().anyMatch(term -> together(other, other, term)));
        return terms.stream()
                .allMatch(term -> together(node, node, term)
                        && (isFirst
                                || placed.stream()
                                        .filter(wanted)
                                        .anyMatch(other -> together(node, nodeOf(other), term))));
    }

    private static boolean repels(Pod owner, Pod other, Node first, Node second) {
        return owner.spec().at("affinity", "podAntiAffinity").objects(REQUIRED).stream()
                .anyMatch(term -> together(first, second, term) && matches(term.object("labelSelector"), other));
    }
}
