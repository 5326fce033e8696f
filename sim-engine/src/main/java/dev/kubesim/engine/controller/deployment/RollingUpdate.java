package dev.kubesim.engine.controller.deployment;

import dev.kubesim.engine.model.Deployment;
import dev.kubesim.engine.model.ReplicaSet;

/**
 * The RollingUpdate strategy. With 10 replicas and the default 25%, at most 13 Pods exist and at least 8 are available:
 * the new ReplicaSet starts at 3, the old one drops to 8, the new one grows to 5, and then both wait for readiness.
 */
final class RollingUpdate {
    private RollingUpdate() {}

    static void step(Rollout rollout) {
        ReplicaSet newSet =
                rollout.newSet().orElseGet(() -> rollout.createNewSet(grownSize(rollout, 0), surgeReason(rollout)));
        int size = grownSize(rollout, newSet.replicas());
        if (size != newSet.replicas()) {
            rollout.scale(newSet, size, surgeReason(rollout));
        } else {
            shrinkOldSets(rollout, newSet);
        }
    }

    private static int grownSize(Rollout rollout, int size) {
        Deployment deployment = rollout.deployment();
        long room = Math.max(0, deployment.maxReplicas() - rollout.sum(ReplicaSet::replicas));
        return (int) Math.min(deployment.replicas(), size + room);
    }

    private static String surgeReason(Rollout rollout) {
        Deployment deployment = rollout.deployment();
        return "it wants " + deployment.replicas() + ", maxSurge " + deployment.maxSurge() + " allows "
                + deployment.maxReplicas() + " in all, and its ReplicaSets had " + rollout.sum(ReplicaSet::replicas);
    }

    /** New Pods that are not available yet use up the allowance, so a rollout that is stuck stops taking old Pods. */
    private static void shrinkOldSets(Rollout rollout, ReplicaSet newSet) {
        int minAvailable = rollout.deployment().minAvailable();
        int allowance = rollout.sum(ReplicaSet::replicas) - minAvailable - (newSet.replicas() - healthy(newSet));
        if (allowance <= 0) {
            return;
        }
        for (ReplicaSet set : rollout.oldSets()) {
            int unhealthy = Math.min(allowance, set.replicas() - healthy(set));
            if (unhealthy > 0) {
                rollout.scale(set, set.replicas() - unhealthy, "old Pods that are not available go first, at no cost");
                allowance -= unhealthy;
            }
        }
        int available = rollout.sum(RollingUpdate::healthy);
        int spare = available - minAvailable;
        for (ReplicaSet set : rollout.oldSets()) {
            int removed = Math.min(spare, set.replicas());
            if (removed > 0) {
                rollout.scale(
                        set,
                        set.replicas() - removed,
                        available + " are available, and maxUnavailable "
                                + rollout.deployment().maxUnavailable() + " requires only " + minAvailable);
                spare -= removed;
            }
        }
    }

    /** The status of a ReplicaSet that has just been scaled down still counts Pods that are about to go. */
    static int healthy(ReplicaSet set) {
        return Math.min(set.replicas(), set.availableReplicas());
    }
}
