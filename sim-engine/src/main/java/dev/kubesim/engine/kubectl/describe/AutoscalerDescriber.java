package dev.kubesim.engine.kubectl.describe;

import dev.kubesim.engine.apiserver.tables.Cells;
import dev.kubesim.engine.apiserver.tables.MetricReading;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.Resource;

/** Describes a HorizontalPodAutoscaler. */
final class AutoscalerDescriber implements Describer {
    @Override
    public void describe(Resource autoscaler, Description out, Lookup lookup) {
        JsonObject spec = autoscaler.spec();
        JsonObject target = spec.object("scaleTargetRef");
        out.identity(autoscaler)
                .metadata(autoscaler)
                .time("CreationTimestamp", autoscaler.metadata().time("creationTimestamp"))
                .field("Reference", target.string("kind") + "/" + target.string("name"))
                .field("Metrics", "( current / target )");
        MetricReading.of(autoscaler).forEach(reading -> out.nested().field(title(reading), ratio(reading)));
        out.field("Min replicas", Cells.or(spec.get("minReplicas").asText(), Cells.UNSET))
                .field("Max replicas", spec.integer("maxReplicas"));
        if (spec.has("behavior")) {
            Description behavior = out.section("Behavior");
            rules("Scale Up", spec.at("behavior", "scaleUp"), behavior);
            rules("Scale Down", spec.at("behavior", "scaleDown"), behavior);
        }
        out.field(
                target.string("kind") + " pods",
                autoscaler.status().integer("currentReplicas") + " current / "
                        + autoscaler.status().integer("desiredReplicas") + " desired");
        if (!autoscaler.conditions().isEmpty()) {
            Description table = out.section("Conditions").header("Type", "Status", "Reason", "Message");
            autoscaler
                    .conditions()
                    .forEach(condition ->
                            table.row(condition.type(), condition.status(), condition.reason(), condition.message()));
        }
    }

    private static String title(MetricReading reading) {
        JsonObject source = reading.source();
        String metric = "\"" + source.object("metric").string("name") + "\"";
        String measure = reading.measure().equals("value") ? " (target value)" : " (target average value)";
        String percentage = reading.isUtilization() ? "  (as a percentage of request)" : "";
        return switch (reading.type()) {
            case "Resource" -> "resource " + source.string("name") + " on pods" + percentage;
            case "ContainerResource" ->
                "resource " + source.string("name") + " of container \"" + source.string("container") + "\" on pods"
                        + percentage;
            case "Pods" -> metric + " on pods";
            case "Object" ->
                metric + " on " + source.object("describedObject").string("kind") + "/"
                        + source.object("describedObject").string("name") + measure;
            default -> metric + measure;
        };
    }

    private static String ratio(MetricReading reading) {
        boolean showsValue = reading.isUtilization() && reading.current().has("averageUtilization");
        return reading.currentText() + (showsValue ? " (" + reading.current().string("averageValue") + ")" : "") + " / "
                + reading.targetText();
    }

    private static void rules(String title, JsonObject rules, Description out) {
        Description section = out.section(title);
        if (rules.has("stabilizationWindowSeconds")) {
            section.line("Stabilization Window: " + rules.integer("stabilizationWindowSeconds") + " seconds");
        }
        Description policies = section.line("Select Policy: " + rules.string("selectPolicy", "Max"))
                .section("Policies");
        for (JsonObject policy : rules.objects("policies")) {
            policies.row(
                    "- Type: " + policy.string("type"),
                    "Value: " + policy.integer("value"),
                    "Period: " + policy.integer("periodSeconds") + " seconds");
        }
    }
}
