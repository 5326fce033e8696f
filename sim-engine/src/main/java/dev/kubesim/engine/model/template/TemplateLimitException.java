package dev.kubesim.engine.model.template;

import dev.kubesim.engine.text.BadInputException;

/** A run has met one of a lab's limits. No function may turn it into a result, as some do with Go's own errors. */
public final class TemplateLimitException extends BadInputException {
    public TemplateLimitException(String message) {
        super(message);
    }
}
