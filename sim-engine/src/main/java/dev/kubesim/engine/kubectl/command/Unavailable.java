package dev.kubesim.engine.kubectl.command;

import com.google.common.base.Throwables;
import dev.kubesim.engine.kubectl.cli.CommandUsage;
import dev.kubesim.engine.shell.process.Context;
import dev.kubesim.engine.shell.process.Step;
import dev.kubesim.engine.text.BadInputException;
import dev.kubesim.engine.text.NotSimulatedException;
import java.util.Optional;

/** A command of the real kubectl that a lab does not have. It says so, and what to use instead. */
public record Unavailable(String name, String advice) implements Verb {
    @Override
    public CommandUsage usage() {
        return CommandUsage.of(name, "", "Not available: " + advice);
    }

    @Override
    public Step run(Invocation invocation) {
        throw refusal(invocation.command());
    }

    public BadInputException refusal(String command) {
        return new NotSimulatedException(command + " is not simulated: " + advice);
    }

    /** Says whether the error comes of something that a lab lacks, and is then no error of the user's. */
    public static boolean giveNotice(Context context, RuntimeException error) {
        Optional<Throwable> gap = Throwables.getCausalChain(error).stream()
                .filter(NotSimulatedException.class::isInstance)
                .findFirst();
        gap.ifPresent(cause -> context.notice(String.valueOf(cause.getMessage())));
        return gap.isPresent();
    }
}
