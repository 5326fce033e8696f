package dev.kubesim.engine.controller.workload;

import static java.util.Objects.requireNonNullElse;

import com.google.common.collect.Iterators;
import com.google.common.collect.Lists;
import com.google.common.collect.Multiset;
import com.google.common.collect.Ordering;
import com.google.common.math.LongMath;
import com.google.common.primitives.Longs;
import dev.kubesim.engine.model.ContainerStatus;
import dev.kubesim.engine.model.Pod;
import java.util.Collection;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Kubernetes' order for choosing surplus Pods: unscheduled, then pending, then unready ones; then by deletion cost;
 * then those on crowded nodes; then the most recently ready, the most restarted and the newest.
 */
public final class DeletionRank {
    private static final List<String> PHASES = List.of("Pending", "Unknown", "Running");

    /** One version of a Pod. What ranks it is read when first needed, and then serves for every later pass. */
    public static final class Standing {
        private final Pod pod;
        private @Nullable Facts facts;

        public Standing(Pod pod) {
            this.pod = pod;
        }

        public Pod pod() {
            return pod;
        }

        private Facts facts() {
            if (facts == null) {
                facts = new Facts(
                        progress(pod),
                        requireNonNullElse(Longs.tryParse(pod.annotations().string(Pod.DELETION_COST)), 0L),
                        pod.nodeName(),
                        pod.isReady(),
                        Availability.readySince(pod),
                        restarts(pod),
                        pod.createdAtMillis(),
                        pod.uid());
            }
            return facts;
        }
    }

    private record Facts(
            int progress,
            long cost,
            String node,
            boolean isReady,
            long readySinceMillis,
            long restarts,
            long createdAtMillis,
            String uid) {}

    /** Lower goes first in every place. */
    private record Ranked(Standing standing, Facts facts, long cost, int solitude, long readyAge, long age)
            implements Comparable<Ranked> {
        @Override
        public int compareTo(Ranked other) {
            int order = Integer.compare(facts.progress, other.facts.progress);
            order = order != 0 ? order : Long.compare(cost, other.cost);
            order = order != 0 ? order : Integer.compare(solitude, other.solitude);
            order = order != 0 ? order : Long.compare(readyAge, other.readyAge);
            order = order != 0 ? order : Long.compare(other.facts.restarts, facts.restarts);
            order = order != 0 ? order : Long.compare(age, other.age);
            return order != 0 ? order : facts.uid.compareTo(other.facts.uid);
        }
    }

    private DeletionRank() {}

    /**
     * The first few in a ReplicaSet's order. Ages count by their power of two, so that Pods of about one age are equals and their UIDs
     * decide: scaling down then does not always undo the last scaling up.
     *
     * @param crowding the nodes of the active Pods of all the owner's ReplicaSets
     */
    public static List<Pod> forReplicaSet(
            Collection<Standing> pods, int count, Multiset<String> crowding, long nowMillis) {
        return first(pods, count, standing -> {
            Facts facts = standing.facts();
            return new Ranked(
                    standing,
                    facts,
                    facts.cost(),
                    -crowding.count(facts.node()),
                    facts.isReady() ? ageClass(nowMillis - facts.readySinceMillis()) : 0,
                    ageClass(nowMillis - facts.createdAtMillis()));
        });
    }

    /** A Job's order, which knows neither cost nor crowding. */
    public static List<Pod> forJob(List<Pod> pods) {
        return first(Lists.transform(pods, Standing::new), pods.size(), standing -> {
            Facts facts = standing.facts();
            return new Ranked(standing, facts, 0, 0, -facts.readySinceMillis(), -facts.createdAtMillis());
        });
    }

    private static List<Pod> first(Collection<Standing> pods, int count, Function<Standing, Ranked> rank) {
        return Ordering.<Ranked>natural().leastOf(Iterators.transform(pods.iterator(), rank::apply), count).stream()
                .map(ranked -> ranked.standing().pod())
                .toList();
    }

    /** As the digits of one number: whether it is bound, its phase, whether it is ready. */
    private static int progress(Pod pod) {
        return (pod.isBound() ? 100 : 0) + 10 * (PHASES.indexOf(pod.phase()) + 1) + (pod.isReady() ? 1 : 0);
    }

    /** The binary logarithm of an age in nanoseconds, as Kubernetes takes it. */
    private static long ageClass(long millis) {
        return (long) Long.SIZE - Long.numberOfLeadingZeros(LongMath.saturatedMultiply(Math.max(0, millis), 1_000_000));
    }

    private static long restarts(Pod pod) {
        return pod.containerStatuses().stream()
                .mapToLong(ContainerStatus::restartCount)
                .max()
                .orElse(0);
    }
}
