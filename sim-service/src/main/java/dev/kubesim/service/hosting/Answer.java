package dev.kubesim.service.hosting;

import java.util.Optional;

/** A call's answer, which may have to wait. It is asked after each turn's commit, and must only read. */
@FunctionalInterface
public interface Answer<R> {
    /**
     * Empty to wait for a later turn.
     *
     * @param overdue whether a heartbeat has passed; a stream's call should then answer that there is no news
     */
    Optional<R> poll(boolean overdue);

    /** False if it gives only what is stored anyway, so that waiting for it causes no commits. */
    default boolean showsState() {
        return true;
    }

    static <R> Answer<R> of(R value) {
        return overdue -> Optional.of(value);
    }
}
