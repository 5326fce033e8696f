package dev.kubesim.engine.apiserver.tables;

import com.google.common.base.Ascii;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.KubeObject;
import java.util.ArrayList;
import java.util.List;

/**
 * One metric of an autoscaling/v2 HorizontalPodAutoscaler beside its current value.
 *
 * @param source the metric's block for its type, with its target
 */
public record MetricReading(String type, JsonObject source, JsonObject current) {
    public static List<MetricReading> of(KubeObject autoscaler) {
        List<JsonObject> metrics = autoscaler.spec().objects("metrics");
        List<JsonObject> statuses = autoscaler.status().objects("currentMetrics");
        List<MetricReading> readings = new ArrayList<>();
        for (int index = 0; index < metrics.size(); index++) {
            String type = metrics.get(index).string("type");
            String field = type.isEmpty() ? "" : Ascii.toLowerCase(type.charAt(0)) + type.substring(1);
            JsonObject current = index < statuses.size() ? statuses.get(index).at(field, "current") : JsonObject.EMPTY;
            readings.add(new MetricReading(type, metrics.get(index).object(field), current));
        }
        return readings;
    }

    public boolean isResource() {
        return type.equals("Resource") || type.equals("ContainerResource");
    }

    /** Which of averageValue, averageUtilization and value the target is stated in. */
    public String measure() {
        return source.object("target").has("averageValue")
                ? "averageValue"
                : isResource() ? "averageUtilization" : "value";
    }

    public boolean isUtilization() {
        return measure().equals("averageUtilization");
    }

    public String currentText() {
        return text(current, Cells.UNKNOWN);
    }

    public String targetText() {
        return text(source.object("target"), "<auto>");
    }

    private String text(JsonObject values, String absent) {
        return values.has(measure()) ? values.get(measure()).asText() + (isUtilization() ? "%" : "") : absent;
    }

    /** "cpu: 20%/50%". */
    public String brief() {
        String ratio = currentText() + "/" + targetText();
        if (isResource()) {
            return source.string("name") + ": " + ratio;
        }
        return !type.equals("Pods") && measure().equals("averageValue") ? ratio + " (avg)" : ratio;
    }
}
