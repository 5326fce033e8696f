package dev.kubesim.engine.kubectl.create;

import dev.kubesim.engine.kubectl.cli.CommandUsage;
import dev.kubesim.engine.kubectl.command.Invocation;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.Kinds;
import dev.kubesim.engine.model.Resource;

/** {@code kubectl create serviceaccount}. */
final class CreateServiceAccount extends Generator {
    CreateServiceAccount() {
        super(
                Kinds.SERVICE_ACCOUNT,
                CommandUsage.of("serviceaccount,sa", "NAME", "Create a ServiceAccount")
                        .withExamples("bot"));
    }

    @Override
    JsonObject generate(Invocation invocation, Resource blank) {
        return blank.json();
    }
}
