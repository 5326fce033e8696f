package dev.kubesim.engine.controller.daemonset;

import dev.kubesim.engine.model.DaemonSet;
import java.util.SortedMap;
import java.util.TreeMap;

/** Keeps a DaemonSet from fighting a kubelet that rejects its Pod: each replacement on a node waits twice as long. */
final class FailureBackOff {
    private static final long FIRST_MILLIS = 1000;
    private static final long LONGEST_MILLIS = 15 * 60_000;

    private record Wait(long sinceMillis, long lengthMillis) {}

    private final SortedMap<String, Wait> waits = new TreeMap<>();

    long endsAt(DaemonSet set, String node) {
        Wait wait = waits.get(key(set, node));
        return wait == null ? 0 : wait.sinceMillis() + wait.lengthMillis();
    }

    void lengthen(DaemonSet set, String node, long nowMillis) {
        waits.merge(
                key(set, node),
                new Wait(nowMillis, FIRST_MILLIS),
                (old, unused) -> new Wait(nowMillis, Math.min(LONGEST_MILLIS, old.lengthMillis() * 2)));
    }

    void forgetOld(long nowMillis) {
        waits.values().removeIf(wait -> nowMillis - wait.sinceMillis() > 2 * LONGEST_MILLIS);
    }

    private static String key(DaemonSet set, String node) {
        return set.uid() + "/" + set.generation() + "/" + node;
    }
}
