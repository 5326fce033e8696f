package dev.kubesim.engine.kubectl.command;

import dev.kubesim.engine.kubectl.cli.CommandUsage;
import dev.kubesim.engine.shell.process.Step;
import dev.kubesim.engine.text.BadInputException;
import dev.kubesim.engine.text.NotSimulatedException;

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
}
