package dev.kubesim.engine.kernel;

import dev.kubesim.engine.text.BadInputException;

/** Stored state that this version cannot read, and a newer one may. It is no sign of damage. */
public final class NewerStateException extends BadInputException {
    NewerStateException(String message) {
        super(message);
    }
}
