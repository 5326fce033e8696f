package dev.kubesim.engine.program.sprig;

import dev.kubesim.engine.kernel.RandomStream;

/** Where functions that are not pure get their answers, so that a lab stays deterministic. */
public interface SprigHost {
    /** The simulated time, since the epoch. */
    long nowMillis();

    RandomStream random();
}
