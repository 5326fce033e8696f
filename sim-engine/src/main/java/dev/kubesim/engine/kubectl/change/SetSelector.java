package dev.kubesim.engine.kubectl.change;

import dev.kubesim.engine.kubectl.cli.CommandUsage;
import dev.kubesim.engine.kubectl.command.Flags;
import dev.kubesim.engine.kubectl.command.Invocation;
import dev.kubesim.engine.kubectl.command.Selection;
import dev.kubesim.engine.kubectl.command.StructuredSelector;
import dev.kubesim.engine.kubectl.command.Verb;
import dev.kubesim.engine.model.GoValues;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.Kinds;
import dev.kubesim.engine.shell.process.Step;
import dev.kubesim.engine.text.BadInputException;
import java.util.List;
import java.util.stream.Collectors;

/** {@code kubectl set selector}. */
public final class SetSelector implements Verb {
    private static final CommandUsage USAGE = Setting.usage("selector", "SELECTOR", "Replace the selector of a Service")
            .withExamples("service web app=web,version=blue")
            .with(Flags.RESOURCE_VERSION);

    @Override
    public CommandUsage usage() {
        return USAGE;
    }

    @Override
    public Step run(Invocation invocation) {
        List<String> operands = invocation.operands();
        if (operands.isEmpty()) {
            throw new BadInputException("one selector is required");
        }
        JsonObject selector = StructuredSelector.parse(operands.get(operands.size() - 1));
        if (selector.has("matchExpressions")) {
            throw new BadInputException("match expression "
                    + selector.objects("matchExpressions").stream()
                            .map(term -> "{" + term.string("key") + " " + term.string("operator") + " "
                                    + GoValues.format(term.array("values")) + "}")
                            .collect(Collectors.joining(" ", "[", "]"))
                    + " not supported on this object");
        }
        invocation
                .stages()
                .forEach(
                        Selection.of(invocation, operands.subList(0, operands.size() - 1))
                                .fetch(),
                        item -> {
                            if (!item.type().equals(Kinds.SERVICE)) {
                                throw new BadInputException("setting a selector is only supported for Services");
                            }
                            Setting.send(
                                    invocation,
                                    item,
                                    item.json()
                                            .with("spec", item.spec().with("selector", selector.object("matchLabels"))),
                                    "selector updated",
                                    "");
                        });
        return invocation.done();
    }
}
