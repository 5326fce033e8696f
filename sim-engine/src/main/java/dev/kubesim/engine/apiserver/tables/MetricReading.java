package dev.kubesim.engine.apiserver.tables;

import dev.kubesim.engine.model.HorizontalPodAutoscaler;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.MetricSpec;
import java.util.ArrayList;
import java.util.List;

/** One metric of a HorizontalPodAutoscaler beside its current values, as kubectl words them. */
public record MetricReading(MetricSpec metric, JsonObject current) {
    public static List<MetricReading> of(HorizontalPodAutoscaler autoscaler) {
        List<MetricReading> readings = new ArrayList<>();
        for (MetricSpec metric : autoscaler.metrics()) {
            readings.add(new MetricReading(metric, autoscaler.currentValues(readings.size(), metric)));
        }
        return readings;
    }

    public String currentText() {
        return text(current, Cells.UNKNOWN);
    }

    public String targetText() {
        return text(metric.source().object("target"), "<auto>");
    }

    private String text(JsonObject values, String absent) {
        return values.has(metric.measure())
                ? values.get(metric.measure()).asText() + (metric.isUtilization() ? "%" : "")
                : absent;
    }

    /** "cpu: 20%/50%". */
    public String brief() {
        String ratio = currentText() + "/" + targetText();
        if (metric.isOfResource()) {
            return metric.resource() + ": " + ratio;
        }
        return !metric.type().equals("Pods") && metric.measure().equals("averageValue") ? ratio + " (avg)" : ratio;
    }
}
