package dev.kubesim.engine.text;

/** Input that names something the simulation does not have: a fault, a command, an edit, a file. */
public final class NotFoundException extends BadInputException {
    public NotFoundException(String message) {
        super(message);
    }
}
