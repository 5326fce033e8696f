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

/** Prefers the node whose CPU and memory are requested in equal shares: 75% and 25% give 100 - 50 / 2 = 75. */
final class BalancedAllocation implements ScorePlugin {
    @Override
    public String name() {
        return "BalancedAllocation";
    }

    @Override
    public int weight() {
        return 1;
    }

    @Override
    public Optional<NodeScorer> scorerFor(PodInfo pod, List<NodeInfo> feasible, ClusterView cluster) {
        Amounts wanted = pod.requests();
        // A Pod that requests nothing changes no node's balance, so all such Pods would pile onto the same node.
        if (wanted.milliCpu() == 0 && wanted.memory() == 0) {
            return Optional.empty();
        }
        return Optional.of(new NodeScorer(
                node -> score(wanted, node),
                node -> Math.round(100 * cpuShare(wanted, node)) + "% of the CPU and "
                        + Math.round(100 * memoryShare(wanted, node)) + "% of the memory are requested"));
    }

    private static long score(Amounts wanted, NodeInfo node) {
        if (node.allocatable().milliCpu() == 0 || node.allocatable().memory() == 0) {
            return Normalization.MAX_SCORE;
        }
        double deviation = Math.abs(cpuShare(wanted, node) - memoryShare(wanted, node)) / 2;
        return (long) ((1 - deviation) * Normalization.MAX_SCORE);
    }

    private static double cpuShare(Amounts wanted, NodeInfo node) {
        return share(
                node.requested().milliCpu() + wanted.milliCpu(),
                node.allocatable().milliCpu());
    }

    private static double memoryShare(Amounts wanted, NodeInfo node) {
        return share(
                node.requested().memory() + wanted.memory(), node.allocatable().memory());
    }

    private static double share(long requested, long allocatable) {
        return requested >= allocatable ? 1 : (double) requested / (double) allocatable;
    }

    @Override
    public Normalization normalization() {
        return Normalization.NONE;
    }
}
