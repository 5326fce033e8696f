package dev.kubesim.engine.apiserver.store;

import dev.kubesim.engine.kernel.Kernel;
import dev.kubesim.engine.kernel.Share;
import java.util.Comparator;
import java.util.Map;

/** Keeps the histories of all kinds within their share together. The largest gives up its oldest changes. */
final class Histories {
    private final Kernel kernel;
    private final Map<String, Shelf> shelves;
    private long totalBytes;

    Histories(Kernel kernel, Map<String, Shelf> shelves) {
        this.kernel = kernel;
        this.shelves = shelves;
        totalBytes = shelves.values().stream()
                .mapToLong(shelf -> shelf.history().heldBytes())
                .sum();
    }

    void add(History history, Revision write) {
        totalBytes -= history.heldBytes();
        history.add(write);
        totalBytes += history.heldBytes();
        while (totalBytes > kernel.share(Share.HISTORY)) {
            History largest = largest();
            totalBytes -= largest.heldBytes();
            largest.shrinkTo(largest.heldBytes() / 8 * 7);
            totalBytes += largest.heldBytes();
        }
    }

    void dropOlderThan(History history, long millis) {
        totalBytes -= history.heldBytes();
        history.dropOlderThan(millis);
        totalBytes += history.heldBytes();
    }

    /** Ties go by name, since the order of the shelves is not kept by a restore. */
    private History largest() {
        return shelves.entrySet().stream()
                .max(Comparator.<Map.Entry<String, Shelf>>comparingLong(
                                shelf -> shelf.getValue().history().heldBytes())
                        .thenComparing(Map.Entry::getKey))
                .orElseThrow()
                .getValue()
                .history();
    }
}
