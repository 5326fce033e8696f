package dev.kubesim.engine.scheduler;

import com.google.common.collect.Iterables;
import com.google.common.collect.LinkedHashMultiset;
import com.google.common.collect.Multiset;
import dev.kubesim.engine.kernel.RandomStream;
import dev.kubesim.engine.model.LabelSelector;
import dev.kubesim.engine.model.ObjectKey;
import dev.kubesim.engine.model.Pod;
import dev.kubesim.engine.model.PodDisruptionBudget;
import dev.kubesim.engine.model.Trees;
import dev.kubesim.engine.scheduler.framework.ClusterView;
import dev.kubesim.engine.scheduler.framework.NodeInfo;
import dev.kubesim.engine.scheduler.framework.PodInfo;
import dev.kubesim.engine.scheduler.framework.Verdict;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** Finds the node on which evicting Pods of lower priority would make room at the least cost. It changes nothing. */
final class Preemption {
    private static final int MIN_CANDIDATES = 100;
    private static final int CANDIDATE_PERCENTAGE = 10;

    private static final Comparator<Pod> MOST_IMPORTANT_FIRST =
            Comparator.comparingInt(Pod::priority).reversed().thenComparingLong(Preemption::startMillis);

    /** A node, and the Pods that would have to go, most important first. */
    record Candidate(String node, List<Pod> victims, int budgetViolations) {
        /** Every victim adds to the sum, even one of negative priority. */
        static final Comparator<Candidate> CHEAPEST_FIRST = Comparator.comparingInt(Candidate::budgetViolations)
                .thenComparingInt(candidate -> candidate.victims.get(0).priority())
                .thenComparingLong(candidate -> candidate.victims.stream()
                        .mapToLong(pod -> pod.priority() + (1L << 31))
                        .sum())
                .thenComparingInt(candidate -> candidate.victims.size())
                .thenComparingLong(candidate -> -startMillis(candidate.victims.get(0)));
    }

    /**
     * A candidate, or the message that says why there is none.
     *
     * @param nominatedNode what the Pod's nominatedNodeName should now be
     */
    record Result(Optional<Candidate> candidate, String nominatedNode, String message) {
        static Result none(String nominatedNode, String why) {
            return new Result(Optional.empty(), nominatedNode, "preemption: " + why);
        }
    }

    private final Filters filters;
    private final ClusterView cluster;
    private final Pod pod;
    private final Multiset<String> reasons = LinkedHashMultiset.create();

    Preemption(Filters filters, ClusterView cluster) {
        this.filters = filters;
        this.cluster = cluster;
        this.pod = filters.pod().pod();
    }

    Result find(Search search, RandomStream random) {
        String nominated = pod.nominatedNode();
        List<NodeInfo> helpful = search.refusals().stream()
                .filter(refusal -> refusal.verdict().code() == Verdict.Code.UNSCHEDULABLE)
                .map(Refusal::node)
                .toList();
        if (pod.spec().string("preemptionPolicy").equals("Never")) {
            return Result.none(nominated, "not eligible due to preemptionPolicy=Never.");
        }
        if (helpful.stream().anyMatch(node -> node.name().equals(nominated) && isBeingCleared(node))) {
            return Result.none(nominated, "not eligible due to a terminating pod on the nominated node.");
        }
        reasons.add("Preemption is not helpful for scheduling", search.nodeCount() - helpful.size());
        return candidates(helpful, random).stream()
                // Among equals the nomination stays where it is, since moving it wakes every waiting Pod.
                .min(Candidate.CHEAPEST_FIRST.thenComparing(
                        candidate -> !candidate.node().equals(nominated)))
                .map(best -> new Result(Optional.of(best), best.node(), ""))
                .orElseGet(
                        () -> Result.none("", Refusal.noneAvailable(search.nodeCount(), Refusal.histogram(reasons))));
    }

