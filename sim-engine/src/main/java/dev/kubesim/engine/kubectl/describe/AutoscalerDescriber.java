package dev.kubesim.engine.kubectl.describe;

import dev.kubesim.engine.apiserver.tables.Cells;
import dev.kubesim.engine.apiserver.tables.MetricReading;
import dev.kubesim.engine.model.HorizontalPodAutoscaler;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.Resource;

/** Describes a HorizontalPodAutoscaler. */
final class AutoscalerDescriber implements Describer {
    @Override
    public void describe(Resource object, Description out, Lookup lookup) {
        HorizontalPodAutoscaler autoscaler = new HorizontalPodAutoscaler(object.json());
        JsonObject spec = autoscaler.spec();
        JsonObject target = autoscaler.target();
        out.identity(autoscaler)
                .metadata(autoscaler)
                .time("CreationTimestamp", autoscaler.metadata().time("creationTimestamp"))
                .field("Reference", target.string("kind") + "/" + target.string("name"))
                .field("Metrics", "( current / target )");
        MetricReading.of(autoscaler).forEach(reading -> out.nested().field(title(reading), ratio(reading)));
        out.field("Min replicas", Cells.or(spec.get("minReplicas").asText(), Cells.UNSET))
                .field("Max replicas", autoscaler.maxReplicas());
        if (spec.has("behavior")) {
            Description behavior = out.section("Behavior");
            rules("Scale Up", autoscaler.rules(true), behavior);
            rules("Scale Down", autoscaler.rules(false), behavior);
        }
        out.field(
                target.string("kind") + " pods",
                autoscaler.currentReplicas() + " current / " + autoscaler.desiredReplicas() + " desired");
        if (!autoscaler.conditions().isEmpty()) {
            Description table = out.section("Conditions").header("Type", "Status", "Reason", "Message");
            autoscaler
                    .conditions()
                    .forEach(condition ->
                            table.row(condition.type(), condition.status(), condition.reason(), condition.message()));
        }
    }

    private static String title(MetricReading reading) {
        JsonObject source = reading.metric().source();
        String metric = "\"" + source.object("metric").string("name") + "\"";
        String measure = reading.metric().measure().equals("value") ? " (target value)" : " (target average value)";
        String percentage = reading.metric().isUtilization() ? "  (as a percentage of request)" : "";
        return switch (reading.metric().type()) {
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
        boolean showsValue =
                reading.metric().isUtilization() && reading.current().has("averageUtilization");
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
