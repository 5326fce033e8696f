package dev.kubesim.engine.scheduler.plugins;

import dev.kubesim.engine.scheduler.framework.Amounts;
import dev.kubesim.engine.scheduler.framework.ClusterView;
import dev.kubesim.engine.scheduler.framework.NodeInfo;
import dev.kubesim.engine.scheduler.framework.NodeScorer;
import dev.kubesim.engine.scheduler.framework.Normalization;
import dev.kubesim.engine.scheduler.framework.PodInfo;
import dev.kubesim.engine.scheduler.framework.ScorePlugin;
import java.util.List;
import java.util.Optional;

/** Prefers the node with the largest share of its CPU and memory still free once the Pod is on it. */
final class LeastAllocated implements ScorePlugin {
    @Override
    public String name() {
        return "LeastAllocated";
    }

    @Override
    public int weight() {
        return 1;
    }

    @Override
    public Optional<NodeScorer> scorerFor(PodInfo pod, List<NodeInfo> feasible, ClusterView cluster) {
        Amounts wanted = pod.scoredRequests();
        return Optional.of(new NodeScorer(
                node -> {
                    int resources = Long.signum(node.allocatable().milliCpu())
                            + Long.signum(node.allocatable().memory());
                    return resources == 0 ? 0 : (freeCpu(wanted, node) + freeMemory(wanted, node)) / resources;
                },
                node -> freeCpu(wanted, node) + "% of the CPU and " + freeMemory(wanted, node)
                        + "% of the memory stay free"));
    }

    private static long freeCpu(Amounts wanted, NodeInfo node) {
        return percentFree(
                node.scoredRequested().milliCpu() + wanted.milliCpu(),
                node.allocatable().milliCpu());
    }

    private static long freeMemory(Amounts wanted, NodeInfo node) {
        return percentFree(
                node.scoredRequested().memory() + wanted.memory(),
                node.allocatable().memory());
    }

    private static long percentFree(long requested, long allocatable) {
        return requested >= allocatable ? 0 : (allocatable - requested) * Normalization.MAX_SCORE / allocatable;
    }

    @Override
    public Normalization normalization() {
        return Normalization.NONE;
    }
}
