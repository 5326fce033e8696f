package dev.kubesim.engine.kubectl.create;

import dev.kubesim.engine.kubectl.cli.CommandUsage;
import dev.kubesim.engine.kubectl.command.Invocation;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.Kinds;
import dev.kubesim.engine.model.Resource;

/** {@code kubectl create configmap}. */
final class CreateConfigMap extends Generator {
    CreateConfigMap() {
        super(
                Kinds.CONFIG_MAP,
                CommandUsage.of("configmap,cm", "NAME", "Create a ConfigMap from literals or files")
                        .withExamples(
                                "settings --from-literal=colour=blue",
                                "site --from-file=index.html",
                                "env --from-env-file=app.env")
                        .with(DataFlags.ALL));
    }

    @Override
    JsonObject generate(Invocation invocation, Resource blank) {
        return DataFlags.fill(invocation, blank.json());
    }
}
