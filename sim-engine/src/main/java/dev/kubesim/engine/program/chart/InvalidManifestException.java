package dev.kubesim.engine.program.chart;

import dev.kubesim.engine.text.BadInputException;

/** A template printed what is not YAML. */
public final class InvalidManifestException extends BadInputException {
    private final String rendered;

    InvalidManifestException(BadInputException cause, String rendered) {
        super(String.valueOf(cause.getMessage()), cause);
        this.rendered = rendered;
    }

    /** All that was rendered, which {@code --debug} shows. */
    public String rendered() {
        return rendered;
    }
}
