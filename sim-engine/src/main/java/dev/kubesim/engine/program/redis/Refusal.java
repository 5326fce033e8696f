package dev.kubesim.engine.program.redis;

import static java.util.Objects.requireNonNull;

/** An error in Redis's own words. */
final class Refusal extends RuntimeException {
    Refusal(String message) {
        super(message, null, false, false);
    }

    static Refusal syntax() {
        return new Refusal("ERR syntax error");
    }

    static Refusal arity(String command) {
        return new Refusal("ERR wrong number of arguments for '" + command + "' command");
    }

    static Refusal notSimulated(String what) {
        return new Refusal(Reply.NOTICE + what + " is not simulated");
    }

    String text() {
        return requireNonNull(getMessage());
    }
}
