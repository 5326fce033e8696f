package dev.kubesim.engine.kubectl.rollout;

import dev.kubesim.engine.kubectl.cli.CommandUsage;
import dev.kubesim.engine.kubectl.command.Invocation;
import dev.kubesim.engine.kubectl.command.Verb;
import dev.kubesim.engine.kubectl.printers.ObjectPrinter;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.Kinds;
import dev.kubesim.engine.shell.process.Step;

/** {@code kubectl rollout pause} and {@code rollout resume}. */
public final class RolloutPause implements Verb {
    public static final Verb PAUSE =
            new RolloutPause(true, Rollouts.usage("pause", "Keep a Deployment from rolling out changes"));
    public static final Verb RESUME =
            new RolloutPause(false, Rollouts.usage("resume", "Let a paused Deployment roll out again"));

    private final boolean pauses;
    private final CommandUsage usage;

    private RolloutPause(boolean pauses, CommandUsage usage) {
        this.pauses = pauses;
        this.usage =
                usage.withExamples("deployment/web").with(ObjectPrinter.FLAGS).with(Rollouts.FIELD_MANAGER);
    }

    @Override
    public CommandUsage usage() {
        return usage;
    }

    @Override
    public Step run(Invocation invocation) {
        invocation.stages().forEach(Rollouts.fetch(invocation), item -> {
            if (!item.type().equals(Kinds.DEPLOYMENT)) {
                throw Rollouts.refusal(item, (pauses ? "pausing" : "resuming") + " is not supported");
            } else if (item.spec().bool("paused") == pauses) {
                throw Rollouts.refusal(item, pauses ? "is already paused" : "is not paused");
            }
            JsonObject changed = item.json().with("spec", item.spec().withUnlessEmpty("paused", pauses));
            invocation.reportTyped(invocation.writes().change(item, changed), pauses ? "paused" : "resumed");
        });
        return invocation.done();
    }
}
