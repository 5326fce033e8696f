package dev.kubesim.engine.machine;

/** A process that every machine runs from its boot until it loses power. One object stands for it on all of them. */
public interface Daemon {
    /** The machine is new, and up. */
    void install(Machine machine);

    /** The machine has booted again. Only its disk is as it was. */
    void start(Machine machine);

    /** The machine has lost power, so this ends at once with all that it has started. It may not have been running. */
    void kill(Machine machine);

    /** A fault of the machine has come or gone. */
    default void noteFaults(Machine machine) {}
}
