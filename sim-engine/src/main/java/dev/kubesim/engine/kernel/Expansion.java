package dev.kubesim.engine.kernel;

import dev.kubesim.engine.model.BadInputException;

/** What a snapshot's repeats may grow to as they are read. A {@link Footprint} counts each repeat as a few bytes. */
final class Expansion {
    private final long limitBytes;
    private long bytes;

    /** @param bytes what the snapshot takes without them */
    Expansion(long bytes, long limitBytes) {
        this.limitBytes = limitBytes;
        add(bytes);
    }

    static Expansion unlimited() {
        return new Expansion(0, Long.MAX_VALUE);
    }

    void add(long moreBytes) {
        bytes += moreBytes;
        if (bytes > limitBytes) {
            throw new BadInputException(
                    "unpacked, the snapshot would take more than the limit of " + (limitBytes >> 20) + " MiB");
        }
    }
}
