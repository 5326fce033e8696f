package dev.kubesim.engine.scheduler.plugins;

import com.google.common.base.Joiner;
import com.google.common.collect.Lists;
import dev.kubesim.engine.apiserver.Change;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.Node;
import dev.kubesim.engine.model.Pod;
import dev.kubesim.engine.model.Quantity;
import dev.kubesim.engine.scheduler.framework.Amounts;
import dev.kubesim.engine.scheduler.framework.Changes;
import dev.kubesim.engine.scheduler.framework.ClusterView;
import dev.kubesim.engine.scheduler.framework.FilterPlugin;
import dev.kubesim.engine.scheduler.framework.NodeFilter;
import dev.kubesim.engine.scheduler.framework.NodeInfo;
import dev.kubesim.engine.scheduler.framework.PodInfo;
import dev.kubesim.engine.scheduler.framework.Verdict;
import java.util.ArrayList;
import java.util.List;

/** What the Pods on a node request, not what they use, must stay within what it can allocate. */
final class NodeResourcesFit implements FilterPlugin {
    private record Shortage(String resource, long wanted, long requested, long allocatable) {
        String reason() {
            return resource.equals("pods") ? "Too many pods" : "Insufficient " + resource;
        }

        @Override
        public String toString() {
            return resource + ": the Pod requests " + format(wanted) + ", and "
                    + format(Math.max(0, allocatable - requested)) + " of " + format(allocatable) + " is free";
        }

        private Quantity format(long amount) {
            if (resource.equals("cpu")) {
                return Quantity.ofMillis(amount);
            }
            return resource.equals("pods") || resource.contains("/")
                    ? Quantity.ofCount(amount)
                    : Quantity.ofBytes(amount);
        }
    }

    @Override
    public String name() {
        return "NodeResourcesFit";
    }

    @Override
    public NodeFilter filterFor(PodInfo pod, ClusterView cluster) {
        return node -> check(pod.requests(), node);
    }

    private static Verdict check(Amounts wanted, NodeInfo node) {
        Amounts requested = node.requested();
        Amounts allocatable = node.allocatable();
        List<Shortage> shortages = new ArrayList<>();
        compare("pods", 1, node.podCount(), node.maxPods(), shortages);
        compare("cpu", wanted.milliCpu(), requested.milliCpu(), allocatable.milliCpu(), shortages);
        compare("memory", wanted.memory(), requested.memory(), allocatable.memory(), shortages);
        if (!wanted.others().isEmpty()) {
            wanted.others()
                    .forEach((name, amount) ->
                            compare(name, amount, requested.other(name), allocatable.other(name), shortages));
        }
        return shortages.isEmpty() ? Verdict.FITS : refusal(shortages);
    }

    private static void compare(
            String resource, long wanted, long requested, long allocatable, List<Shortage> shortages) {
        if (wanted > 0 && wanted > allocatable - requested) {
            shortages.add(new Shortage(resource, wanted, requested, allocatable));
        }
    }

    private static Verdict refusal(List<Shortage> shortages) {
        Verdict.Code code = Verdict.Code.UNSCHEDULABLE;
        for (Shortage shortage : shortages) {
            if (!shortage.resource().equals("pods") && shortage.wanted() > shortage.allocatable()) {
                code = Verdict.Code.UNRESOLVABLE;
            }
        }
        return new Verdict(
                code,
                Lists.transform(shortages, Shortage::reason),
                () -> Joiner.on("; ").join(shortages));
    }

    @Override
    public boolean isRelevant(Change change) {
        return Changes.podLeft(change) || Changes.ofNode(change, Node::allocatable) || isResize(change);
    }

    private static boolean isResize(Change change) {
        JsonObject before = change.before();
        return before != null
                && Changes.ofPlacedPod(change)
                && change.changed(json -> PodInfo.of(new Pod(json)).requests());
    }
}
