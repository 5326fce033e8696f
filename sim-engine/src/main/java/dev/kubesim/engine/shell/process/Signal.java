package dev.kubesim.engine.shell.process;

import com.google.common.base.Ascii;
import java.util.Arrays;
import java.util.Optional;

/** The signals, with their numbers on Linux.  */
public enum Signal {
    HUP(1),
    INT(2),
    QUIT(3),
    ABRT(6),
    KILL(9),
    USR1(10),
    SEGV(11),
    USR2(12),
    PIPE(13),
    ALRM(14),
    TERM(15),
    CHLD(17),
    CONT(18),
    STOP(19),
    TSTP(20),
    TTIN(21),
    TTOU(22),
    WINCH(28);

    private final int number;

    Signal(int number) {
        this.number = number;
    }

    /** Reads {@code TERM}, {@code SIGTERM} or {@code 15}. */
    public static Optional<Signal> parse(String text) {
        String name = Ascii.toUpperCase(text);
        return Arrays.stream(values())
                .filter(signal -> name.equals(signal.name())
                        || name.equals("SIG" + signal)
                        || name.equals(Integer.toString(signal.number)))
                .findFirst();
    }

    /** The one that would have given this exit code. */
    public static Optional<Signal> ofExitCode(int code) {
        return Arrays.stream(values())
                .filter(signal -> signal.isFatalByDefault() && signal.exitCode() == code)
                .findFirst();
    }

    public int number() {
        return number;
    }

    /** The exit code of a process that this signal ended. */
    public int exitCode() {
        return 128 + number;
    }

    boolean isFatalByDefault() {
        return this != CHLD && this != CONT && this != WINCH && !stops();
    }

    /** Whether it stops a process by default. */
    public boolean stops() {
        return this == STOP || this == TSTP || this == TTIN || this == TTOU;
    }
}
