package dev.kubesim.engine.controller.replicaset;

import com.google.common.collect.Lists;
import dev.kubesim.engine.apiserver.Api;
import dev.kubesim.engine.apiserver.ApiException;
import dev.kubesim.engine.controller.Controller;
import dev.kubesim.engine.controller.Outcome;
import dev.kubesim.engine.controller.Pacing;
import dev.kubesim.engine.controller.Watch;
import dev.kubesim.engine.controller.workload.Availability;
import dev.kubesim.engine.controller.workload.DeletionRank;
import dev.kubesim.engine.controller.workload.Ownership;
import dev.kubesim.engine.controller.workload.PodControl;
import dev.kubesim.engine.model.Condition;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.Kind;
import dev.kubesim.engine.model.Kinds;
import dev.kubesim.engine.model.LabelSelector;
import dev.kubesim.engine.model.ObjectKey;
import dev.kubesim.engine.model.Pod;
import dev.kubesim.engine.model.ReplicaSet;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/** Keeps the active Pods of a ReplicaSet, or of a ReplicationController, at {@code spec.replicas}. */
public final class ReplicaSetController implements Controller {
    /** Kubernetes' BurstReplicas: the most Pods that one pass creates. */
    private static final int BURST = 500;

    private static final String REPLICA_FAILURE = "ReplicaFailure";

    private final String name;
    private final Kind<ReplicaSet> kind;

    private ReplicaSetController(String name, Kind<ReplicaSet> kind) {
        this.name = name;
        this.kind = kind;
    }

    public static ReplicaSetController ofReplicaSets() {
        return new ReplicaSetController("replicaset-controller", ReplicaSet.KIND);
    }

    public static ReplicaSetController ofReplicationControllers() {
        return new ReplicaSetController("replication-controller", ReplicaSet.LEGACY_KIND);
    }

    @Override
    public String name() {
        return name;
    }

    @Override
    public List<Watch> watches() {
        return List.of(Watch.self(kind), Watch.toOwner(Kinds.POD, kind), Ownership.watchOrphans(Kinds.POD, kind));
    }

    @Override
    public Outcome reconcile(ObjectKey key, Api api) {
        return api.find(kind, key)
                .map(set -> Pacing.paced(set.isObserved() ? set.actualReplicas() : 0, api.now(), () -> sync(set, api)))
                .orElse(Outcome.done());
    }

    private Outcome sync(ReplicaSet set, Api api) {
        List<Pod> active = Ownership.claim(set, Kinds.POD, api).stream()
                .filter(Pod::isActive)
                .collect(Collectors.toCollection(ArrayList::new));
        boolean growing = active.size() < set.replicas();
        try {
            if (!set.isTerminating()) {
                scale(set, active, api);
            }
        } catch (ApiException refusal) {
            Condition failure = Condition.of(
                    REPLICA_FAILURE,
                    true,
                    growing ? "FailedCreate" : "FailedDelete",
                    refusal.status().string("message"));
            JsonObject status = counted(set, active, api);
            api.updateStatus(
                    kind, set, set.isConditionTrue(REPLICA_FAILURE) ? status : failure.setIn(status, api.now()));
            throw refusal;
        }
        api.updateStatus(kind, set, Condition.removeFrom(counted(set, active, api), REPLICA_FAILURE));
        return Availability.of(set, api).nextChange(active);
    }

    /** Keeps the list in step with what it creates and deletes, even if it is refused halfway. */
    private void scale(ReplicaSet set, List<Pod> active, Api api) {
        int had = active.size();
        try {
            if (had < set.replicas()) {
                JsonObject pod = PodControl.fromTemplate(set, set.template());
                while (active.size() < Math.min(set.replicas(), had + BURST)) {
                    active.add(PodControl.create(set, pod, api));
                }
            } else if (had > set.replicas()) {
                List<Pod> ranked = DeletionRank.forReplicaSet(active, relatedPods(set, api), api.now());
                active.clear();
                active.addAll(Lists.reverse(ranked));
                while (active.size() > set.replicas()) {
                    PodControl.delete(set, active.get(active.size() - 1), api);
                    active.remove(active.size() - 1);
                }
            }
        } finally {
            explain(set, had, active.size(), api);
        }
    }

    private static void explain(ReplicaSet set, int had, int has, Api api) {
        if (has != had) {
            api.decide(
                    set,
                    (has > had ? "Created " : "Deleted ") + PodControl.count(Math.abs(has - had)) + ": it wants "
                            + set.replicas() + " and had " + had + " active",
                    JsonObject.of("desired", set.replicas(), "activeBefore", had, "activeAfter", has));
        }
    }

    private List<Pod> relatedPods(ReplicaSet set, Api api) {
        return set.controller().stream()
                .flatMap(owner -> api.dependentsOf(owner.uid()).stream())
                .filter(sibling -> sibling.kind().equals(kind.name()))
                .flatMap(sibling -> api.ownedBy(sibling, Kinds.POD).stream())
                .filter(Pod::isActive)
                .toList();
    }

    private static JsonObject counted(ReplicaSet set, List<Pod> active, Api api) {
        LabelSelector fullLabels = LabelSelector.fromLabels(set.template().at("metadata", "labels"));
        List<Pod> ready = active.stream().filter(Pod::isReady).toList();
        return set.status()
                .with("observedGeneration", set.generation())
                .with("replicas", active.size())
                .withUnlessEmpty(
                        "fullyLabeledReplicas",
                        active.stream()
                                .map(Pod::labels)
                                .filter(fullLabels::matches)
                                .count())
                .withUnlessEmpty("readyReplicas", ready.size())
                .withUnlessEmpty("availableReplicas", Availability.of(set, api).countAmong(ready));
    }
}
