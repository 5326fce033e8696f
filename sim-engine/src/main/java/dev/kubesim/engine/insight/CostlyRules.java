package dev.kubesim.engine.insight;

import com.google.re2j.Pattern;
import dev.kubesim.engine.kernel.WorkMeter;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.Resource;
import java.util.stream.Stream;

/** Finds the CEL rules of a CustomResourceDefinition that Kubernetes might refuse for their estimated cost. */
final class CostlyRules {
    static final String NOTICE =
            "the estimate of a rule's cost is not simulated: Kubernetes may refuse this definition,"
                    + " since a rule loops over a list or a map that has no maxItems or maxProperties";

    private static final Pattern LOOP = Pattern.compile("\\.(all|exists|exists_one|map|filter)\\(");

    private CostlyRules() {}

    static boolean areIn(Resource definition, WorkMeter meter) {
        return definition.spec().objects("versions").stream()
                .anyMatch(version -> areIn(version.at("schema", "openAPIV3Schema"), false, meter));
    }

    private static boolean areIn(JsonObject node, boolean isInLoop, WorkMeter meter) {
        meter.note(300);
        boolean mayBeLooped = isInLoop
                || node.objects("x-kubernetes-validations").stream()
                        .anyMatch(rule -> LOOP.matcher(rule.string("rule")).find());
        boolean isUnbounded = node.has("items")
                ? !node.has("maxItems")
                : node.has("additionalProperties") && !node.has("maxProperties");
        JsonObject properties = node.object("properties");
        return (mayBeLooped && isUnbounded)
                || Stream.concat(
                                properties.keys().stream().map(properties::object),
                                Stream.of(node.object("items"), node.object("additionalProperties")))
                        .anyMatch(child -> !child.isEmpty() && areIn(child, mayBeLooped, meter));
    }
}
