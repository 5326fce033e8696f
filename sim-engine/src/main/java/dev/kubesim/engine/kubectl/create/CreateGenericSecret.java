package dev.kubesim.engine.kubectl.create;

import dev.kubesim.engine.kubectl.cli.CommandUsage;
import dev.kubesim.engine.kubectl.cli.Flag;
import dev.kubesim.engine.kubectl.command.Invocation;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.Kinds;
import dev.kubesim.engine.model.Resource;

/** {@code kubectl create secret generic}. */
final class CreateGenericSecret extends Generator {
    private static final Flag TYPE = Flag.text("type", "The Secret's type, instead of Opaque.");

    CreateGenericSecret() {
        super(
                Kinds.SECRET,
                CommandUsage.of("generic", "NAME", "Create a Secret from literals or files")
                        .withExamples("db --from-literal=password=s3cret")
                        .with(DataFlags.ALL)
                        .with(TYPE));
    }

    @Override
    JsonObject generate(Invocation invocation, Resource blank) {
        return DataFlags.fill(invocation, blank.json().withUnlessEmpty("type", invocation.text(TYPE)));
    }

    @Override
    String refusalPrefix() {
        return "failed to create secret ";
    }
}
