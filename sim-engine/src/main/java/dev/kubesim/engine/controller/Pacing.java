package dev.kubesim.engine.controller;

import java.util.function.Supplier;

/**
 * Lets a controller gather changes for longer the more Pods a pass must read. A pass over n Pods happens about every
 * n/16 ms, so bringing up n Pods takes a bounded number of passes rather than one for each.
 */
public final class Pacing {
    private static final int LARGEST_UNPACED = 512;
    private static final int PODS_PER_MILLISECOND = 16;

    private Pacing() {}

    /** Runs the pass if its turn has come, and otherwise asks to come back then. */
    public static Outcome paced(int pods, long nowMillis, Supplier<Outcome> pass) {
        if (pods <= LARGEST_UNPACED) {
            return pass.get();
        }
        long period = Integer.highestOneBit(pods / PODS_PER_MILLISECOND);
        long sinceTurn = nowMillis % period;
        return sinceTurn == 0 ? pass.get() : Outcome.requeueAt(nowMillis - sinceTurn + period);
    }
}
