package dev.kubesim.engine.kubectl.config;

import dev.kubesim.engine.kubectl.cli.CommandUsage;
import dev.kubesim.engine.kubectl.client.Kubeconfig;
import dev.kubesim.engine.kubectl.command.Invocation;
import dev.kubesim.engine.text.BadInputException;

/** {@code kubectl config current-context}. */
final class CurrentContext extends ConfigVerb {
    CurrentContext() {
        super(CommandUsage.of("current-context", "", "Show the name of the context in use"), "");
    }

    @Override
    Kubeconfig apply(Invocation invocation, Kubeconfig config) {
        if (config.currentContext().isEmpty()) {
            throw new BadInputException("current-context is not set");
        }
        invocation.println(config.currentContext());
        return config;
    }
}
