package dev.kubesim.engine.shell.syntax;

import dev.kubesim.engine.text.BadInputException;

/** The text is not a shell script. */
public final class SyntaxException extends BadInputException {
    private final boolean incomplete;

    SyntaxException(String message, boolean incomplete) {
        super(message);
        this.incomplete = incomplete;
    }

    /** Whether more lines could still make it one. */
    public boolean isIncomplete() {
        return incomplete;
    }
}
