package dev.kubesim.engine.kubectl.describe;

import dev.kubesim.engine.apiserver.tables.Cells;
import dev.kubesim.engine.model.Resource;

/** Describes a PodDisruptionBudget. */
final class BudgetDescriber implements Describer {
    @Override
    public void describe(Resource budget, Description out, Lookup lookup) {
        out.identity(budget)
                .optional("Min available", budget.spec().get("minAvailable"))
                .optional("Max unavailable", budget.spec().get("maxUnavailable"))
                .field(
                        "Selector",
                        budget.spec().has("selector")
                                ? Cells.selector(budget.spec().get("selector"))
                                : Cells.UNSET)
                .section("Status")
                .nested()
                .field("Allowed disruptions", budget.status().integer("disruptionsAllowed"))
                .field("Current", budget.status().integer("currentHealthy"))
                .field("Desired", budget.status().integer("desiredHealthy"))
                .field("Total", budget.status().integer("expectedPods"));
    }
}
