package dev.kubesim.engine.apiserver.kinds.policy;

import com.google.common.base.CaseFormat;
import com.google.common.base.CharMatcher;
import dev.kubesim.engine.apiserver.rules.Write;
import dev.kubesim.engine.apiserver.validation.Field;
import dev.kubesim.engine.apiserver.validation.Format;
import dev.kubesim.engine.apiserver.validation.KindRules;
import dev.kubesim.engine.apiserver.validation.ResourceNames;
import dev.kubesim.engine.model.JsonArray;
import dev.kubesim.engine.model.JsonNull;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.Quantity;
import java.util.List;

/** The rules of a HorizontalPodAutoscaler, in its autoscaling/v2 form. */
public final class AutoscalerStrategy extends KindRules {
    private static final List<String> SOURCES = List.of("object", "external", "pods", "resource", "containerResource");
    private static final JsonArray CPU_AT_80_PERCENT = JsonArray.of(JsonObject.of(
            "type",
            "Resource",
            "resource",
            JsonObject.of("name", "cpu", "target", JsonObject.of("type", "Utilization", "averageUtilization", 80))));
    private static final JsonObject SCALE_UP = JsonObject.of(
            "stabilizationWindowSeconds",
            0,
            "selectPolicy",
            "Max",
            "policies",
            List.of(policy("Pods", 4), policy("Percent", 100)));
    private static final JsonObject SCALE_DOWN =
            JsonObject.of("selectPolicy", "Max", "policies", List.of(policy("Percent", 100)));

    public AutoscalerStrategy() {
        super(Format.DNS_SUBDOMAIN);
    }

    /** The gate HPAConfigurableTolerance is off, so a rule's tolerance is dropped. */
    @Override
    public JsonObject defaults(JsonObject autoscaler) {
        return autoscaler.update(
                "spec",
                spec -> spec.withDefault("minReplicas", 1)
                        .withDefault("metrics", CPU_AT_80_PERCENT)
                        .updateIfPresent(
                                "behavior",
                                behavior -> behavior.update(
                                                "scaleUp", rules -> SCALE_UP.withAll(rules.without("tolerance")))
                                        .update("scaleDown", rules -> SCALE_DOWN.withAll(rules.without("tolerance")))));
    }

    @Override
    public JsonObject prepare(JsonObject autoscaler, Write write) {
        return write.old() == null
                ? autoscaler.with("status", JsonObject.of("desiredReplicas", 0, "currentMetrics", JsonNull.NULL))
                : autoscaler;
    }

    @Override
    protected void check(Field root, Write write) {
        Field spec = root.at("spec");
        spec.at("minReplicas").atLeast(1, "must be greater than or equal to 1");
        spec.at("maxReplicas").atLeast(1, "must be greater than 0");
        spec.at("maxReplicas")
                .atLeast(spec.at("minReplicas").number(), "must be greater than or equal to `minReplicas`");
        Field target = spec.at("scaleTargetRef");
        reference(target);
        if (target.at("apiVersion").text().indexOf('/') <= 0
                && !target.at("kind").is("ReplicationController")) {
            target.at("apiVersion").invalid("apiVersion must specify API group");
        }
        spec.at("metrics").items().forEach(AutoscalerStrategy::metric);
        if (spec.at("minReplicas").number() == 0
                && spec.at("metrics").items().stream()
                        .map(metric -> metric.at("type"))
                        .noneMatch(type -> type.is("Object") || type.is("External"))) {
            spec.at("metrics")
                    .forbidden(
                            "must specify at least one Object or External metric to support scaling to zero replicas");
        }
        spec.at("behavior").at("scaleUp").ifSet(AutoscalerStrategy::scalingRules);
        spec.at("behavior").at("scaleDown").ifSet(AutoscalerStrategy::scalingRules);
    }

    @Override
    protected void checkStatus(Field root, JsonObject old, Write write) {
        root.at("status").at("currentReplicas").nonNegative();
        root.at("status").at("desiredReplicas").nonNegative();
    }

    private static JsonObject policy(String type, int value) {
        return JsonObject.of("type", type, "value", value, "periodSeconds", 15);
    }

