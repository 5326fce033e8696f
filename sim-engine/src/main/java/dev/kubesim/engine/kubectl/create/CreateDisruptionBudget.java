package dev.kubesim.engine.kubectl.create;

import dev.kubesim.engine.kubectl.cli.CommandUsage;
import dev.kubesim.engine.kubectl.cli.Flag;
import dev.kubesim.engine.kubectl.command.Invocation;
import dev.kubesim.engine.kubectl.command.StructuredSelector;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.Kinds;
import dev.kubesim.engine.model.Resource;
import dev.kubesim.engine.text.BadInputException;

/** {@code kubectl create poddisruptionbudget}. */
final class CreateDisruptionBudget extends Generator {
    private static final Flag SELECTOR = Flag.text("selector", "The labels of the Pods to protect.");
    private static final Flag MIN_AVAILABLE = Flag.text("min-available", "How many, or what percentage, must stay.");
    private static final Flag MAX_UNAVAILABLE =
            Flag.text("max-unavailable", "How many, or what percentage, may be away.");

    CreateDisruptionBudget() {
        super(
                Kinds.POD_DISRUPTION_BUDGET,
                CommandUsage.of(
                                "poddisruptionbudget,pdb",
                                "NAME --selector=SELECTOR --min-available=N",
                                "Create a PodDisruptionBudget")
                        .withExamples("web --selector=app=web --min-available=50%")
                        .with(SELECTOR, MIN_AVAILABLE, MAX_UNAVAILABLE));
    }

    @Override
    JsonObject generate(Invocation invocation, Resource blank) {
        String minimum = invocation.text(MIN_AVAILABLE);
        String maximum = invocation.text(MAX_UNAVAILABLE);
        if (invocation.text(SELECTOR).isEmpty()) {
            throw new BadInputException("a selector must be specified");
        } else if (minimum.isEmpty() == maximum.isEmpty()) {
            throw new BadInputException(
                    minimum.isEmpty()
                            ? "one of min-available or max-unavailable must be specified"
                            : "min-available and max-unavailable cannot be both specified");
        } else if (!(minimum + maximum).matches("[0-9]+%?")) {
            throw new BadInputException(
                    "invalid format specified for " + (minimum.isEmpty() ? "max-unavailable" : "min-available"));
        }
        return blank.json()
                .with(
                        "spec",
                        JsonObject.of(
                                "selector",
                                StructuredSelector.parse(invocation.text(SELECTOR)),
                                minimum.isEmpty() ? "maxUnavailable" : "minAvailable",
                                Pairs.integerOrText(minimum + maximum)));
    }

    @Override
    String refusalPrefix() {
        return "failed to create poddisruptionbudgets: ";
    }
}
