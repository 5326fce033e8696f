package dev.kubesim.engine.controller.nodelifecycle;

import com.google.common.collect.ListMultimap;
import com.google.common.collect.MultimapBuilder;
import dev.kubesim.engine.apiserver.Api;
import dev.kubesim.engine.controller.Outcome;
import dev.kubesim.engine.kernel.Kernel;
import dev.kubesim.engine.model.Kinds;
import dev.kubesim.engine.model.Node;
import dev.kubesim.engine.model.Taint;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * Gives unready nodes their NoExecute taints, at Kubernetes' pace: one node every 10 s in each zone, and slower or not
 * at all when so many are unready that the fault is more likely the control plane's own view of them.
 */
final class EvictionTaints {
    /** --node-eviction-rate 0.1 and --secondary-node-eviction-rate 0.01. */
    private static final long INTERVAL_MILLIS = 10_000;

    private static final long SLOW_INTERVAL_MILLIS = 100_000;

    /** --unhealthy-zone-threshold and --large-cluster-size-threshold. */
    private static final int UNHEALTHY_PERCENT = 55;

    private static final int LARGE_ZONE = 50;

    private record State(SortedMap<String, Long> lastTaintedByZone) {}

    private final State state;

    EvictionTaints(Kernel kernel) {
        state = kernel.state("eviction-taints", State.class, () -> new State(new TreeMap<>()));
    }

    static List<Object> whatMatters(Node node) {
        return List.of(wantedTaint(node), zoneOf(node), node.spec().get("taints"));
    }

    Outcome sync(Api api) {
        List<Node> nodes = api.list(Kinds.NODE);
        boolean allUnready = nodes.stream().noneMatch(Node::isReady);
        ListMultimap<String, Node> zones =
                MultimapBuilder.treeKeys().arrayListValues().build();
        nodes.forEach(node -> zones.put(zoneOf(node), correct(node, allUnready, api)));
        state.lastTaintedByZone().keySet().retainAll(zones.keySet());
        Outcome outcome = Outcome.done();
        if (!allUnready) {
            for (String zone : zones.keySet()) {
                outcome = outcome.orSooner(taintNext(zone, zones.get(zone), api));
            }
        }
        return outcome;
    }

    /** Takes off a taint that no longer applies. A node that is still unready gets the other one without waiting. */
    private static Node correct(Node found, boolean allUnready, Api api) {
        Node node = found;
        String wanted = allUnready ? "" : wantedTaint(node);
        for (String key : List.of(Taint.NOT_READY, Taint.UNREACHABLE)) {
            if (!key.equals(wanted) && node.hasTaint(Taint.of(key, "NoExecute"))) {
                if (!wanted.isEmpty()) {
                    node = taint(node, api);
                }
                String why = allUnready ? "no node is ready, so evicting would help no Pod" : readiness(node);
                node = ConditionTaints.set(node, Taint.of(key, "NoExecute"), false, why, api);
            }
        }
        return node;
    }

    private Outcome taintNext(String zone, List<Node> nodes, Api api) {
        List<Node> unready =
                nodes.stream().filter(node -> !wantedTaint(node).isEmpty()).toList();
        Optional<Node> next = unready.stream()
                .filter(node -> !node.hasTaint(Taint.of(wantedTaint(node), "NoExecute")))
                .findFirst();
        boolean partlyDisrupted = unready.size() > 2
                && unready.size() < nodes.size()
                && unready.size() * 100 >= nodes.size() * UNHEALTHY_PERCENT;
        if (next.isEmpty() || (partlyDisrupted && nodes.size() <= LARGE_ZONE)) {
            return Outcome.done();
        }
        Long last = state.lastTaintedByZone().get(zone);
        long dueMillis = last == null ? 0 : last + (partlyDisrupted ? SLOW_INTERVAL_MILLIS : INTERVAL_MILLIS);
        if (api.now() < dueMillis) {
            return Outcome.requeueAt(dueMillis);
        }
        taint(next.get(), api);
        state.lastTaintedByZone().put(zone, api.now());
        return Outcome.done();
    }

    private static Node taint(Node node, Api api) {
        return ConditionTaints.set(node, Taint.of(wantedTaint(node), "NoExecute"), true, readiness(node), api);
    }

    private static String readiness(Node node) {
        return "the node is Ready=" + ConditionTaints.statusOf(node, "Ready");
    }

    private static String wantedTaint(Node node) {
        return switch (ConditionTaints.statusOf(node, "Ready")) {
            case "False" -> Taint.NOT_READY;
            case "Unknown" -> Taint.UNREACHABLE;
            default -> "";
        };
    }

    private static String zoneOf(Node node) {
        return node.labels().string("topology.kubernetes.io/region") + "/"
                + node.labels().string(Node.ZONE);
    }
}
