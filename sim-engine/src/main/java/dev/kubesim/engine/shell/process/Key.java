package dev.kubesim.engine.shell.process;

/** What a terminal passes on besides text. */
public enum Key {
    /** Ctrl-C. */
    INTERRUPT,
    /** Ctrl-Z. */
    SUSPEND,
    /** Ctrl and the backslash. */
    QUIT,
    /** Ctrl-D. It ends the input of one reader, and the next reads on. */
    END_OF_INPUT,
    /** The other end has gone for good. */
    HANG_UP
}
