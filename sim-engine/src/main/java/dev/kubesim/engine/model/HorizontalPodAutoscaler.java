package dev.kubesim.engine.model;

import java.util.List;

/** A HorizontalPodAutoscaler, in autoscaling/v2. */
public record HorizontalPodAutoscaler(JsonObject json) implements KubeObject {
    public static final Kind<HorizontalPodAutoscaler> KIND =
            Kinds.HORIZONTAL_POD_AUTOSCALER.as(HorizontalPodAutoscaler::new);

    public JsonObject target() {
        return spec().object("scaleTargetRef");
    }

    public int minReplicas() {
        return spec().integer("minReplicas", 1);
    }

    public int maxReplicas() {
        return spec().integer("maxReplicas");
    }

    public List<MetricSpec> metrics() {
        return spec().array("metrics").view(MetricSpec::new);
    }

    public int currentReplicas() {
        return status().integer("currentReplicas");
    }

    public int desiredReplicas() {
        return status().integer("desiredReplicas");
    }

    /** The values last read for the metric at this place in its spec, or the empty object. */
    public JsonObject currentValues(int index, MetricSpec metric) {
        List<JsonObject> statuses = status().objects("currentMetrics");
        return index < statuses.size() ? statuses.get(index).at(metric.field(), "current") : JsonObject.EMPTY;
    }

    public boolean hasBehavior() {
        return !spec().object("behavior").isEmpty();
    }

    /** The behavior in one direction. */
    public JsonObject rules(boolean up) {
        return spec().at("behavior", up ? "scaleUp" : "scaleDown");
    }
}
