package dev.kubesim.engine.shell.interpreter;

import dev.kubesim.engine.text.BadInputException;

/** An error that does more than fail one command. */
final class ShellException extends BadInputException {
    enum Reach {
        /** The rest of the line is skipped. */
        LINE,
        /** The shell exits, unless it is interactive. */
        SHELL
    }

    final Reach reach;

    private ShellException(String message, Reach reach) {
        super(message);
        this.reach = reach;
    }

    static ShellException abortingLine(String message) {
        return new ShellException(message, Reach.LINE);
    }

    static ShellException fatal(String message) {
        return new ShellException(message, Reach.SHELL);
    }
}
