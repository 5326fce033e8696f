package dev.kubesim.engine.controller.nodelifecycle;

import dev.kubesim.engine.apiserver.Api;
import dev.kubesim.engine.model.Condition;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.Kinds;
import dev.kubesim.engine.model.Node;
import dev.kubesim.engine.model.Taint;
import dev.kubesim.engine.text.Timestamps;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;

/** The scheduler reads taints, not conditions, so each bad condition of a node is shown as a NoSchedule taint. */
final class ConditionTaints {

    private record Rule(String taint, String cause, Predicate<Node> applies) {
        static Rule when(String condition, String status, String taint) {
            return new Rule(
                    taint,
                    condition + "=" + status,
                    node -> statusOf(node, condition).equals(status));
        }
    }

    private static final List<Rule> RULES = List.of(
            Rule.when("Ready", "False", Taint.NOT_READY),
            Rule.when("Ready", "Unknown", Taint.UNREACHABLE),
            Rule.when("MemoryPressure", "True", Taint.MEMORY_PRESSURE),
            Rule.when("DiskPressure", "True", "node.kubernetes.io/disk-pressure"),
            Rule.when("PIDPressure", "True", "node.kubernetes.io/pid-pressure"),
            Rule.when("NetworkUnavailable", "True", "node.kubernetes.io/network-unavailable"),
            new Rule(Taint.UNSCHEDULABLE, "cordoned", Node::isUnschedulable));

    private ConditionTaints() {}

    static String statusOf(Node node, String condition) {
        return node.condition(condition).map(Condition::status).orElse("");
    }

    static void sync(Node found, Api api) {
        Node node = found;
        for (Rule rule : RULES) {
            boolean wanted = rule.applies().test(node);
            if (wanted != node.hasTaint(Taint.of(rule.taint(), "NoSchedule"))) {
                String why = "the node is " + (wanted ? "" : "not ") + rule.cause();
                node = set(node, Taint.of(rule.taint(), "NoSchedule"), wanted, why, api);
            }
        }
    }

    static Node set(Node node, Taint taint, boolean present, String why, Api api) {
        List<Taint> taints = new ArrayList<>(node.taints());
        taints.removeIf(taint::matches);
        if (present) {
            taints.add(new Taint(taint.json().with("timeAdded", Timestamps.format(api.now()))));
        }
        Node changed =
                api.update(Kinds.NODE, node.json().with("spec", node.spec().withUnlessEmpty("taints", taints)));
        api.decide(
                node,
                (present ? "Added" : "Removed") + " the taint " + taint + ": " + why,
                JsonObject.of("taint", taint.toString(), "present", present));
        return changed;
    }
}
