package dev.kubesim.engine;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.kubesim.engine.text.NotFoundException;
import java.io.ByteArrayOutputStream;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A command for whose end time moves on. It drains the output of every command, and keeps only this one's. */
final class Awaited {
    private final Simulation simulation;
    private final long commandId;
    private final ByteArrayOutputStream stdout = new ByteArrayOutputStream();
    private final ByteArrayOutputStream stderr = new ByteArrayOutputStream();
    private @Nullable Integer exitCode;

    Awaited(Simulation simulation, long commandId) {
        this.simulation = simulation;
        this.commandId = commandId;
    }

    /** Takes at most so many steps. There is a result once the instant at which the command ended is over. */
    Optional<CommandResult> proceed(int maxSteps) {
        long lastStep = simulation.steps() + maxSteps;
        for (long until = simulation.nowMillis(); ; until = simulation.nextDueMillis()) {
            boolean reached = simulation.runUntil(until, (int) (lastStep - simulation.steps()));
            simulation.drainOutput().forEach(this::keep);
            if (!reached) {
                return Optional.empty();
            } else if (exitCode != null) {
                return Optional.of(new CommandResult(stdout.toString(UTF_8), stderr.toString(UTF_8), exitCode));
            } else if (!simulation.runningCommands().contains(commandId)) {
                throw new NotFoundException("command " + commandId + " is not running");
            }
        }
    }

    private void keep(CommandUpdate update) {
        if (update.commandId() == commandId && update instanceof CommandUpdate.Output output) {
            (output.isError() ? stderr : stdout).writeBytes(output.bytes().toArray());
        } else if (update.commandId() == commandId && update instanceof CommandUpdate.Exit exit) {
            exitCode = exit.exitCode();
        }
    }
}
