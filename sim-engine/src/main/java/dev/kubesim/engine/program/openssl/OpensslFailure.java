package dev.kubesim.engine.program.openssl;

import dev.kubesim.engine.text.BadInputException;

/** Ends a command with these lines on its standard error, and the exit code 1. */
final class OpensslFailure extends BadInputException {
    OpensslFailure(String lines) {
        super(lines);
    }

    static OpensslFailure of(String stack, Object... values) {
        return new OpensslFailure(ErrorStack.lines(stack, values));
    }

    String text() {
        return String.valueOf(getMessage());
    }

    OpensslFailure and(String lines) {
        return new OpensslFailure(text() + "\n" + lines);
    }

    OpensslFailure because(String stack, Object... values) {
        return and(ErrorStack.lines(stack, values));
    }

    OpensslFailure after(String line) {
        return new OpensslFailure(line).and(text());
    }
}
