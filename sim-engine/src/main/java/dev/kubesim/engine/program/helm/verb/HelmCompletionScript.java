package dev.kubesim.engine.program.helm.verb;

import dev.kubesim.engine.kubectl.cli.CommandUsage;
import dev.kubesim.engine.kubectl.cli.Flag;
import dev.kubesim.engine.program.helm.run.HelmCall;
import dev.kubesim.engine.text.NotSimulatedException;

/** The terminal completes helm by itself, so the script that courses source has nothing to do. */
final class HelmCompletionScript implements HelmVerb {
    private static final CommandUsage USAGE = CommandUsage.of(
                    "completion", "bash", "Print a script for completion, which a lab does not need")
            .with(Flag.bool("no-descriptions", "Leave out what each candidate is."));

    @Override
    public CommandUsage usage() {
        return USAGE;
    }

    @Override
    public void run(HelmCall call) {
        if (!call.operand(0).equals("bash")) {
            throw new NotSimulatedException("helm's completion for a shell other than bash is not simulated");
        }
        call.println("# This terminal completes helm without a script.");
    }
}
