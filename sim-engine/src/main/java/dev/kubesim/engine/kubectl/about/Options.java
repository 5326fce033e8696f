package dev.kubesim.engine.kubectl.about;

import dev.kubesim.engine.kubectl.cli.CommandUsage;
import dev.kubesim.engine.kubectl.cli.GlobalFlags;
import dev.kubesim.engine.kubectl.command.Help;
import dev.kubesim.engine.kubectl.command.Invocation;
import dev.kubesim.engine.kubectl.command.Verb;
import dev.kubesim.engine.shell.process.Step;

/** {@code kubectl options}. */
public final class Options implements Verb {
    private static final CommandUsage USAGE =
            CommandUsage.of("options", "", "List the options that every command takes");

    @Override
    public CommandUsage usage() {
        return USAGE;
    }

    @Override
    public Step run(Invocation invocation) {
        invocation.println("Every command takes these options:\n\n" + Help.options(GlobalFlags.ALL));
        return invocation.done();
    }
}
