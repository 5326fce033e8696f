package dev.kubesim.engine.controller.deployment;

import com.google.common.collect.ImmutableSet;
import com.google.common.primitives.Ints;
import com.google.common.primitives.Longs;
import dev.kubesim.engine.model.Deployment;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.ReplicaSet;
import java.util.OptionalInt;

/** What a Deployment writes on its ReplicaSets, to remember their history and the size they were scaled for. */
final class SetAnnotations {
    private static final String DESIRED_REPLICAS = "deployment.kubernetes.io/desired-replicas";
    private static final String MAX_REPLICAS = "deployment.kubernetes.io/max-replicas";
    private static final String REVISION_HISTORY = "deployment.kubernetes.io/revision-history";
    private static final int MAX_HISTORY_LENGTH = 2000;
    private static final ImmutableSet<String> NOT_INHERITED = ImmutableSet.of(
            "kubectl.kubernetes.io/last-applied-configuration",
            "deprecated.deployment.rollback.to",
            Deployment.REVISION,
            REVISION_HISTORY,
            DESIRED_REPLICAS,
            MAX_REPLICAS);

    private SetAnnotations() {}

    static OptionalInt desiredReplicas(ReplicaSet set) {
        return count(set, DESIRED_REPLICAS);
    }

    static OptionalInt maxReplicas(ReplicaSet set) {
        return count(set, MAX_REPLICAS);
    }

    static JsonObject sizedFor(Deployment deployment, JsonObject annotations) {
        return annotations
                .with(DESIRED_REPLICAS, Integer.toString(deployment.replicas()))
                .with(MAX_REPLICAS, Integer.toString(deployment.maxReplicas()));
    }

    /** The Deployment's own annotations, and a revision that never goes down. */
    static JsonObject ofNewSet(Deployment deployment, JsonObject present, long revision) {
        JsonObject inherited = deployment.annotations();
        for (String key : NOT_INHERITED) {
            inherited = inherited.without(key);
        }
        JsonObject annotations = present.withAll(inherited);
        Long former = Longs.tryParse(present.string(Deployment.REVISION));
        if (former != null && former >= revision) {
            return annotations;
        }
        annotations = annotations.with(Deployment.REVISION, Long.toString(revision));
        return former == null
                ? annotations
                : annotations.with(REVISION_HISTORY, appended(present.string(REVISION_HISTORY), former));
    }

    private static String appended(String history, long revision) {
        String longer = history.isEmpty() ? Long.toString(revision) : history + "," + revision;
        int excess = longer.length() - MAX_HISTORY_LENGTH;
        return excess <= 0 ? longer : longer.substring(longer.indexOf(',', excess - 1) + 1);
    }

    private static OptionalInt count(ReplicaSet set, String key) {
        Integer count = Ints.tryParse(set.annotations().string(key));
        return count == null || count < 0 ? OptionalInt.empty() : OptionalInt.of(count);
    }
}
