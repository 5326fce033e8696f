package dev.kubesim.engine.scheduler.plugins;

import com.google.common.collect.Multiset;
import dev.kubesim.engine.apiserver.StoreReader;
import dev.kubesim.engine.model.Json;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.Kind;
import dev.kubesim.engine.model.Kinds;
import dev.kubesim.engine.model.LabelSelector;
import dev.kubesim.engine.model.Node;
import dev.kubesim.engine.model.ObjectKey;
import dev.kubesim.engine.model.OwnerReference;
import dev.kubesim.engine.model.Pod;
import dev.kubesim.engine.model.Resource;
import dev.kubesim.engine.scheduler.framework.ClusterView;
import dev.kubesim.engine.scheduler.framework.NodeInfo;
import dev.kubesim.engine.scheduler.framework.NodeScorer;
import dev.kubesim.engine.scheduler.framework.Normalization;
import dev.kubesim.engine.scheduler.framework.PodInfo;
import dev.kubesim.engine.scheduler.framework.ScorePlugin;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.ToIntFunction;

/**
 * Prefers domains with few matching Pods. A Pod with no constraints of its own is spread over nodes and zones from the
 * other Pods of its controller and Services.
 */
final class PodTopologySpreadScore implements ScorePlugin {
    private static final int DEFAULT_HOSTNAME_SKEW = 3;
    private static final int DEFAULT_ZONE_SKEW = 5;

    /** A Pod weighs more the more domains there are to choose from. */
    private record Term(SpreadConstraint constraint, ToIntFunction<NodeInfo> count, double weight) {}

    @Override
    public String name() {
        return "PodTopologySpread";
    }

    @Override
    public int weight() {
        return 2;
    }

    @Override
    public Optional<NodeScorer> scorerFor(PodInfo info, List<NodeInfo> feasible, ClusterView cluster) {
        Pod pod = info.pod();
        boolean own = !pod.spec().array("topologySpreadConstraints").isEmpty();
        List<SpreadConstraint> constraints =
                own ? SpreadConstraint.of(pod, "ScheduleAnyway") : systemDefaults(pod, cluster.store());
        if (constraints.isEmpty()) {
            return Optional.empty();
        }
        // The defaults must also serve clusters without zones, so a missing label excludes no node from them.
        Predicate<NodeInfo> takesPart = node -> !own || SpreadConstraint.hasEveryKey(node, constraints);
        List<NodeInfo> scored = own ? feasible.stream().filter(takesPart).toList() : feasible;
        List<Term> terms = new ArrayList<>();
        for (SpreadConstraint constraint : constraints) {
            if (anyHasLabel(scored, constraint.topologyKey())) {
                terms.add(term(constraint, scored, takesPart.and(node -> constraint.includes(pod, node)), cluster));
            }
        }
        return Optional.of(new NodeScorer(
                node -> takesPart.test(node) ? score(terms, node) : Normalization.IGNORED,
                node -> takesPart.test(node) ? explain(terms, node) : "the node lacks a topology label"));
    }

    private static boolean anyHasLabel(List<NodeInfo> nodes, String key) {
        for (NodeInfo node : nodes) {
            if (node.label(key) != null) {
                return true;
            }
        }
        return false;
    }

    private static Term term(
            SpreadConstraint constraint, List<NodeInfo> scored, Predicate<NodeInfo> counts, ClusterView cluster) {
        Multiset<NodeInfo> matching = constraint.count(cluster);
        if (constraint.topologyKey().equals(Node.HOSTNAME)) {
            return new Term(constraint, matching::count, StrictMath.log(scored.size() + 2));
        }
        Map<String, Integer> byDomain = new LinkedHashMap<>();
        scored.forEach(node -> byDomain.put(constraint.domainOf(node), 0));
        matching.forEachEntry((node, count) -> {
            if (node.exists() && counts.test(node)) {
                byDomain.computeIfPresent(constraint.domainOf(node), (domain, sum) -> sum + count);
            }
        });
        return new Term(
                constraint,
                node -> byDomain.getOrDefault(constraint.domainOf(node), 0),
                StrictMath.log(byDomain.size() + 2));
    }

    private static long score(List<Term> terms, NodeInfo node) {
        double sum = 0;
        for (Term term : terms) {
            if (node.label(term.constraint().topologyKey()) != null) {
                sum += term.count().applyAsInt(node) * term.weight()
                        + (term.constraint().maxSkew() - 1);
            }
        }
        return Math.round(sum);
    }

    private static String explain(List<Term> terms, NodeInfo node) {
        StringJoiner text = new StringJoiner(", ", "matching Pods: [", "]");
        for (Term term : terms) {
            if (node.label(term.constraint().topologyKey()) != null) {
                text.add(term.count().applyAsInt(node) + " in its "
                        + term.constraint().topologyKey());
            }
        }
        return text.toString();
    }

    private static List<SpreadConstraint> systemDefaults(Pod pod, StoreReader store) {
        Set<LabelSelector.Requirement> requirements =
                new LinkedHashSet<>(controllerSelector(pod, store).requirements());
        JsonObject labels = pod.labels();
        for (Resource service : store.list(Kinds.SERVICE, pod.namespace())) {
            JsonObject selector = service.spec().object("selector");
            if (contains(labels, selector)) {
                requirements.addAll(LabelSelector.fromLabels(selector).requirements());
            }
        }
        if (requirements.isEmpty()) {
            return List.of();
        }
        LabelSelector siblings = LabelSelector.of(List.copyOf(requirements));
        return List.of(
                SpreadConstraint.systemDefault(pod, Node.HOSTNAME, DEFAULT_HOSTNAME_SKEW, siblings),
                SpreadConstraint.systemDefault(pod, Node.ZONE, DEFAULT_ZONE_SKEW, siblings));
    }

    private static boolean contains(JsonObject labels, JsonObject selector) {
        for (int index = 0; index < selector.size(); index++) {
            if (!labels.get(selector.keyAt(index)).equals(selector.valueAt(index))) {
                return false;
            }
        }
        return true;
    }

    private static LabelSelector controllerSelector(Pod pod, StoreReader store) {
        OwnerReference owner = pod.controller().orElse(new OwnerReference(JsonObject.EMPTY));
        Function<Kind<Resource>, Json> selectorOf =
                kind -> store.find(kind, new ObjectKey(pod.namespace(), owner.name()))
                        .map(controller -> controller.spec().get("selector"))
                        .orElse(JsonObject.EMPTY);
        return switch (owner.kind()) {
            case "ReplicaSet" -> LabelSelector.from(selectorOf.apply(Kinds.REPLICA_SET));
            case "StatefulSet" -> LabelSelector.from(selectorOf.apply(Kinds.STATEFUL_SET));
            case "ReplicationController" ->
                LabelSelector.fromLabels(
                        selectorOf.apply(Kinds.REPLICATION_CONTROLLER).asObject());
            default -> LabelSelector.EVERYTHING;
        };
    }

    @Override
    public Normalization normalization() {
        return Normalization.MIRRORED;
    }
}
