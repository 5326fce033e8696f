package dev.kubesim.engine.kernel;

import dev.kubesim.engine.text.BadInputException;

/** What a snapshot's repeats may grow to as they are read. A {@link Footprint} counts each repeat as a few bytes. */
final class Expansion {
    /** Repeats of repeats can describe a vast tree in a few bytes, and a walk over it would never end. */
    private static final long MAX_TREE_SIZE = 1L << 28;

    private static final long UNLIMITED = Long.MAX_VALUE;

    private final long limitBytes;
    private long bytes;
    private long walkedBytes;

    /** @param bytes what the snapshot takes without them */
    Expansion(long bytes, long limitBytes) {
        this.limitBytes = limitBytes;
        add(bytes);
    }

    static Expansion unlimited() {
        return new Expansion(0, UNLIMITED);
    }

    void add(long moreBytes) {
        bytes += moreBytes;
        requireWithinLimit(bytes);
    }

    /** What is shared takes no more heap, but takes time. */
    void addWalked(long moreBytes) {
        walkedBytes += moreBytes;
        requireWithinLimit(walkedBytes);
    }

    /** @param size with every repeat spelt out */
    void checkTree(long size, int depth) {
        if (depth > StateCodec.MAX_NESTING || (size > MAX_TREE_SIZE && limitBytes != UNLIMITED)) {
            throw new BadInputException("the snapshot holds an object that is too large or too deeply nested");
        }
    }

    private void requireWithinLimit(long total) {
        if (total > limitBytes) {
            throw new BadInputException(
                    "unpacked, the snapshot would take more than the limit of " + (limitBytes >> 20) + " MiB");
        }
    }
}
