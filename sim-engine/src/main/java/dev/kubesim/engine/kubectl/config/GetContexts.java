package dev.kubesim.engine.kubectl.config;

import dev.kubesim.engine.kubectl.cli.CommandUsage;
import dev.kubesim.engine.kubectl.cli.Flag;
import dev.kubesim.engine.kubectl.client.Kubeconfig;
import dev.kubesim.engine.kubectl.command.Flags;
import dev.kubesim.engine.kubectl.command.Invocation;
import dev.kubesim.engine.kubectl.text.Columns;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.text.BadInputException;
import java.util.ArrayList;
import java.util.List;

/** {@code kubectl config get-contexts}. */
final class GetContexts extends ConfigVerb {
    private static final Flag FORMAT = Flag.text("output,o", "With name, print only the names.");

    GetContexts() {
        super(
                CommandUsage.of("get-contexts", "[NAME...]", "List the contexts")
                        .with(FORMAT, Flags.NO_HEADERS),
                "context");
    }

    @Override
    Kubeconfig apply(Invocation invocation, Kubeconfig config) {
        boolean namesOnly = invocation.has(FORMAT);
        if (namesOnly && !invocation.text(FORMAT).equals("name")) {
            throw new BadInputException("--output " + invocation.text(FORMAT)
                    + " is not available in kubectl config get-contexts; resetting to default output format");
        }
        JsonObject contexts = config.section("context");
        List<List<String>> rows = new ArrayList<>();
        if (!namesOnly && !invocation.isOn(Flags.NO_HEADERS)) {
            rows.add(List.of("CURRENT", "NAME", "CLUSTER", "AUTHINFO", "NAMESPACE"));
        }
        invocation.forEach(invocation.operands().isEmpty() ? contexts.keys() : invocation.operands(), name -> {
            if (!contexts.has(name)) {
                throw new BadInputException("context " + name + " not found");
            }
            JsonObject context = contexts.object(name);
            rows.add(
                    namesOnly
                            ? List.of(name)
                            : List.of(
                                    name.equals(config.currentContext()) ? "*" : "",
                                    name,
                                    context.string("cluster"),
                                    context.string("user"),
                                    context.string("namespace")));
        });
        invocation.context().stdout().print(Columns.align(rows));
        return config;
    }
}
