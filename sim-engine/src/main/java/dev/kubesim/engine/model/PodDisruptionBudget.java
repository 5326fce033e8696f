package dev.kubesim.engine.model;

/** A PodDisruptionBudget. */
public record PodDisruptionBudget(JsonObject json) implements KubeObject {
    public static final Kind<PodDisruptionBudget> KIND = Kinds.POD_DISRUPTION_BUDGET.as(PodDisruptionBudget::new);

    public LabelSelector selector() {
        return LabelSelector.from(spec().get("selector"));
    }

    public int expectedPods() {
        return status().integer("expectedPods");
    }

    public int currentHealthy() {
        return status().integer("currentHealthy");
    }

    public int desiredHealthy() {
        return status().integer("desiredHealthy");
    }

    public int disruptionsAllowed() {
        return status().integer("disruptionsAllowed");
    }

    /** When each eviction was granted, by the name of its Pod, until that Pod is seen to go. */
    public JsonObject disruptedPods() {
        return status().object("disruptedPods");
    }

    /** Whether a Pod that is not ready may be evicted without counting against it. */
    public boolean letsUnhealthyGo() {
        return spec().string("unhealthyPodEvictionPolicy").equals("AlwaysAllow")
                || (desiredHealthy() > 0 && currentHealthy() >= desiredHealthy());
    }
}
