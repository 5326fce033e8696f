package dev.kubesim.engine.model;

import static java.util.Objects.requireNonNullElse;

import com.google.common.primitives.Longs;

/** A ReplicaSet, or a ReplicationController, which differs only in the form of its selector. */
public record ReplicaSet(JsonObject json) implements Replicated {
    public static final Kind<ReplicaSet> KIND = Kinds.REPLICA_SET.as(ReplicaSet::new);
    public static final Kind<ReplicaSet> LEGACY_KIND = Kinds.REPLICATION_CONTROLLER.as(ReplicaSet::new);

    @Override
    public LabelSelector selector() {
        return kind().equals(LEGACY_KIND.name())
                ? LabelSelector.fromLabels(spec().object("selector"))
                : Replicated.super.selector();
    }

    /** Its place in its Deployment's history, or 0. */
    public long revision() {
        return requireNonNullElse(Longs.tryParse(annotations().string(Deployment.REVISION)), 0L);
    }

    public JsonObject templateWithoutHash() {
        return Deployment.withoutHash(template());
    }
}
