package dev.kubesim.engine.controller.autoscaling;

import com.google.common.base.Ascii;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.Quantity;
import dev.kubesim.engine.model.View;

/** One entry of an autoscaler's {@code spec.metrics}. */
record Metric(JsonObject json) implements View {
    String type() {
        return json.string("type");
    }

    /** Only these come from metrics-server. The others need an adapter, which a lab does not have. */
    boolean isOfResource() {
        return type().endsWith("Resource");
    }

    /** The field that holds its details: "resource", "containerResource", ... */
    String field() {
        return type().isEmpty() ? "" : Ascii.toLowerCase(type().substring(0, 1)) + type().substring(1);
    }

    JsonObject source() {
        return json.object(field());
    }

    String resource() {
        return source().string("name");
    }

    boolean covers(String container) {
        return source().string("container", container).equals(container);
    }

    boolean isUtilization() {
        return source().object("target").get("averageValue").isNull();
    }

    /** A percentage of the request, or an average in thousandths. */
    long target() {
        JsonObject target = source().object("target");
        return isUtilization()
                ? target.integer("averageUtilization")
                : Quantity.from(target.get("averageValue")).millis();
    }

    /** As Kubernetes' Events and conditions name it. */
    String description() {
        String scope = type().equals("Resource") ? " resource" : " container resource";
        return resource() + scope + (isUtilization() ? " utilization (percentage of request)" : "");
    }
}
