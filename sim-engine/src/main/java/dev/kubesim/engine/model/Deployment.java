package dev.kubesim.engine.model;

import com.google.common.collect.ImmutableSet;
import com.google.common.math.IntMath;

/** A Deployment. */
public record Deployment(JsonObject json) implements Replicated {
    public static final Kind<Deployment> KIND = Kinds.DEPLOYMENT.as(Deployment::new);
    public static final String REVISION = "deployment.kubernetes.io/revision";
    public static final String TEMPLATE_HASH = "pod-template-hash";

    public static final String REVISION_HISTORY = "deployment.kubernetes.io/revision-history";
    public static final String DESIRED_REPLICAS = "deployment.kubernetes.io/desired-replicas";
    public static final String MAX_REPLICAS = "deployment.kubernetes.io/max-replicas";

    /** The annotations that pass neither from a Deployment to its ReplicaSets nor back. */
    public static final ImmutableSet<String> BOOKKEEPING = ImmutableSet.of(
            WellKnown.LAST_APPLIED,
            "deprecated.deployment.rollback.to",
            REVISION,
            REVISION_HISTORY,
            DESIRED_REPLICAS,
            MAX_REPLICAS);

    /** A Pod template without the label that each ReplicaSet adds to it. */
    public static JsonObject withoutHash(JsonObject template) {
        return template.updateIfPresent(
                "metadata",
                metadata -> metadata.withUnlessEmpty(
                        "labels", metadata.object("labels").without(TEMPLATE_HASH)));
    }

    public boolean isPaused() {
        return spec().bool("paused");
    }

    public boolean isRolling() {
        return !spec().object("strategy").string("type").equals("Recreate");
    }

    public int maxSurge() {
        return isRolling() ? bound("maxSurge").roundedUp(replicas()) : 0;
    }

    /** Rounding can bring both bounds to 0, and then nothing could move, so one Pod may go. */
    public int maxUnavailable() {
        if (!isRolling()) {
            return 0;
        }
        int unavailable = bound("maxUnavailable").roundedDown(replicas());
        return Math.min(replicas(), unavailable == 0 && maxSurge() == 0 ? 1 : unavailable);
    }

    public int maxReplicas() {
        return IntMath.saturatedAdd(replicas(), maxSurge());
    }

    public int minAvailable() {
        return replicas() - maxUnavailable();
    }

    public int progressDeadlineSeconds() {
        return spec().integer("progressDeadlineSeconds", Integer.MAX_VALUE);
    }

    public boolean hasProgressDeadline() {
        return progressDeadlineSeconds() != Integer.MAX_VALUE;
    }

    private IntOrPercent bound(String name) {
        return new IntOrPercent(spec().at("strategy", "rollingUpdate").get(name));
    }
}
