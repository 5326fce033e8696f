package dev.kubesim.engine.cluster;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.kubesim.engine.kernel.Timeline;
import dev.kubesim.engine.text.NotFoundException;
import java.io.ByteArrayOutputStream;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A command for whose end time moves on. It drains the output of every command, and keeps only this one's. */
public final class Awaited {
    private final Timeline timeline;
    private final Commands commands;
    private final long commandId;
    private final ByteArrayOutputStream stdout = new ByteArrayOutputStream();
    private final ByteArrayOutputStream stderr = new ByteArrayOutputStream();
    private @Nullable Integer exitCode;

    Awaited(Timeline timeline, Commands commands, long commandId) {
        this.timeline = timeline;
        this.commands = commands;
        this.commandId = commandId;
    }

    /** Takes at most so many steps. There is a result once the instant at which the command ended is over. */
    public Optional<CommandResult> proceed(int maxSteps) {
        long lastStep = timeline.steps() + maxSteps;
        for (long until = timeline.now(); ; until = timeline.nextDueMillis()) {
            boolean reached = timeline.runUntil(until, (int) (lastStep - timeline.steps()));
            Optional<CommandResult> result = poll();
            if (!reached) {
                return Optional.empty();
            } else if (result.isPresent()) {
                return result;
            } else if (!commands.running().contains(commandId)) {
                throw new NotFoundException("command " + commandId + " is not running");
            }
        }
    }

    /** For a caller that moves time itself. */
    public Optional<CommandResult> poll() {
        commands.drain().forEach(this::keep);
        return Optional.ofNullable(exitCode)
                .map(code -> new CommandResult(stdout.toString(UTF_8), stderr.toString(UTF_8), code));
    }

    /** Takes as many steps as it needs. */
    public CommandResult finish() {
        Optional<CommandResult> result = Optional.empty();
        while (result.isEmpty()) {
            result = proceed(Integer.MAX_VALUE);
        }
        return result.get();
    }

    private void keep(CommandUpdate update) {
        if (update.commandId() == commandId && update instanceof CommandUpdate.Output output) {
            (output.isError() ? stderr : stdout).writeBytes(output.bytes().toArray());
        } else if (update.commandId() == commandId && update instanceof CommandUpdate.Exit exit) {
            exitCode = exit.exitCode();
        }
    }
}
