package dev.kubesim.engine.controller.deployment;

import com.google.common.collect.Streams;
import com.google.common.primitives.Ints;
import dev.kubesim.engine.model.Deployment;
import dev.kubesim.engine.model.ReplicaSet;
import java.util.Comparator;
import java.util.List;

/** Follows a change of spec.replicas without moving the rollout on. */
final class Scaling {
    private Scaling() {}

    static void scale(Rollout rollout) {
        Deployment deployment = rollout.deployment();
        List<ReplicaSet> active =
                rollout.sets().stream().filter(set -> set.replicas() > 0).toList();
        if (active.size() <= 1) {
            active.stream()
                    .findFirst()
                    .or(rollout::newSet)
                    .or(() -> Streams.findLast(rollout.sets().stream()))
                    .ifPresent(set ->
                            rollout.scale(set, deployment.replicas(), "spec.replicas is " + deployment.replicas()));
        } else if (rollout.newSet().filter(set -> isSaturated(deployment, set)).isPresent()) {
            rollout.oldSets().stream()
                    .filter(set -> set.replicas() > 0)
                    .forEach(set -> rollout.scale(set, 0, "the new ReplicaSet has every Pod available"));
        } else if (deployment.isRolling()) {
            scaleInProportion(rollout, active);
        } else {
            // Sizes stay, but they are marked as seen, so that the Recreate strategy takes over.
            active.forEach(set -> rollout.scale(set, set.replicas(), ""));
        }
    }

    private static boolean isSaturated(Deployment deployment, ReplicaSet set) {
        int wanted = deployment.replicas();
        return set.replicas() == wanted
                && set.availableReplicas() == wanted
                && SetAnnotations.desiredReplicas(set).orElse(-1) == wanted;
    }

    /**
     * Mid-rollout, each ReplicaSet keeps its share. Going from 10 to 15 replicas raises the ceiling from 13 to 19, so
     * sizes of 8 and 5 become 8 × 19/13 = 12 and 5 × 19/13 = 7. What rounding leaves over goes to the largest.
     */
    private static void scaleInProportion(Rollout rollout, List<ReplicaSet> active) {
        Deployment deployment = rollout.deployment();
        int ceiling = deployment.replicas() == 0 ? 0 : deployment.maxReplicas();
        long total = rollout.sum(ReplicaSet::replicas);
        boolean growing = ceiling > total;
        List<ReplicaSet> largestFirst = active.stream()
                .sorted(Comparator.comparingInt(ReplicaSet::replicas)
                        .reversed()
                        .thenComparing(growing ? Rollout.OLDEST_FIRST.reversed() : Rollout.OLDEST_FIRST))
                .toList();
        long[] sizes = new long[largestFirst.size()];
        long left = ceiling - total;
        for (int index = 0; index < sizes.length; index++) {
            ReplicaSet set = largestFirst.get(index);
            long share = left == 0 ? 0 : proportionalSize(deployment, set, ceiling) - set.replicas();
            long change = growing ? Math.min(share, left) : Math.max(share, left);
            sizes[index] = set.replicas() + change;
            left -= change;
        }
        sizes[0] = Math.max(0, sizes[0] + left);
        for (int index = 0; index < sizes.length; index++) {
            rollout.scale(
                    largestFirst.get(index),
                    Ints.saturatedCast(sizes[index]),
                    "scaling during a rollout keeps each ReplicaSet's share, as the total goes from " + total + " to "
                            + ceiling);
        }
    }

    private static long proportionalSize(Deployment deployment, ReplicaSet set, int ceiling) {
        int formerCeiling = SetAnnotations.maxReplicas(set).orElse(0);
        int divisor = formerCeiling > 0 ? formerCeiling : deployment.actualReplicas();
        return divisor == 0 ? set.replicas() : Math.round((double) set.replicas() * ceiling / divisor);
    }
}
