package dev.kubesim.engine.node.kubelet;

import dev.kubesim.engine.model.Pod;
import dev.kubesim.engine.text.Durations;

/** The arithmetic of grace periods. */
final class Grace {
    /** calculateEffectiveGracePeriod: what a Pod gets even if it is evicted or deleted by force, so its hooks do run. */
    static final long LEAST_SECONDS = 1;

    private Grace() {}

    static long secondsOf(Pod pod) {
        return pod.spec().longInteger("terminationGracePeriodSeconds", 30);
    }

    static long deadline(long nowMillis, long seconds) {
        return nowMillis + Math.max(0, Durations.millisOfSeconds(seconds));
    }
}
