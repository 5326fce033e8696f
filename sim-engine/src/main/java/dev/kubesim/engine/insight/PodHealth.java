package dev.kubesim.engine.insight;

import com.google.common.collect.ImmutableSet;
import dev.kubesim.engine.apiserver.tables.PodSummary;
import dev.kubesim.engine.model.Pod;

/** How much a Pod needs looking at, most first. It reads only what kubectl shows, so it gives no hidden cause away. */
enum PodHealth {
    /** It should be running, and something has gone wrong. */
    FAILING,
    /** It is not ready long after its start, has lately restarted, or does not go when deleted. */
    UNSTEADY,
    /** It is over, and so less urgent than one that goes on failing. */
    FAILED,
    STARTING,
    HEALTHY,
    /** It has succeeded, or is on its way out. */
    FINISHED;

    private static final long START_MILLIS = 30_000;
    private static final long LATELY_MILLIS = 120_000;
    private static final ImmutableSet<String> ON_ITS_WAY = ImmutableSet.of(
            "Pending", "ContainerCreating", "PodInitializing", "Running", "NotReady", "SchedulingGated");

    static PodHealth of(Pod pod, PodSummary summary, long nowMillis) {
        if (pod.isTerminating()) {
            return pod.deletionMillis().orElse(nowMillis) + START_MILLIS < nowMillis ? UNSTEADY : FINISHED;
        } else if (pod.isFinished()) {
            return pod.phase().equals("Failed") ? FAILED : FINISHED;
        } else if (pod.isReady()) {
            return summary.restarts() > 0 && nowMillis - summary.lastRestartMillis() < LATELY_MILLIS
                    ? UNSTEADY
                    : HEALTHY;
        } else if (!ON_ITS_WAY.contains(summary.status()) && !isInitializing(summary.status())) {
            return FAILING;
        }
        return summary.restarts() == 0 && nowMillis - pod.createdAtMillis() < START_MILLIS ? STARTING : UNSTEADY;
    }

    boolean isInTrouble() {
        return this == FAILING || this == UNSTEADY;
    }

    /** "Init:0/2", as against "Init:Error". */
    private static boolean isInitializing(String status) {
        return status.startsWith("Init:") && status.contains("/");
    }
}
