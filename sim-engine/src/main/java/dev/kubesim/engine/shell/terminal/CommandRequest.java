package dev.kubesim.engine.shell.terminal;

import dev.kubesim.engine.shell.process.Window;
import dev.kubesim.engine.text.Bytes;
import org.jspecify.annotations.Nullable;

/**
 * A script to run in a named terminal.
 *
 * @param stdinStaysOpen whether more input may be typed while it runs
 * @param timeoutMillis simulated time after which it is killed, with exit code 124
 * @param window that of the screen that it was typed on, if it was
 */
public record CommandRequest(
        String terminal,
        String script,
        Bytes stdin,
        boolean stdinStaysOpen,
        long timeoutMillis,
        @Nullable Window window) {
    public static final String DEFAULT_TERMINAL = "default";
    public static final long DEFAULT_TIMEOUT_MILLIS = 600_000;

    public CommandRequest(String terminal, String script, Bytes stdin, boolean stdinStaysOpen, long timeoutMillis) {
        this(terminal, script, stdin, stdinStaysOpen, timeoutMillis, null);
    }

    public static CommandRequest of(String script) {
        return new CommandRequest(DEFAULT_TERMINAL, script, Bytes.EMPTY, false, DEFAULT_TIMEOUT_MILLIS);
    }
}
