package dev.kubesim.engine.scheduler.plugins;

import dev.kubesim.engine.apiserver.Change;
import dev.kubesim.engine.model.HostPort;
import dev.kubesim.engine.model.Node;
import dev.kubesim.engine.scheduler.framework.Changes;
import dev.kubesim.engine.scheduler.framework.ClusterView;
import dev.kubesim.engine.scheduler.framework.FilterPlugin;
import dev.kubesim.engine.scheduler.framework.NodeFilter;
import dev.kubesim.engine.scheduler.framework.NodeInfo;
import dev.kubesim.engine.scheduler.framework.PodInfo;
import dev.kubesim.engine.scheduler.framework.Verdict;

/** No two Pods on a node take the same host port. */
final class NodePorts implements FilterPlugin {
    @Override
    public String name() {
        return "NodePorts";
    }

    @Override
    public NodeFilter filterFor(PodInfo pod, ClusterView cluster) {
        return pod.hostPorts().isEmpty() ? NodeFilter.SKIP : node -> check(pod, node);
    }

    private static Verdict check(PodInfo pod, NodeInfo node) {
        for (HostPort wanted : pod.hostPorts()) {
            if (node.hostPorts().stream().anyMatch(wanted::conflictsWith)) {
                return Verdict.unschedulable(
                        "node(s) didn't have free ports for the requested pod ports",
                        () -> "host port " + wanted + " is taken");
            }
        }
        return Verdict.FITS;
    }

    @Override
    public boolean isRelevant(Change change) {
        return Changes.podLeft(change) || Changes.ofNode(change, Node::name);
    }
}
