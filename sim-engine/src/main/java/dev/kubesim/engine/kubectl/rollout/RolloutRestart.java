package dev.kubesim.engine.kubectl.rollout;

import dev.kubesim.engine.kubectl.cli.CommandUsage;
import dev.kubesim.engine.kubectl.command.Invocation;
import dev.kubesim.engine.kubectl.command.Verb;
import dev.kubesim.engine.kubectl.command.Writes;
import dev.kubesim.engine.kubectl.printers.ObjectPrinter;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.shell.process.Step;
import dev.kubesim.engine.text.BadInputException;
import dev.kubesim.engine.text.Timestamps;

/** {@code kubectl rollout restart}: stamps the Pod template with the time, which starts a rollout. */
public final class RolloutRestart implements Verb {
    private static final String RESTARTED_AT = "kubectl.kubernetes.io/restartedAt";

    private static final CommandUsage USAGE = Rollouts.usage("restart", "Replace a workload's Pods, as a rollout")
            .withExamples("deployment/web", "daemonset -l app=agent")
            .with(ObjectPrinter.FLAGS)
            .with(Rollouts.FIELD_MANAGER);

    @Override
    public CommandUsage usage() {
        return USAGE;
    }

    @Override
    public Step run(Invocation invocation) {
        String now = Timestamps.format(invocation.context().now());
        invocation.stages().forEach(Rollouts.fetch(invocation), item -> {
            if (!Rollouts.KINDS.contains(item.type())) {
                throw Rollouts.refusal(item, "restarting is not supported");
            } else if (item.spec().bool("paused")) {
                throw Rollouts.refusal(item, "can't restart paused deployment (run rollout resume first)");
            }
            JsonObject changed = item.json()
                    .with(
                            "spec",
                            item.spec().update("template", template -> Writes.annotated(template, RESTARTED_AT, now)));
            if (changed.equals(item.json())) {
                throw new BadInputException(
                        "failed to create patch for " + item.name()
                                + ": if restart has already been triggered within the past second, please wait before attempting to trigger another");
            }
            invocation.reportTyped(invocation.writes().change(item, changed), "restarted");
        });
        return invocation.done();
    }
}
