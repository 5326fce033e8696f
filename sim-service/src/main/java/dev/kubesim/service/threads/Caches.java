package dev.kubesim.service.threads;

import com.github.benmanes.caffeine.cache.Caffeine;

/** For the caches that every call reads. */
public final class Caches {
    private Caches() {}

    /** Readers do its upkeep, which costs less than waking a thread for it. */
    public static Caffeine<Object, Object> keptByReaders() {
        return Caffeine.newBuilder().executor(Runnable::run);
    }
}
