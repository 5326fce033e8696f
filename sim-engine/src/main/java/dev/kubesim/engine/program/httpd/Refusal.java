package dev.kubesim.engine.program.httpd;

/** Why httpd will not start, in its own words. */
final class Refusal extends RuntimeException {
    Refusal(String message) {
        super(message, null, false, false);
    }

    String text() {
        return String.valueOf(getMessage());
    }
}
