package dev.kubesim.engine.kubectl.config;

import dev.kubesim.engine.kubectl.cli.CommandUsage;
import dev.kubesim.engine.kubectl.client.Kubeconfig;
import dev.kubesim.engine.kubectl.command.Invocation;
import dev.kubesim.engine.text.BadInputException;
import dev.kubesim.engine.text.GoStrings;

/** {@code kubectl config use-context}. */
final class UseContext extends ConfigVerb {
    UseContext() {
        super(
                CommandUsage.of("use-context,use", "NAME", "Switch to another context")
                        .withExamples("dev"),
                "context");
    }

    @Override
    Kubeconfig apply(Invocation invocation, Kubeconfig config) {
        String name = operands(invocation, 1).get(0);
        if (!config.section("context").has(name)) {
            throw new BadInputException("no context exists with the name: " + GoStrings.quote(name));
        }
        invocation.println("Switched to context " + GoStrings.quote(name) + ".");
        return config.withCurrentContext(name);
    }
}