    private static void reference(Field reference) {
        reference.at("kind").require(Format.PATH_SEGMENT);
        reference.at("name").require(Format.PATH_SEGMENT);
        Field apiVersion = reference.at("apiVersion");
        if (CharMatcher.is('/').countIn(apiVersion.text()) > 1) {
            apiVersion.invalid("unexpected GroupVersion string: " + apiVersion.text());
        }
    }

    private static void metric(Field metric) {
        Field type = metric.at("type");
        type.require("must specify a metric source type");
        type.oneOf(List.of("ContainerResource", "External", "Object", "Pods", "Resource"));
        List<String> present = SOURCES.stream().filter(metric::has).toList();
        present.stream().findFirst().ifPresent(first -> source(metric.at(first)));
        String expected = CaseFormat.UPPER_CAMEL.to(CaseFormat.LOWER_CAMEL, type.text());
        if (SOURCES.contains(expected) && !type.is(expected)) {
            metric.at(expected).requireSet("must populate information for the given metric source");
        } else {
            type.unsupported(List.of("ContainerResource", "External", "Object", "Pods", "Resource"));
        }
        if (present.size() > 1) {
            present.stream()
                    .filter(key -> !key.equals(expected))
                    .forEach(key -> metric.at(key).forbidden("must populate the given metric source only"));
        }
    }

    private static void source(Field source) {
        Field target = source.at("target");
        switch (source.key()) {
            case "object" -> {
                reference(source.at("describedObject"));
                namedMetric(source);
                if (!target.has("value")) {
                    target.at("averageValue").requireSet("must set either a target value or averageValue");
                }
            }
            case "pods" -> {
                namedMetric(source);
                target.at("averageValue").requireSet("must specify a positive target averageValue");
            }
            case "external" -> {
                namedMetric(source);
                if (target.has("averageValue")) {
                    target.at("value").forbid("may not set both a target value for metric and a per-pod target");
                } else if (!target.has("value")) {
                    target.at("averageValue").required("must set either a target value for metric or a per-pod target");
                }
            }
            default -> resourceSource(source);
        }
    }

    private static void resourceSource(Field source) {
        Field target = source.at("target");
        boolean named = source.at("name").require("must specify a resource name");
        if (source.key().equals("containerResource")) {
            if (named) {
                ResourceNames.checkInContainer(source.at("name"));
            }
            if (source.at("container").require("must specify a container")) {
                source.at("container").check(Format.DNS_LABEL);
            }
        }
        target(target);
        if (target.has("averageUtilization")) {
            target.at("averageValue").forbid("may not set both a target raw value and a target utilization");
        } else if (!target.has("averageValue")) {
            target.at("averageUtilization").required("must set either a target raw value or a target utilization");
        }
    }

    private static void namedMetric(Field source) {
        Field name = source.at("metric").at("name");
        if (name.require("must specify a metric name")) {
            name.check(Format.PATH_SEGMENT);
        }
        target(source.at("target"));
    }

    private static void target(Field target) {
        target.at("type").require("must specify a metric target type");
        if (!List.of("Utilization", "Value", "AverageValue")
                .contains(target.at("type").text())) {
            target.at("type").invalid("must be either Utilization, Value, or AverageValue");
        }
        for (String key : List.of("value", "averageValue")) {
            if (target.has(key) && Quantity.from(target.at(key).value()).signum() <= 0) {
                target.at(key).invalid("must be positive");
            }
        }
        target.at("averageUtilization").ifSet(percent -> percent.atLeast(1, "must be greater than 0"));
    }

    private static void scalingRules(Field rules) {
        rules.at("stabilizationWindowSeconds").atLeast(0, "must be greater than or equal to zero");
        rules.at("stabilizationWindowSeconds").between(Long.MIN_VALUE, 3600, "must be less than or equal to 3600");
        rules.at("selectPolicy").oneOf(List.of("Disabled", "Max", "Min"));
        for (Field policy : rules.at("policies").items()) {
            policy.at("type").oneOf(List.of("Percent", "Pods"));
            policy.at("value").atLeast(1, "must be greater than zero");
            policy.at("periodSeconds").atLeast(1, "must be greater than zero");
            policy.at("periodSeconds").between(Long.MIN_VALUE, 1800, "must be less than or equal to 1800");
        }
    }
}
