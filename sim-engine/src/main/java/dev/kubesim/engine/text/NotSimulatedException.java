package dev.kubesim.engine.text;

/** Input that the real thing takes and a lab does not. Whoever catches it for a process or a request gives a notice. */
public final class NotSimulatedException extends BadInputException {
    /** @param message a whole statement: "sparse members are not simulated" */
    public NotSimulatedException(String message) {
        super(message);
    }
}
