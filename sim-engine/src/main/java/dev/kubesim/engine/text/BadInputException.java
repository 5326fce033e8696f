package dev.kubesim.engine.text;

/** Input that cannot be used. The message names the cause and is meant for the user; nothing has changed. */
public class BadInputException extends RuntimeException {
    public BadInputException(String message) {
        super(message);
    }

    public BadInputException(String message, Throwable cause) {
        super(message, cause);
    }
}
