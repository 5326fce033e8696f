package dev.kubesim.engine.scheduler;

import com.google.common.collect.Multiset;
import dev.kubesim.engine.scheduler.framework.NodeInfo;
import dev.kubesim.engine.scheduler.framework.Verdict;
import java.util.stream.Collectors;

/** The first filter that refused a node, and what it said. */
record Refusal(NodeInfo node, String plugin, Verdict verdict) {
    /** As in "2 Insufficient cpu, 1 node(s) were unschedulable", which Kubernetes sorts as text. */
    static String histogram(Multiset<String> reasons) {
        return reasons.entrySet().stream()
                .map(entry -> entry.getCount() + " " + entry.getElement())
                .sorted()
                .collect(Collectors.joining(", "));
    }

    static String noneAvailable(int nodes, String reasons) {
        return "0/" + nodes + " nodes are available: " + reasons + ".";
    }
}
