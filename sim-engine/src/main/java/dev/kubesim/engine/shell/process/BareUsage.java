package dev.kubesim.engine.shell.process;

import dev.kubesim.engine.text.BadInputException;

/** A refusal that is printed as it is, without the program's name before it. */
public final class BareUsage extends BadInputException {
    public BareUsage(String text) {
        super(text);
    }
}
