package dev.kubesim.engine.shell.process;

import dev.kubesim.engine.text.BadInputException;

/** A process could not be started. */
public final class LaunchException extends BadInputException {
    public enum Reason {
        NOT_FOUND,
        NOT_EXECUTABLE,
        IS_DIRECTORY,
        /** The userland is gone, or has too many processes. */
        UNAVAILABLE
    }

    private final Reason reason;

    LaunchException(Reason reason, String message) {
        super(message);
        this.reason = reason;
    }

    public Reason reason() {
        return reason;
    }

    /** What a shell exits with. */
    public int exitCode() {
        return reason == Reason.NOT_FOUND ? 127 : 126;
    }
}
