package dev.kubesim.engine.controller.deployment;

import dev.kubesim.engine.apiserver.Change;
import dev.kubesim.engine.apiserver.StoreReader;
import dev.kubesim.engine.model.Deployment;
import dev.kubesim.engine.model.ObjectKey;
import dev.kubesim.engine.model.Pod;
import dev.kubesim.engine.model.ReplicaSet;
import java.util.List;
import java.util.function.Consumer;

/** The Recreate strategy: no new Pod is made until every old one has stopped. */
final class Recreate {
    private Recreate() {}

    static void step(Rollout rollout) {
        List<ReplicaSet> active =
                rollout.oldSets().stream().filter(set -> set.replicas() > 0).toList();
        active.forEach(set -> rollout.scale(set, 0, "the Recreate strategy stops every old Pod first"));
        if (!active.isEmpty() || rollout.oldSets().stream().anyMatch(set -> stillRuns(rollout, set))) {
            return;
        }
        int replicas = rollout.deployment().replicas();
        String why = "it wants " + replicas + " and no old Pod is running";
        rollout.scale(rollout.newSet().orElseGet(() -> rollout.createNewSet(replicas, why)), replicas, why);
    }

    private static boolean stillRuns(Rollout rollout, ReplicaSet set) {
        return set.actualReplicas() > 0 || rollout.podsOf(set).stream().anyMatch(pod -> !pod.isFinished());
    }

    /** A terminating Pod is in no ReplicaSet's status, so its end would go unnoticed. */
    static void wakeWhenPodEnds(Change change, StoreReader store, Consumer<ObjectKey> keys) {
        Pod pod = new Pod(change.latest());
        if (change.isDeletion() || pod.isFinished()) {
            pod.controller()
                    .flatMap(owner -> store.find(ReplicaSet.KIND, new ObjectKey(pod.namespace(), owner.name())))
                    .flatMap(ReplicaSet::controller)
                    .flatMap(owner -> store.find(Deployment.KIND, new ObjectKey(pod.namespace(), owner.name())))
                    .filter(deployment -> !deployment.isRolling())
                    .ifPresent(deployment -> keys.accept(deployment.key()));
        }
    }
}
