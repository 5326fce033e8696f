package dev.kubesim.engine.shell.terminal;

import org.jspecify.annotations.Nullable;

/**
 * The end of a command.
 *
 * @param terminal empty for a clean shell
 * @param edit text to be edited; the script goes on, under a new command id, when {@link Terminals#finishEdit} is called
 */
public record CommandExit(
        long commandId,
        String terminal,
        int exitCode,
        String prompt,
        @Nullable Edit edit) {
    public record Edit(long id, String fileName, String content) {}
}
