package dev.kubesim.engine.apiserver.kinds.workload;

import dev.kubesim.engine.apiserver.kinds.pod.PodDefaults;
import dev.kubesim.engine.apiserver.kinds.pod.PodWarnings;
import dev.kubesim.engine.apiserver.rules.Write;
import dev.kubesim.engine.apiserver.validation.CountOrPercent;
import dev.kubesim.engine.apiserver.validation.Defaults;
import dev.kubesim.engine.apiserver.validation.Field;
import dev.kubesim.engine.apiserver.validation.Format;
import dev.kubesim.engine.apiserver.validation.Shown;
import dev.kubesim.engine.model.JsonObject;
import java.util.List;

/** The rules of a Deployment. */
public final class DeploymentStrategy extends WorkloadRules {
    public DeploymentStrategy() {
        super(Format.DNS_SUBDOMAIN, JsonObject.EMPTY);
    }

    @Override
    public JsonObject defaults(JsonObject deployment) {
        return deployment.update(
                "spec",
                spec -> spec.withDefault("replicas", 1)
                        .withDefault("revisionHistoryLimit", 10)
                        .withDefault("progressDeadlineSeconds", 600)
                        .update("strategy", DeploymentStrategy::strategyDefaults)
                        .update("template", PodDefaults::template));
    }

    /** Its annotations are copied to its ReplicaSets, so the controller must see a change to them. */
    @Override
    public boolean raisesGeneration(JsonObject old, JsonObject updated) {
        return super.raisesGeneration(old, updated)
                || !old.at("metadata", "annotations").equals(updated.at("metadata", "annotations"));
    }

    @Override
    protected void check(Field root, Write write) {
        Field spec = root.at("spec");
        spec.at("replicas").nonNegative();
        ReplicaSetStrategy.selectorAndTemplate(spec, write);
        strategy(spec.at("strategy"));
        counts(spec, "minReadySeconds", "revisionHistoryLimit", "progressDeadlineSeconds");
        spec.at("progressDeadlineSeconds")
                .atLeast(spec.at("minReadySeconds").number() + 1, "must be greater than minReadySeconds");
    }

    @Override
    protected void checkUpdate(Field root, JsonObject old, Write write) {
        selectorUnchanged(root.at("spec"), old);
    }

    @Override
    protected void checkStatus(Field root, JsonObject old, Write write) {
        Field status = root.at("status");
        counts(
                status,
                "observedGeneration",
                "replicas",
                "updatedReplicas",
                "readyReplicas",
                "availableReplicas",
                "unavailableReplicas",
                "collisionCount");
        subsets(status, "updatedReplicas", "readyReplicas", "availableReplicas");
        status.at("collisionCount").atLeast(old.object("status").integer("collisionCount"), "cannot be decremented");
    }

    @Override
    protected void warn(Field root, Write write) {
        PodWarnings.hostnameFrom(root, "this is used in Pod names and hostnames", write);
        super.warn(root, write);
    }

    private static JsonObject strategyDefaults(JsonObject given) {
        JsonObject strategy = Defaults.text(given, "type", "RollingUpdate");
        return strategy.string("type").equals("RollingUpdate")
                ? strategy.update(
                        "rollingUpdate",
                        update -> update.withDefault("maxUnavailable", "25%").withDefault("maxSurge", "25%"))
                : strategy;
    }

    private static void strategy(Field strategy) {
        Field update = strategy.at("rollingUpdate");
        switch (strategy.at("type").text()) {
            case "Recreate" -> update.forbid("may not be specified when strategy `type` is 'Recreate'");
            case "RollingUpdate" -> {
                Field unavailable = update.at("maxUnavailable");
                CountOrPercent.check(unavailable);
                CountOrPercent.check(update.at("maxSurge"));
                if (CountOrPercent.amount(unavailable) == 0 && CountOrPercent.amount(update.at("maxSurge")) == 0) {
                    unavailable.invalid("may not be 0 when `maxSurge` is 0");
                }
                CountOrPercent.checkAtMostAll(unavailable);
            }
            default -> strategy.unsupportedAs(showStrategy(strategy), List.of("Recreate", "RollingUpdate"));
        }
    }

    /** A Deployment's or a DaemonSet's, whose two counts are never absent inside the server. */
    static String showStrategy(Field strategy) {
        return Shown.internal(
                strategy.object()
                        .updateIfPresent(
                                "rollingUpdate",
                                update ->
                                        update.withDefault("maxUnavailable", 0).withDefault("maxSurge", 0)),
                "apps.v1.DeploymentStrategy");
    }
}
