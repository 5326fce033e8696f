package dev.kubesim.engine.scheduler.plugins;

import dev.kubesim.engine.apiserver.Change;
import dev.kubesim.engine.model.Node;
import dev.kubesim.engine.scheduler.framework.Changes;
import dev.kubesim.engine.scheduler.framework.ClusterView;
import dev.kubesim.engine.scheduler.framework.FilterPlugin;
import dev.kubesim.engine.scheduler.framework.NodeFilter;
import dev.kubesim.engine.scheduler.framework.PodInfo;
import dev.kubesim.engine.scheduler.framework.Verdict;

/** A Pod that names its node fits no other. Such a Pod is never queued, so this shows only in explanations. */
final class NodeName implements FilterPlugin {
    @Override
    public String name() {
        return "NodeName";
    }

    @Override
    public NodeFilter filterFor(PodInfo pod, ClusterView cluster) {
        String wanted = pod.pod().nodeName();
        if (wanted.isEmpty()) {
            return NodeFilter.SKIP;
        }
        Verdict other = Verdict.unresolvable(
                "node(s) didn't match the requested node name", () -> "the Pod's nodeName is " + wanted);
        return node -> node.name().equals(wanted) ? Verdict.FITS : other;
    }

    @Override
    public boolean isRelevant(Change change) {
        return Changes.ofNode(change, Node::name);
    }
}
