package dev.kubesim.engine.apiserver.registry;

import com.google.common.collect.Iterables;
import dev.kubesim.engine.model.Json;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.JsonText;
import dev.kubesim.engine.model.Resource;
import java.util.ArrayList;
import java.util.List;

/**
 * autoscaling/v1 knows one metric, CPU utilization. Whatever else a HorizontalPodAutoscaler has travels in annotations,
 * so that a v1 client loses nothing. They hold v2's form, where Kubernetes has an alpha form of its own.
 */
public final class AutoscalerConversion implements Conversion {
    private static final String ANNOTATION = "autoscaling.alpha.kubernetes.io/";
    private static final String TARGET = "targetCPUUtilizationPercentage";
    private static final String CURRENT = "currentCPUUtilizationPercentage";

    /** A field of v2 that v1 lacks. */
    private record Carried(String section, String field, String annotation) {}

    private static final List<Carried> CARRIED = List.of(
            new Carried("spec", "metrics", ANNOTATION + "metrics"),
            new Carried("spec", "behavior", ANNOTATION + "behavior"),
            new Carried("status", "currentMetrics", ANNOTATION + "current-metrics"),
            new Carried("status", "conditions", ANNOTATION + "conditions"));

    @Override
    public JsonObject toStored(JsonObject served) {
        JsonObject autoscaler = served.with("apiVersion", "autoscaling/v2");
        JsonObject annotations = new Resource(served).annotations();
        for (Carried carried : CARRIED) {
            if (annotations.has(carried.annotation())) {
                Json value = JsonText.parse(annotations.string(carried.annotation()));
                autoscaler = autoscaler.update(carried.section(), section -> section.with(carried.field(), value));
                annotations = annotations.without(carried.annotation());
            }
        }
        return withAnnotations(autoscaler, annotations)
                .updateIfPresent("spec", AutoscalerConversion::withTargetAsMetric)
                .updateIfPresent("status", status -> status.without(CURRENT));
    }

    private static JsonObject withTargetAsMetric(JsonObject spec) {
        if (!spec.has(TARGET)) {
            return spec;
        }
        JsonObject target = JsonObject.of("type", "Utilization", "averageUtilization", spec.get(TARGET));
        JsonObject metric =
                JsonObject.of("type", "Resource", "resource", JsonObject.of("name", "cpu", "target", target));
        return spec.without(TARGET).with("metrics", spec.array("metrics").plus(metric));
    }

    @Override
    public JsonObject fromStored(JsonObject stored) {
        JsonObject autoscaler = stored.with("apiVersion", "autoscaling/v1");
        for (JsonObject metric : stored.object("status").objects("currentMetrics")) {
            if (isCpuUtilization(metric, "current")) {
                autoscaler =
                        autoscaler.update("status", status -> status.with(CURRENT, utilization(metric, "current")));
            }
        }
        autoscaler = autoscaler.update("spec", AutoscalerConversion::withMetricAsTarget);
        JsonObject annotations = new Resource(stored).annotations();
        for (Carried carried : CARRIED) {
            Json value = autoscaler.object(carried.section()).get(carried.field());
            annotations = annotations.with(carried.annotation(), value.isNull() ? null : value.toString());
        }
        return withAnnotations(autoscaler, annotations);
    }

    private static JsonObject withMetricAsTarget(JsonObject spec) {
        List<JsonObject> metrics = new ArrayList<>(spec.objects("metrics"));
        int cpu = Iterables.indexOf(metrics, metric -> isCpuUtilization(metric, "target"));
        return cpu < 0
                ? spec
                : spec.with(TARGET, utilization(metrics.remove(cpu), "target")).withUnlessEmpty("metrics", metrics);
    }

    private static boolean isCpuUtilization(JsonObject metric, String side) {
        return metric.object("resource").string("name").equals("cpu")
                && !utilization(metric, side).isNull();
    }

    private static Json utilization(JsonObject metric, String side) {
        return metric.at("resource", side).get("averageUtilization");
    }

    private static JsonObject withAnnotations(JsonObject autoscaler, JsonObject annotations) {
        return autoscaler.update("metadata", metadata -> metadata.withUnlessEmpty("annotations", annotations));
    }
}
