package dev.kubesim.engine.kubectl.create;

import dev.kubesim.engine.kubectl.cli.CommandUsage;
import dev.kubesim.engine.kubectl.command.Invocation;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.Kinds;
import dev.kubesim.engine.model.Resource;

/** {@code kubectl create namespace}. */
final class CreateNamespace extends Generator {
    CreateNamespace() {
        super(
                Kinds.NAMESPACE,
                CommandUsage.of("namespace,ns", "NAME", "Create a Namespace").withExamples("shop"));
    }

    @Override
    JsonObject generate(Invocation invocation, Resource blank) {
        return blank.json();
    }

    @Override
    String refusalPrefix() {
        return "";
    }
}
