package dev.kubesim.engine.kubectl.describe;

import dev.kubesim.engine.apiserver.tables.Cells;
import dev.kubesim.engine.model.PodDisruptionBudget;
import dev.kubesim.engine.model.Resource;

/** Describes a PodDisruptionBudget. */
final class BudgetDescriber implements Describer {
    @Override
    public void describe(Resource object, Description out, Lookup lookup) {
        PodDisruptionBudget budget = new PodDisruptionBudget(object.json());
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
                .field("Allowed disruptions", budget.disruptionsAllowed())
                .field("Current", budget.currentHealthy())
                .field("Desired", budget.desiredHealthy())
                .field("Total", budget.expectedPods());
    }
}
