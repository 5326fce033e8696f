package dev.kubesim.service.tenant;

import java.time.Duration;
import java.util.concurrent.TimeUnit;

/** A token bucket that starts full and holds ten seconds' worth of requests. */
final class RateLimit {
    static final Duration BURST = Duration.ofSeconds(10);

    /** When the requests admitted so far would have been made, had they come evenly at the full rate. */
    private long paidOffNanos;

    RateLimit(long nowNanos) {
        paidOffNanos = nowNanos;
    }

    synchronized boolean tryAcquire(int perSecond, long nowNanos) {
        long owed = Math.max(0, paidOffNanos - nowNanos) + TimeUnit.SECONDS.toNanos(1) / perSecond;
        if (owed > BURST.toNanos()) {
            return false;
        }
        paidOffNanos = nowNanos + owed;
        return true;
    }
}
