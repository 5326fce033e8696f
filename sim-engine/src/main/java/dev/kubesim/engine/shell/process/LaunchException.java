package dev.kubesim.engine.shell.process;

import dev.kubesim.engine.text.BadInputException;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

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
    private final @Nullable String notice;

    LaunchException(Reason reason, String message) {
        this(reason, message, null);
    }

    LaunchException(Reason reason, String message, @Nullable String notice) {
        super(message);
        this.reason = reason;
        this.notice = notice;
    }

    /** If the real thing has the command that was not found. */
    Optional<String> notice() {
        return Optional.ofNullable(notice);
    }

    public Reason reason() {
        return reason;
    }

    /** What a shell exits with. */
    public int exitCode() {
        return reason == Reason.NOT_FOUND ? 127 : 126;
    }
}
