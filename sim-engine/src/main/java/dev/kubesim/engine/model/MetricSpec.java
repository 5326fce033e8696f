package dev.kubesim.engine.model;

import com.google.common.base.Ascii;

/** One entry of an autoscaler's {@code spec.metrics}. */
public record MetricSpec(JsonObject json) implements View {
    public String type() {
        return json.string("type");
    }

    /** Only these come from metrics-server. The others need an adapter, which a lab does not have. */
    public boolean isOfResource() {
        return type().endsWith("Resource");
    }

    /** The field that holds its details: "resource", "containerResource", ... */
    public String field() {
        return type().isEmpty() ? "" : Ascii.toLowerCase(type().substring(0, 1)) + type().substring(1);
    }

    public JsonObject source() {
        return json.object(field());
    }

    public String resource() {
        return source().string("name");
    }

    public boolean covers(String container) {
        return source().string("container", container).equals(container);
    }

    /** Which of averageValue, averageUtilization and value the target is stated in. */
    public String measure() {
        return source().object("target").has("averageValue")
                ? "averageValue"
                : isOfResource() ? "averageUtilization" : "value";
    }

    public boolean isUtilization() {
        return measure().equals("averageUtilization");
    }

    /** A percentage of the request, or an average in thousandths. */
    public long target() {
        JsonObject target = source().object("target");
        return isUtilization()
                ? target.integer("averageUtilization")
                : Quantity.from(target.get("averageValue")).millis();
    }

    /** As Kubernetes' Events and conditions name it. */
    public String description() {
        String scope = type().equals("Resource") ? " resource" : " container resource";
        return resource() + scope + (isUtilization() ? " utilization (percentage of request)" : "");
    }
}