    private boolean isBeingCleared(NodeInfo node) {
        return outranked(node).stream()
                .map(PodInfo::pod)
                .anyMatch(other ->
                        other.isTerminating() && other.disruptionReason().equals(Evictions.REASON));
    }

    private List<Candidate> candidates(List<NodeInfo> nodes, RandomStream random) {
        int enough = Math.max(MIN_CANDIDATES, nodes.size() * CANDIDATE_PERCENTAGE / 100);
        int start = nodes.size() > 1 && cluster.hasPodBelow(pod.priority()) ? random.nextInt(nodes.size()) : 0;
        List<Candidate> candidates = new ArrayList<>();
        for (int visited = 0; visited < nodes.size(); visited++) {
            if (candidates.size() >= enough
                    && candidates.stream().anyMatch(candidate -> candidate.budgetViolations() == 0)) {
                break;
            }
            victimsOn(nodes.get((start + visited) % nodes.size())).ifPresent(candidates::add);
        }
        return candidates;
    }

    private List<PodInfo> outranked(NodeInfo node) {
        if (!cluster.hasPodBelow(pod.priority())) {
            return List.of();
        }
        return node.pods().stream()
                .filter(other -> other.pod().priority() < pod.priority())
                .sorted(Comparator.comparing(PodInfo::pod, MOST_IMPORTANT_FIRST))
                .toList();
    }

    /** Takes every outranked Pod off a copy of the node, then puts back each that still leaves room. */
    private Optional<Candidate> victimsOn(NodeInfo node) {
        List<PodInfo> outranked = outranked(node);
        if (outranked.isEmpty()) {
            reasons.add("No preemption victims found for incoming pod");
            return Optional.empty();
        }
        NodeInfo trial = node.copy();
        outranked.forEach(other -> filters.remove(other, trial));
        Refusal refusal = filters.check(trial);
        if (refusal != null) {
            reasons.addAll(refusal.verdict().reasons());
            outranked.forEach(other -> filters.add(other, trial));
            return Optional.empty();
        }
        List<PodInfo> guarded = beyondTheirBudgets(outranked);
        List<PodInfo> victims = new ArrayList<>();
        for (PodInfo other :
                Iterables.concat(guarded, Iterables.filter(outranked, other -> !guarded.contains(other)))) {
            filters.add(other, trial);
            if (filters.check(trial) != null) {
                filters.remove(other, trial);
                victims.add(other);
            }
        }
        victims.forEach(other -> filters.add(other, trial));
        return Optional.of(new Candidate(
                        node.name(),
                        victims.stream()
                                .map(PodInfo::pod)
                                .sorted(MOST_IMPORTANT_FIRST)
                                .toList(),
                        (int) victims.stream().filter(guarded::contains).count()))
                .filter(candidate -> !candidate.victims().isEmpty());
    }

    /** Those whose eviction, after that of the ones before them, would break a disruption budget. */
    private List<PodInfo> beyondTheirBudgets(List<PodInfo> pods) {
        Multiset<ObjectKey> spent = LinkedHashMultiset.create();
        List<PodInfo> beyond = new ArrayList<>();
        for (PodInfo info : pods) {
            boolean breaks = false;
            for (PodDisruptionBudget budget :
                    cluster.store().list(PodDisruptionBudget.KIND, info.pod().namespace())) {
                Trees.charge(cluster.store().meter(), budget.spec(), 100, 0);
                LabelSelector selector = budget.selector();
                if (!selector.matchesEverything()
                        && selector.matches(info.pod().labels())
                        && !budget.disruptedPods().has(info.pod().name())) {
                    spent.add(budget.key());
                    breaks |= spent.count(budget.key()) > budget.disruptionsAllowed();
                }
            }
            if (breaks) {
                beyond.add(info);
            }
        }
        return beyond;
    }

    /** A Pod that has not started is the youngest of all. */
    private static long startMillis(Pod pod) {
        return pod.status().time("startTime").orElse(Long.MAX_VALUE);
    }
}
