package dev.kubesim.engine.apiserver.kinds.policy;

import dev.kubesim.engine.apiserver.rules.Write;
import dev.kubesim.engine.apiserver.validation.CountOrPercent;
import dev.kubesim.engine.apiserver.validation.Field;
import dev.kubesim.engine.apiserver.validation.Format;
import dev.kubesim.engine.apiserver.validation.KindRules;
import dev.kubesim.engine.apiserver.validation.Selectors;
import dev.kubesim.engine.model.JsonObject;
import java.util.List;

/** The rules of a PodDisruptionBudget. */
public final class DisruptionBudgetStrategy extends KindRules {
    private static final JsonObject INITIAL_STATUS =
            JsonObject.of("disruptionsAllowed", 0, "currentHealthy", 0, "desiredHealthy", 0, "expectedPods", 0);

    public DisruptionBudgetStrategy() {
        super(Format.PATH_SEGMENT);
    }

    @Override
    public JsonObject prepare(JsonObject budget, Write write) {
        return write.old() == null ? budget.with("status", INITIAL_STATUS) : budget;
    }

    @Override
    public boolean hasGeneration() {
        return true;
    }

    @Override
    protected void check(Field root, Write write) {
        Field spec = root.at("spec");
        if (spec.has("minAvailable") && spec.has("maxUnavailable")) {
            spec.invalidStructure(
                    "policy.v1.PodDisruptionBudgetSpec", "minAvailable and maxUnavailable cannot be both set");
        }
        for (String key : List.of("minAvailable", "maxUnavailable")) {
            CountOrPercent.check(spec.at(key));
            CountOrPercent.checkAtMostAll(spec.at(key));
        }
        Selectors.label(spec.at("selector"));
        spec.at("unhealthyPodEvictionPolicy").oneOfIfSet("AlwaysAllow", "IfHealthyBudget");
    }

    @Override
    protected void checkStatus(Field root, JsonObject old, Write write) {
        INITIAL_STATUS.keys().forEach(key -> root.at("status").at(key).nonNegative());
    }
}
