package dev.kubesim.engine.scheduler.plugins;

import dev.kubesim.engine.apiserver.Change;
import dev.kubesim.engine.model.Node;
import dev.kubesim.engine.model.Pod;
import dev.kubesim.engine.model.Taint;
import dev.kubesim.engine.scheduler.framework.Changes;
import dev.kubesim.engine.scheduler.framework.ClusterView;
import dev.kubesim.engine.scheduler.framework.FilterPlugin;
import dev.kubesim.engine.scheduler.framework.NodeFilter;
import dev.kubesim.engine.scheduler.framework.NodeInfo;
import dev.kubesim.engine.scheduler.framework.NodeScorer;
import dev.kubesim.engine.scheduler.framework.Normalization;
import dev.kubesim.engine.scheduler.framework.PodInfo;
import dev.kubesim.engine.scheduler.framework.ScorePlugin;
import dev.kubesim.engine.scheduler.framework.Verdict;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/** Hard taints exclude a node; soft taints only make it less attractive. */
final class TaintToleration implements FilterPlugin, ScorePlugin {
    @Override
    public String name() {
        return "TaintToleration";
    }

    @Override
    public NodeFilter filterFor(PodInfo pod, ClusterView cluster) {
        return node -> {
            List<Taint> blocking = untolerated(pod.pod(), node.taints(), Taint::isHard);
            return blocking.isEmpty()
                    ? Verdict.FITS
                    : Verdict.unresolvable(
                            "node(s) had untolerated taint(s)", () -> "the Pod does not tolerate " + blocking);
        };
    }

    @Override
    public boolean isRelevant(Change change) {
        return Changes.ofNode(change, Node::taints);
    }

    @Override
    public boolean mayHelp(Change change, Pod pod) {
        return Changes.nodeNowPasses(
                change, node -> untolerated(pod, node.taints(), Taint::isHard).isEmpty());
    }

    @Override
    public int weight() {
        return 3;
    }

    @Override
    public Optional<NodeScorer> scorerFor(PodInfo pod, List<NodeInfo> feasible, ClusterView cluster) {
        return Optional.of(new NodeScorer(
                node -> untolerated(pod.pod(), node.taints(), Taint::isSoft).size(),
                node -> "untolerated soft taints: " + untolerated(pod.pod(), node.taints(), Taint::isSoft)));
    }

    @Override
    public Normalization normalization() {
        return Normalization.LOWER_IS_BETTER;
    }

    static List<Taint> untolerated(Pod pod, List<Taint> taints, Predicate<Taint> relevant) {
        return taints.isEmpty()
                ? taints
                : taints.stream()
                        .filter(relevant)
                        .filter(taint -> !pod.tolerates(taint))
                        .toList();
    }
}
