package dev.kubesim.engine.controller.autoscaling;

import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.Kind;
import dev.kubesim.engine.model.Kinds;
import dev.kubesim.engine.model.KubeObject;
import java.util.List;

/** A HorizontalPodAutoscaler, in autoscaling/v2. */
record Autoscaler(JsonObject json) implements KubeObject {
    static final Kind<Autoscaler> KIND = Kinds.HORIZONTAL_POD_AUTOSCALER.as(Autoscaler::new);

    JsonObject target() {
        return spec().object("scaleTargetRef");
    }

    int minReplicas() {
        return spec().integer("minReplicas", 1);
    }

    int maxReplicas() {
        return spec().integer("maxReplicas");
    }

    List<Metric> metrics() {
        return spec().array("metrics").view(Metric::new);
    }

    boolean hasBehavior() {
        return !spec().object("behavior").isEmpty();
    }

    /** The behavior in one direction. */
    JsonObject rules(boolean up) {
        return spec().at("behavior", up ? "scaleUp" : "scaleDown");
    }
}
