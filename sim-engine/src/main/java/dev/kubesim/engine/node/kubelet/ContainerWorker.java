package dev.kubesim.engine.node.kubelet;

import dev.kubesim.engine.model.JsonObject;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a kubelet remembers of one container, across its restarts. */
final class ContainerWorker {
    String name = "";
    Stage stage = Stage.IDLE;

    /** When the stage's work ends, or may be tried again. */
    long stageDueAtMillis;

    /** Why it is not running. This is the {@code waiting} state that the Pod shows. */
    @Nullable
    Obstacle obstacle;

    /** The image that the back-offs and the latest run are for, as the spec named it. */
    String image = "";

    BackOff restarts = BackOff.NONE;
    BackOff pulls = BackOff.NONE;

    /** The resources that the kubelet has granted, which lag behind the spec while a resize waits. */
    JsonObject allocated = JsonObject.EMPTY;

    /** The hook under way. */
    @Nullable
    Attempt hook;

    boolean hookDone;
    long killAtMillis;
    long pullStartedAtMillis;

    /** The projected volumes that it mounts by subPath, as they were when it started. */
    JsonObject frozenProjections = JsonObject.EMPTY;

    /** Set when the kubelet stops it in order to start it anew, which no restart policy or back-off holds up. */
    boolean replacing;

    /** Those of the current run. */
    List<Probe> probes = List.of();

    enum Stage {
        IDLE,
        PULLING,
        PULL_FAILED,
        CREATING,
        POST_START,
        RUNNING,
        PRE_STOP,
        SIGNALLED
    }

    boolean isStopping() {
        return stage == Stage.PRE_STOP || stage == Stage.SIGNALLED;
    }

    /** Whether a real kubelet's pass would be blocked in a call for it. */
    boolean isStarting() {
        return stage == Stage.PULLING || stage == Stage.CREATING || stage == Stage.POST_START;
    }

    void enter(Stage next, long dueAtMillis) {
        stage = next;
        stageDueAtMillis = dueAtMillis;
    }

    boolean passes(ProbeKind kind) {
        for (Probe probe : probes) {
            if (probe.kind == kind) {
                return probe.passing;
            }
        }
        return true;
    }
}
