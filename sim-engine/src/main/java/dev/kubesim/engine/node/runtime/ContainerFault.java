package dev.kubesim.engine.node.runtime;

import dev.kubesim.engine.text.BadInputException;

/**
 * Something wrong inside a container. It lasts through restarts until it is cleared or the Pod is gone.
 *
 * @param container "" for each of the Pod's
 * @param amount as its type says; 0 for the type's default
 */
public record ContainerFault(String podUid, String container, Type type, long amount) {
    /** The kinds of fault. */
    public enum Type {
        /** It exits at once, and a second after each restart. The amount is the exit code, by default 1. */
        CRASH,
        LIVENESS_FAILS,
        READINESS_FAILS,
        /** It holds this many bytes more; by default, more than it may. */
        MEMORY_FILL,
        /** It grows by this many bytes a second; by default 5 MiB. */
        MEMORY_LEAK,
        /** It wants this many millicores more; by default 1000. */
        CPU_BURN
    }

    private static final long MOST = 1L << 50;

    public ContainerFault {
        if (amount < 0 || amount > (type == Type.CRASH ? 255 : MOST)) {
            throw new BadInputException("the amount of the fault is out of range: " + amount);
        }
    }

    long amountOr(long otherwise) {
        return amount == 0 ? otherwise : amount;
    }
}
