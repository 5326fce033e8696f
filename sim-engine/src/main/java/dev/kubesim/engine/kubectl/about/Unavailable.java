package dev.kubesim.engine.kubectl.about;

import dev.kubesim.engine.kubectl.cli.Usage;
import dev.kubesim.engine.kubectl.command.Invocation;
import dev.kubesim.engine.kubectl.command.Verb;
import dev.kubesim.engine.model.BadInputException;
import dev.kubesim.engine.shell.process.Step;

/** A command of the real kubectl that a lab does not have. It says so, and what to use instead. */
public record Unavailable(String name, String advice) implements Verb {
    @Override
    public Usage usage() {
        return Usage.of(name, "", "Not available: " + advice);
    }

    @Override
    public Step run(Invocation invocation) {
        throw new BadInputException(invocation.command() + " is not available in this simulation: " + advice);
    }
}
