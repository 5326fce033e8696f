package dev.kubesim.engine.shell.files;

import dev.kubesim.engine.text.BadInputException;

/** A file operation failed. The message is {@code PATH: Reason}, in the C library's words. */
public final class FileException extends BadInputException {
    /** It stands for the path where a write to a descriptor has failed. */
    public static final String OF_WRITE = "write error";

    public enum Reason {
        NOT_FOUND("No such file or directory"),
        PERMISSION_DENIED("Permission denied"),
        NOT_PERMITTED("Operation not permitted"),
        READ_ONLY("Read-only file system"),
        IS_DIRECTORY("Is a directory"),
        NOT_DIRECTORY("Not a directory"),
        NOT_EMPTY("Directory not empty"),
        EXISTS("File exists"),
        BUSY("Device or resource busy"),
        CROSS_DEVICE("Invalid cross-device link"),
        TOO_MANY_NAMES("Too many links (the limit is " + HardLinks.MAX_NAMES + ")"),
        INVALID("Invalid argument"),
        BAD_DESCRIPTOR("Bad file descriptor"),
        NO_DEVICE("No such device or address"),
        TOO_MANY_LINKS("Too many levels of symbolic links"),
        NAME_TOO_LONG("File name too long"),
        TOO_LARGE("File too large (the limit is " + (Volumes.MAX_FILE_BYTES >> 20) + " MiB)"),
        VOLUME_FULL("No space left on device"),
        NO_SPACE("No space left on device (the lab's files have reached their limit)");

        private final String text;

        Reason(String text) {
            this.text = text;
        }

        public String text() {
            return text;
        }
    }

    private final String path;
    private final Reason reason;

    public FileException(String path, Reason reason) {
        super(path + ": " + reason.text);
        this.path = path;
        this.reason = reason;
    }

    public String path() {
        return path;
    }

    public Reason reason() {
        return reason;
    }

    /** Searching a path meets these all the time, and they tell of the simulated files, never of a fault in the engine. */
    @Override
    public synchronized Throwable fillInStackTrace() {
        return this;
    }
}
