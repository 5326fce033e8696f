package dev.kubesim.engine.apiserver.kinds.workload;

import com.google.common.primitives.Longs;
import dev.kubesim.engine.apiserver.kinds.pod.PodDefaults;
import dev.kubesim.engine.apiserver.rules.Write;
import dev.kubesim.engine.apiserver.validation.CountOrPercent;
import dev.kubesim.engine.apiserver.validation.Defaults;
import dev.kubesim.engine.apiserver.validation.Field;
import dev.kubesim.engine.apiserver.validation.Format;
import dev.kubesim.engine.apiserver.validation.Selectors;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.LabelSelector;
import java.util.List;

/** The rules of a DaemonSet. */
public final class DaemonSetStrategy extends WorkloadRules {
    private static final String TEMPLATE_GENERATION = "deprecated.daemonset.template.generation";

    public DaemonSetStrategy() {
        super(
                Format.DNS_SUBDOMAIN,
                JsonObject.of(
                        "currentNumberScheduled",
                        0,
                        "numberMisscheduled",
                        0,
                        "desiredNumberScheduled",
                        0,
                        "numberReady",
                        0));
    }

    @Override
    public JsonObject defaults(JsonObject daemonSet) {
        return daemonSet.update(
                "spec",
                spec -> spec.withDefault("revisionHistoryLimit", 10)
                        .update("updateStrategy", DaemonSetStrategy::strategyDefaults)
                        .update("template", PodDefaults::template));
    }

    /** The server counts the versions of the template in an annotation. */
    @Override
    public JsonObject prepare(JsonObject given, Write write) {
        JsonObject daemonSet = super.prepare(given, write);
        JsonObject old = write.old();
        long generation = old == null
                ? Math.max(1, templateGeneration(daemonSet))
                : templateGeneration(old)
                        + (old.at("spec", "template").equals(daemonSet.at("spec", "template")) ? 0 : 1);
        return daemonSet.update(
                "metadata",
                metadata -> metadata.update(
                        "annotations",
                        annotations -> annotations.with(TEMPLATE_GENERATION, Long.toString(generation))));
    }

    @Override
    protected void check(Field root, Write write) {
        Field spec = root.at("spec");
        if (write.old() != null) {
            selectorUnchanged(spec, write.old());
        }
        Field selector = spec.at("selector");
        Selectors.label(selector);
        if (Selectors.isValid(selector)) {
            selectsTemplate(LabelSelector.from(selector.value()), spec.at("template"));
        }
        if (selector.isSet() && Selectors.isEmpty(selector)) {
            selector.invalid("empty selector is invalid for daemonset");
        }
        template(spec.at("template"), write);
        keepsRunning(spec.at("template"), "DaemonSet");
        spec.at("minReadySeconds").nonNegative();
        strategy(spec.at("updateStrategy"));
        spec.at("revisionHistoryLimit").nonNegative();
    }

    @Override
    protected void checkStatus(Field root, JsonObject old, Write write) {
        counts(
                root.at("status"),
                "currentNumberScheduled",
                "numberMisscheduled",
                "desiredNumberScheduled",
                "numberReady",
                "observedGeneration",
                "updatedNumberScheduled",
                "numberAvailable",
                "numberUnavailable",
                "collisionCount");
    }

    private static long templateGeneration(JsonObject daemonSet) {
        Long generation = Longs.tryParse(daemonSet.at("metadata", "annotations").string(TEMPLATE_GENERATION));
        return generation == null ? 0 : generation;
    }

    private static JsonObject strategyDefaults(JsonObject given) {
        JsonObject strategy = Defaults.text(given, "type", "RollingUpdate");
        return strategy.string("type").equals("RollingUpdate")
                ? strategy.update("rollingUpdate", DaemonSetStrategy::rollingDefaults)
                : strategy.updateIfPresent(
                        "rollingUpdate",
                        update -> update.withDefault("maxUnavailable", 0).withDefault("maxSurge", 0));
    }

    private static JsonObject rollingDefaults(JsonObject update) {
        return update.withDefault("maxUnavailable", 1).withDefault("maxSurge", 0);
    }

    private static void strategy(Field strategy) {
        if (strategy.at("type").is("RollingUpdate")) {
            Field unavailable = strategy.at("rollingUpdate").at("maxUnavailable");
            Field surge = strategy.at("rollingUpdate").at("maxSurge");
            CountOrPercent.check(unavailable);
            CountOrPercent.check(surge);
            CountOrPercent.checkAtMostAll(unavailable);
            CountOrPercent.checkAtMostAll(surge);
            if (CountOrPercent.amount(unavailable) != 0 && CountOrPercent.amount(surge) != 0) {
                surge.invalid("may not be set when maxUnavailable is non-zero");
            } else if (CountOrPercent.amount(unavailable) == 0 && CountOrPercent.amount(surge) == 0) {
                unavailable.required("cannot be 0 when maxSurge is 0");
            }
        } else if (!strategy.at("type").is("OnDelete")) {
            strategy.unsupportedAs(DeploymentStrategy.showStrategy(strategy), List.of("RollingUpdate", "OnDelete"));
        }
    }
}
