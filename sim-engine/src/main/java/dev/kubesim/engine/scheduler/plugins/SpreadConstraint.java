package dev.kubesim.engine.scheduler.plugins;

import com.google.common.base.Strings;
import com.google.common.collect.ImmutableMultiset;
import com.google.common.collect.ImmutableSortedSet;
import com.google.common.collect.Multiset;
import dev.kubesim.engine.model.Json;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.LabelSelector;
import dev.kubesim.engine.model.NodeAffinity;
import dev.kubesim.engine.model.Pod;
import dev.kubesim.engine.model.Taint;
import dev.kubesim.engine.scheduler.framework.ClusterView;
import dev.kubesim.engine.scheduler.framework.NodeInfo;
import dev.kubesim.engine.scheduler.framework.PodQuery;
import java.util.List;

/** One topology spread constraint of a Pod. */
record SpreadConstraint(
        String topologyKey,
        int maxSkew,
        int minDomains,
        PodQuery pods,
        boolean honoursAffinity,
        boolean honoursTaints) {

    /** The Pod's own constraints with this {@code whenUnsatisfiable}. */
    static List<SpreadConstraint> of(Pod pod, String whenUnsatisfiable) {
        return pod.spec().objects("topologySpreadConstraints").stream()
                .filter(constraint -> constraint.string("whenUnsatisfiable").equals(whenUnsatisfiable))
                .map(constraint -> new SpreadConstraint(
                        constraint.string("topologyKey"),
                        constraint.integer("maxSkew"),
                        constraint.integer("minDomains", 1),
                        query(pod, selector(constraint, pod)),
                        !constraint.string("nodeAffinityPolicy").equals("Ignore")
                                && NodeAffinityPlugin.restrictsNodes(pod.spec()),
                        constraint.string("nodeTaintsPolicy").equals("Honor")))
                .toList();
    }

    static SpreadConstraint systemDefault(Pod pod, String topologyKey, int maxSkew, LabelSelector selector) {
        return new SpreadConstraint(
                topologyKey, maxSkew, 1, query(pod, selector), NodeAffinityPlugin.restrictsNodes(pod.spec()), false);
    }

    private static PodQuery query(Pod pod, LabelSelector selector) {
        return new PodQuery(ImmutableSortedSet.of(pod.namespace()), selector, false);
    }

    private static LabelSelector selector(JsonObject constraint, Pod pod) {
        Json selector = constraint.get("labelSelector");
        for (String key : constraint.strings("matchLabelKeys")) {
            if (!selector.isNull() && pod.labels().has(key)) {
                selector = selector.asObject()
                        .update(
                                "matchLabels",
                                labels -> labels.with(key, pod.labels().get(key)));
            }
        }
        return LabelSelector.from(selector);
    }

    static boolean hasEveryKey(NodeInfo node, List<SpreadConstraint> constraints) {
        for (SpreadConstraint constraint : constraints) {
            if (node.label(constraint.topologyKey) == null) {
                return false;
            }
        }
        return true;
    }

    /** Each node, as often as it has Pods that count. As in Kubernetes, an empty selector counts none. */
    Multiset<NodeInfo> count(ClusterView cluster) {
        return pods.selector().matchesEverything() ? ImmutableMultiset.of() : cluster.count(pods);
    }

    /** Whether the node's Pods count, and its domain with them. */
    boolean includes(Pod pod, NodeInfo node) {
        return (!honoursAffinity || NodeAffinity.allows(pod.spec(), node.node()))
                && (!honoursTaints
                        || TaintToleration.untolerated(pod, node.taints(), Taint::isHard)
                                .isEmpty());
    }

    String domainOf(NodeInfo node) {
        return Strings.nullToEmpty(node.label(topologyKey));
    }
}
