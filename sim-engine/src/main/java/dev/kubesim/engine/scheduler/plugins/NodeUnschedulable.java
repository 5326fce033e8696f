package dev.kubesim.engine.scheduler.plugins;

import dev.kubesim.engine.apiserver.Change;
import dev.kubesim.engine.model.Node;
import dev.kubesim.engine.model.Taint;
import dev.kubesim.engine.scheduler.framework.Changes;
import dev.kubesim.engine.scheduler.framework.ClusterView;
import dev.kubesim.engine.scheduler.framework.FilterPlugin;
import dev.kubesim.engine.scheduler.framework.NodeFilter;
import dev.kubesim.engine.scheduler.framework.PodInfo;
import dev.kubesim.engine.scheduler.framework.Verdict;

/** A cordoned node takes only Pods that tolerate the cordon, as a DaemonSet's do. */
final class NodeUnschedulable implements FilterPlugin {
    private static final Taint CORDON = Taint.of(Taint.UNSCHEDULABLE, "NoSchedule");
    private static final Verdict CORDONED =
            Verdict.unresolvable("node(s) were unschedulable", () -> "the node is cordoned");

    @Override
    public String name() {
        return "NodeUnschedulable";
    }

    @Override
    public NodeFilter filterFor(PodInfo pod, ClusterView cluster) {
        return pod.pod().tolerates(CORDON) ? NodeFilter.SKIP : node -> node.isUnschedulable() ? CORDONED : Verdict.FITS;
    }

    @Override
    public boolean isRelevant(Change change) {
        return Changes.ofNode(change, Node::isUnschedulable) && !new Node(change.latest()).isUnschedulable();
    }
}
