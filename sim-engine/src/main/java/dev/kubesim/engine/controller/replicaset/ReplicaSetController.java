package dev.kubesim.engine.controller.replicaset;

import com.google.common.collect.LinkedHashMultiset;
import com.google.common.collect.Multiset;
import dev.kubesim.engine.apiserver.Api;
import dev.kubesim.engine.apiserver.ApiException;
import dev.kubesim.engine.apiserver.ApiServer;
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
import dev.kubesim.engine.model.ObjectKey;
import dev.kubesim.engine.model.ReplicaSet;
import java.util.List;

/** Keeps the active Pods of a ReplicaSet, or of a ReplicationController, at {@code spec.replicas}. */
public final class ReplicaSetController implements Controller {
    /** Kubernetes makes 500 in a pass. Ours are fewer, since other simulations wait for a step to end. */
    private static final int MAX_CREATED_PER_PASS = 50;

    /** As in Kubernetes, since Pods are ranked once in each pass. */
    private static final int MAX_DELETED_PER_PASS = 500;

    private static final String REPLICA_FAILURE = "ReplicaFailure";

    private final String name;
    private final Kind<ReplicaSet> kind;

    private final Rosters rosters;

    private ReplicaSetController(String name, Kind<ReplicaSet> kind, ApiServer server) {
        this.rosters = new Rosters(server, kind);
        this.name = name;
        this.kind = kind;
    }

    public static ReplicaSetController ofReplicaSets(ApiServer server) {
        return new ReplicaSetController("replicaset-controller", ReplicaSet.KIND, server);
    }

    public static ReplicaSetController ofReplicationControllers(ApiServer server) {
        return new ReplicaSetController("replication-controller", ReplicaSet.LEGACY_KIND, server);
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
                .map(set -> Pacing.paced(
                        set.isObserved() ? set.actualReplicas() : 0,
                        api.now(),
                        () -> rosters.withRosterOf(set, api, active -> sync(set, active, api))))
                .orElse(Outcome.done());
    }

    private Outcome sync(ReplicaSet set, Roster active, Api api) {
        boolean growing = active.size() < set.replicas();
        boolean needsMorePasses = !set.isTerminating()
                && Math.abs(active.size() - set.replicas()) > (growing ? MAX_CREATED_PER_PASS : MAX_DELETED_PER_PASS);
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
        if (needsMorePasses) {
            // They follow at this same instant, and the last of them reports for all.
            return Outcome.requeueAt(api.now());
        }
        api.updateStatus(kind, set, Condition.removeFrom(counted(set, active, api), REPLICA_FAILURE));
        return Availability.of(set, api).nextChange(active.pods());
    }

    private void scale(ReplicaSet set, Roster active, Api api) {
        int had = active.size();
        try {
            if (had < set.replicas()) {
                JsonObject pod = PodControl.fromTemplate(set, set.template());
                for (int left = Math.min(set.replicas() - had, MAX_CREATED_PER_PASS); left > 0; left--) {
                    PodControl.create(set, pod, api);
                }
            } else if (had > set.replicas()) {
                int surplus = Math.min(had - set.replicas(), MAX_DELETED_PER_PASS);
                DeletionRank.forReplicaSet(active.standings(), surplus, crowding(set, api), api.now())
                        .forEach(pod -> PodControl.delete(set, pod, api));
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

    private Multiset<String> crowding(ReplicaSet set, Api api) {
        Multiset<String> nodes = LinkedHashMultiset.create();
        set.controller().stream()
                .flatMap(owner -> api.dependentsOf(owner.uid()).stream())
                .filter(sibling -> sibling.kind().equals(kind.name()))
                .forEach(sibling -> rosters.countByNode(sibling, api, nodes));
        return nodes;
    }

    private static JsonObject counted(ReplicaSet set, Roster active, Api api) {
        long available = set.minReadySeconds() == 0
                ? active.ready()
                : active.pods().stream()
                        .filter(Availability.of(set, api)::includes)
                        .count();
        return set.status()
                .with("observedGeneration", set.generation())
                .with("replicas", active.size())
                .withUnlessEmpty("fullyLabeledReplicas", active.fullyLabeled())
                .withUnlessEmpty("readyReplicas", active.ready())
                .withUnlessEmpty("availableReplicas", available);
    }
}
