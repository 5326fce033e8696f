package dev.kubesim.engine.kubectl.config;

import dev.kubesim.engine.kubectl.cli.CommandUsage;
import dev.kubesim.engine.kubectl.client.Kubeconfig;
import dev.kubesim.engine.kubectl.command.Invocation;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.text.BadInputException;
import dev.kubesim.engine.text.GoStrings;

/** {@code kubectl config rename-context}. */
final class RenameContext extends ConfigVerb {
    RenameContext() {
        super(
                CommandUsage.of("rename-context", "NAME NEW_NAME", "Rename a context")
                        .withExamples("dev work"),
                "context");
    }

    @Override
    Kubeconfig apply(Invocation invocation, Kubeconfig config) {
        String from = operands(invocation, 2).get(0);
        String to = invocation.operands().get(1);
        JsonObject contexts = config.section("context");
        if (!contexts.has(from) || contexts.has(to)) {
            String reason =
                    contexts.has(from) ? "the context " + GoStrings.quote(to) + " already exists in " : "it's not in ";
            throw new BadInputException(
                    "cannot rename the context " + GoStrings.quote(from) + ", " + reason + path(invocation));
        }
        invocation.println("Context " + GoStrings.quote(from) + " renamed to " + GoStrings.quote(to) + ".");
        return config.withSection("context", contexts.without(from).with(to, contexts.get(from)))
                .withCurrentContext(config.currentContext().equals(from) ? to : config.currentContext());
    }
}
