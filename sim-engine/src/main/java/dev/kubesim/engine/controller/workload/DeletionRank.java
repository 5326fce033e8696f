package dev.kubesim.engine.controller.workload;

import static java.util.Objects.requireNonNullElse;

import com.google.common.collect.Comparators;
import com.google.common.collect.LinkedHashMultiset;
import com.google.common.collect.Lists;
import com.google.common.collect.Multiset;
import com.google.common.math.LongMath;
import com.google.common.primitives.Longs;
import dev.kubesim.engine.model.Pod;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;

/**
 * Kubernetes' order for choosing surplus Pods: unscheduled, then pending, then unready ones; then by deletion cost;
 * then those on crowded nodes; then the most recently ready, the most restarted and the newest.
 */
public final class DeletionRank {
    private static final String COST = "controller.kubernetes.io/pod-deletion-cost";
    private static final List<String> PHASES = List.of("Pending", "Unknown", "Running");

    /** Read once for each Pod, since sorting compares each many times. Lower goes first in every place. */
    private record Ranked(Pod pod, List<Long> keys) {}

    private DeletionRank() {}

    /**
     * A ReplicaSet's order. Ages count by their power of two, so that Pods of about one age are equals and their UIDs
     * decide: scaling down then does not always undo the last scaling up.
     *
     * @param related the active Pods of all the owner's ReplicaSets, by which a node counts as crowded
     */
    public static List<Pod> forReplicaSet(List<Pod> pods, List<Pod> related, long nowMillis) {
        Multiset<String> crowding = LinkedHashMultiset.create();
        related.forEach(pod -> crowding.add(pod.nodeName()));
        return sorted(pods, pod -> {
            List<Long> keys = progress(pod);
            keys.add(requireNonNullElse(Longs.tryParse(pod.annotations().string(COST)), 0L));
            keys.add((long) -crowding.count(pod.nodeName()));
            keys.add(pod.isReady() ? ageClass(nowMillis - Availability.readySince(pod)) : 0);
            keys.add(-restarts(pod));
            keys.add(ageClass(nowMillis - pod.createdAtMillis()));
            return keys;
        });
    }

    /** A Job's order, which knows neither cost nor crowding. */
    public static List<Pod> forJob(List<Pod> pods) {
        return sorted(pods, pod -> {
            List<Long> keys = progress(pod);
            keys.addAll(List.of(-Availability.readySince(pod), -restarts(pod), -pod.createdAtMillis()));
            return keys;
        });
    }

    private static List<Pod> sorted(List<Pod> pods, Function<Pod, List<Long>> keys) {
        return pods.stream()
                .map(pod -> new Ranked(pod, keys.apply(pod)))
                .sorted(Comparator.comparing(Ranked::keys, Comparators.lexicographical(Comparator.<Long>naturalOrder()))
                        .thenComparing(ranked -> ranked.pod().uid()))
                .map(Ranked::pod)
                .toList();
    }

    private static List<Long> progress(Pod pod) {
        return Lists.newArrayList(pod.isBound() ? 1L : 0L, (long) PHASES.indexOf(pod.phase()), pod.isReady() ? 1L : 0L);
    }

    /** The binary logarithm of an age in nanoseconds, as Kubernetes takes it. */
    private static long ageClass(long millis) {
        return (long) Long.SIZE - Long.numberOfLeadingZeros(LongMath.saturatedMultiply(Math.max(0, millis), 1_000_000));
    }

    private static long restarts(Pod pod) {
        return pod.containerStatuses().stream()
                .mapToLong(status -> status.integer("restartCount"))
                .max()
                .orElse(0);
    }
}
