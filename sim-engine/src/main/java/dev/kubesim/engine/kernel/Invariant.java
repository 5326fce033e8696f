package dev.kubesim.engine.kernel;

import java.util.function.Consumer;

/** Something that must hold after every step. Checking it changes nothing. */
@FunctionalInterface
public interface Invariant {
    /** Reports each violation in a sentence. */
    void check(Consumer<String> violations);
}
