package dev.kubesim.engine.program.web;

import dev.kubesim.engine.shell.process.Context;
import dev.kubesim.engine.shell.process.Signal;
import java.util.Optional;

/** Signals the process that a pid file names. */
public final class Signals {
    private Signals() {}

    /** Returns why it could not. */
    public static Optional<Errno> send(Context process, int pid, Signal signal) {
        return switch (process.namespace().signal(pid, signal)) {
            case SENT -> Optional.empty();
            case NO_SUCH_PROCESS -> Optional.of(Errno.NO_PROCESS);
            default -> Optional.of(Errno.NOT_PERMITTED);
        };
    }
}
