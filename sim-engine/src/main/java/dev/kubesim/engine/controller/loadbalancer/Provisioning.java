package dev.kubesim.engine.controller.loadbalancer;

import dev.kubesim.engine.controller.Outcome;
import dev.kubesim.engine.model.ObjectKey;
import java.util.SortedMap;
import java.util.TreeMap;

/** An address takes a while to come, so that a learner sees {@code <pending>}. */
final class Provisioning {
    private static final long DURATION_MILLIS = 5000;

    private final SortedMap<ObjectKey, Long> readyAt = new TreeMap<>();

    /** Starts the wait, or ends it by running the action. */
    Outcome await(ObjectKey key, long nowMillis, Runnable finish) {
        long dueMillis = readyAt.computeIfAbsent(key, unused -> nowMillis + DURATION_MILLIS);
        if (nowMillis < dueMillis) {
            return Outcome.requeueAt(dueMillis);
        }
        finish.run();
        return cancel(key);
    }

    Outcome cancel(ObjectKey key) {
        readyAt.remove(key);
        return Outcome.done();
    }
}
