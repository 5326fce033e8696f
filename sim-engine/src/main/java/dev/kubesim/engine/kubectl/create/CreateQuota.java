package dev.kubesim.engine.kubectl.create;

import dev.kubesim.engine.kubectl.cli.CommandUsage;
import dev.kubesim.engine.kubectl.cli.Flag;
import dev.kubesim.engine.kubectl.command.Invocation;
import dev.kubesim.engine.kubectl.command.ResourceAmounts;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.Kinds;
import dev.kubesim.engine.model.Resource;

/** {@code kubectl create quota}. */
final class CreateQuota extends Generator {
    private static final Flag HARD = Flag.text("hard", "The limits: pods=10,requests.cpu=2.");
    private static final Flag SCOPES = Flag.list("scopes", "Count only objects in these scopes, such as BestEffort.");

    CreateQuota() {
        super(
                Kinds.RESOURCE_QUOTA,
                CommandUsage.of("quota,resourcequota", "NAME --hard=RESOURCE=AMOUNT,...", "Create a ResourceQuota")
                        .withExamples("small --hard=pods=10,requests.cpu=2")
                        .with(HARD, SCOPES));
    }

    @Override
    JsonObject generate(Invocation invocation, Resource blank) {
        return blank.json()
                .with(
                        "spec",
                        JsonObject.EMPTY
                                .withUnlessEmpty("hard", ResourceAmounts.parse(invocation.text(HARD)))
                                .withUnlessEmpty("scopes", invocation.list(SCOPES)));
    }

    @Override
    String refusalPrefix() {
        return "failed to create quota: ";
    }
}
