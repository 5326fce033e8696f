package dev.kubesim.engine.program.web;

import dev.kubesim.engine.shell.files.FileException;
import java.util.Arrays;
import java.util.Optional;

/** The C library's numbers and words for what goes wrong. */
public record Errno(int number, String text) {
    public static final Errno NOT_PERMITTED = new Errno(1, "Operation not permitted");
    public static final Errno NOT_FOUND = new Errno(2, "No such file or directory");
    public static final Errno NO_PROCESS = new Errno(3, "No such process");
    public static final Errno DENIED = new Errno(13, "Permission denied");
    public static final Errno NOT_DIRECTORY = new Errno(20, "Not a directory");
    public static final Errno IS_DIRECTORY = new Errno(21, "Is a directory");
    public static final Errno NAME_TOO_LONG = new Errno(36, "File name too long");
    public static final Errno ADDRESS_IN_USE = new Errno(98, "Address already in use");
    public static final Errno NO_ADDRESS = new Errno(99, "Cannot assign requested address");
    public static final Errno TIMED_OUT = new Errno(110, "Connection timed out");
    public static final Errno REFUSED = new Errno(111, "Connection refused");

    public static Errno of(FileException failure) {
        return of(failure.reason());
    }

    public static Errno of(FileException.Reason reason) {
        int number = switch (reason) {
            case NOT_PERMITTED -> 1;
            case NOT_FOUND -> 2;
            case PERMISSION_DENIED -> 13;
            case BUSY -> 16;
            case EXISTS -> 17;
            case NOT_DIRECTORY -> 20;
            case IS_DIRECTORY -> 21;
            case INVALID -> 22;
            case TOO_LARGE -> 27;
            case READ_ONLY -> 30;
            case NAME_TOO_LONG -> 36;
            case TOO_MANY_LINKS -> 40;
            default -> 28;
        };
        return new Errno(number, reason.text());
    }

    /** One of those that a file can give. */
    static Errno numbered(int number) {
        return Arrays.stream(FileException.Reason.values())
                .map(Errno::of)
                .filter(errno -> errno.number() == number)
                .findFirst()
                .orElse(NOT_FOUND);
    }

    /** Empty if the action succeeds. */
    public static Optional<Errno> ofTrying(Runnable action) {
        try {
            action.run();
            return Optional.empty();
        } catch (FileException failure) {
            return Optional.of(of(failure));
        }
    }

    /** Whether it says that there is no such file, in any of its ways. */
    public boolean isAbsence() {
        return equals(NOT_FOUND) || equals(NOT_DIRECTORY) || equals(NAME_TOO_LONG);
    }

    /** As nginx writes it. */
    @Override
    public String toString() {
        return "(" + number + ": " + text + ")";
    }
}
