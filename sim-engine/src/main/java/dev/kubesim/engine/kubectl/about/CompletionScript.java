package dev.kubesim.engine.kubectl.about;

import dev.kubesim.engine.kubectl.cli.CommandUsage;
import dev.kubesim.engine.kubectl.command.Invocation;
import dev.kubesim.engine.kubectl.command.Verb;
import dev.kubesim.engine.shell.process.Step;

/** {@code kubectl completion}. Sourcing its script is a common first step, and here has nothing left to do. */
public final class CompletionScript implements Verb {
    private static final CommandUsage USAGE =
            CommandUsage.of("completion", "SHELL", "Print a script that only says that completion is already on");

    @Override
    public CommandUsage usage() {
        return USAGE;
    }

    @Override
    public Step run(Invocation invocation) {
        if (invocation.operands().isEmpty()) {
            throw invocation.usageError("Shell not specified.");
        }
        invocation.println("# This terminal completes kubectl and k by itself, so there is nothing to set up.");
        return invocation.done();
    }
}
