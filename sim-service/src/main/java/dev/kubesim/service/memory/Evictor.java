package dev.kubesim.service.memory;

import java.util.List;
import java.util.concurrent.CompletableFuture;

/** Unloads simulations, so that their memory can be had back. */
public interface Evictor {
    /** How many simulations are in memory. */
    int size();

    /** Hibernates up to this many. Each future completes when one of them has gone. */
    List<CompletableFuture<?>> evict(int count);
}
