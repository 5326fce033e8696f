package dev.kubesim.engine.shell.terminal;

import dev.kubesim.engine.text.Bytes;

/**
 * A script to run in a named terminal.
 *
 * @param stdinStaysOpen whether more input may be typed while it runs
 * @param timeoutMillis simulated time after which it is killed, with exit code 124
 */
public record CommandRequest(String terminal, String script, Bytes stdin, boolean stdinStaysOpen, long timeoutMillis) {
    public static final String DEFAULT_TERMINAL = "default";
    public static final long DEFAULT_TIMEOUT_MILLIS = 600_000;

    public static CommandRequest of(String script) {
        return new CommandRequest(DEFAULT_TERMINAL, script, Bytes.EMPTY, false, DEFAULT_TIMEOUT_MILLIS);
    }
}
