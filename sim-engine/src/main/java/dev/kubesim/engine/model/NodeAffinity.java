package dev.kubesim.engine.model;

/** Matches nodes against a Pod's nodeSelector and against node selector terms. */
public final class NodeAffinity {
    private NodeAffinity() {}

    /** Whether the node satisfies both the nodeSelector and the required node affinity of a Pod's spec. */
    public static boolean allows(JsonObject podSpec, Node node) {
        Json required = podSpec.at("affinity", "nodeAffinity").get("requiredDuringSchedulingIgnoredDuringExecution");
        return LabelSelector.fromLabels(podSpec.object("nodeSelector")).matches(node.labels())
                && (required.isNull() || matchesSelector(required.asObject(), node));
    }

    /** For {@code {nodeSelectorTerms}}, of which any one may hold. */
    public static boolean matchesSelector(JsonObject nodeSelector, Node node) {
        return nodeSelector.objects("nodeSelectorTerms").stream().anyMatch(term -> matchesTerm(term, node));
    }

    /** An empty term matches no node. */
    public static boolean matchesTerm(JsonObject term, Node node) {
        JsonArray onLabels = term.array("matchExpressions");
        JsonArray onFields = term.array("matchFields");
        return !(onLabels.isEmpty() && onFields.isEmpty())
                && holds(onLabels, node.labels())
                && holds(onFields, JsonObject.of("metadata.name", node.name()));
    }

    private static boolean holds(JsonArray expressions, JsonObject values) {
        return expressions.isEmpty()
                || LabelSelector.from(JsonObject.of("matchExpressions", expressions))
                        .matches(values);
    }
}
