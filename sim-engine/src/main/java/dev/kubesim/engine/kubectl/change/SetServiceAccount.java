package dev.kubesim.engine.kubectl.change;

import dev.kubesim.engine.kubectl.cli.CommandUsage;
import dev.kubesim.engine.kubectl.command.Invocation;
import dev.kubesim.engine.kubectl.command.PodSpecs;
import dev.kubesim.engine.kubectl.command.Selection;
import dev.kubesim.engine.kubectl.command.Verb;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.shell.process.Step;
import dev.kubesim.engine.text.BadInputException;
import java.util.List;

/** {@code kubectl set serviceaccount}. */
public final class SetServiceAccount implements Verb {
    private static final CommandUsage USAGE = Setting.usage(
                    "serviceaccount,sa", "SERVICE_ACCOUNT", "Change the ServiceAccount that a workload's Pods run as")
            .withExamples("deployment web bot");

    @Override
    public CommandUsage usage() {
        return USAGE;
    }

    @Override
    public Step run(Invocation invocation) {
        List<String> operands = invocation.operands();
        if (operands.isEmpty()) {
            throw new BadInputException("serviceaccount is required");
        }
        String account = operands.get(operands.size() - 1);
        invocation
                .stages()
                .forEach(
                        Selection.of(invocation, operands.subList(0, operands.size() - 1))
                                .fetch(),
                        item -> {
                            JsonObject changed =
                                    PodSpecs.update(item, spec -> spec.with("serviceAccountName", account));
                            Setting.send(
                                    invocation,
                                    item,
                                    changed,
                                    "serviceaccount updated",
                                    "failed to patch ServiceAccountName ");
                        });
        return invocation.done();
    }
}
