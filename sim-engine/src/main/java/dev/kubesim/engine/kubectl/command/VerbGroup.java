package dev.kubesim.engine.kubectl.command;

import dev.kubesim.engine.kubectl.cli.CommandUsage;
import dev.kubesim.engine.kubectl.cli.Failure;
import dev.kubesim.engine.shell.process.Step;
import dev.kubesim.engine.text.GoStrings;
import java.util.List;

/** A command that only gathers others, such as {@code rollout}. Alone, it shows its help. */
public record VerbGroup(CommandUsage usage, List<Verb> subcommands) implements Verb {
    public static VerbGroup of(String names, String summary, Verb... subcommands) {
        return new VerbGroup(CommandUsage.of(names, "SUBCOMMAND", summary), List.of(subcommands));
    }

    @Override
    public Step run(Invocation invocation) {
        List<String> operands = invocation.operands();
        if (!operands.isEmpty()) {
            throw invocation.usageError("unknown command " + GoStrings.quote(String.join(" ", operands)));
        }
        throw new Failure(Help.of(invocation.command(), this), 1);
    }
}
