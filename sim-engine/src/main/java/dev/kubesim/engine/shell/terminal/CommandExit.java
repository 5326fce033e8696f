package dev.kubesim.engine.shell.terminal;

import dev.kubesim.engine.shell.process.EditRequest;
import dev.kubesim.engine.text.Bytes;
import org.jspecify.annotations.Nullable;

/**
 * The end of a command.
 *
 * @param terminal empty for a clean shell
 * @param edit text to be edited, which goes by the command's id; the script goes on under a new one when the edit ends
 * @param unread what was typed and never read
 * @param endsShell whether the terminal's next line gets a new shell
 */
public record CommandExit(
        long commandId,
        String terminal,
        int exitCode,
        String prompt,
        @Nullable EditRequest edit,
        Bytes unread,
        boolean endsShell) {}
