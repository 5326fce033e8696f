package dev.kubesim.engine.shell.utility.query;

/** An error that {@code try} can catch. */
final class QueryException extends RuntimeException {
    final transient Object value;

    QueryException(Object value) {
        super(null, null, false, false);
        this.value = value;
    }
}
