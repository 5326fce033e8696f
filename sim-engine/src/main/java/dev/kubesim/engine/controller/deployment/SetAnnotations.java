package dev.kubesim.engine.controller.deployment;

import com.google.common.primitives.Ints;
import com.google.common.primitives.Longs;
import dev.kubesim.engine.model.Deployment;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.ReplicaSet;
import java.util.OptionalInt;

/** What a Deployment writes on its ReplicaSets, to remember their history and the size they were scaled for. */
final class SetAnnotations {
    private static final int MAX_HISTORY_LENGTH = 2000;

    private SetAnnotations() {}

    static OptionalInt desiredReplicas(ReplicaSet set) {
        return count(set, Deployment.DESIRED_REPLICAS);
    }

    static OptionalInt maxReplicas(ReplicaSet set) {
        return count(set, Deployment.MAX_REPLICAS);
    }

    static JsonObject sizedFor(Deployment deployment, JsonObject annotations) {
        return annotations
                .with(Deployment.DESIRED_REPLICAS, Integer.toString(deployment.replicas()))
                .with(Deployment.MAX_REPLICAS, Integer.toString(deployment.maxReplicas()));
    }

    /** The Deployment's own annotations, and a revision that never goes down. */
    static JsonObject ofNewSet(Deployment deployment, JsonObject present, long revision) {
        JsonObject inherited = deployment.annotations();
        for (String key : Deployment.BOOKKEEPING) {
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
                : annotations.with(
                        Deployment.REVISION_HISTORY, appended(present.string(Deployment.REVISION_HISTORY), former));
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
