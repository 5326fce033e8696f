package dev.kubesim.engine.node.kubelet;

import dev.kubesim.engine.model.Condition;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.Pod;
import dev.kubesim.engine.model.PodResources;
import dev.kubesim.engine.model.Quantity;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import org.jspecify.annotations.Nullable;

/** What a kubelet remembers of one Pod. */
final class PodWorker {
    /** The Pod as the kubelet last saw it, which is all that a partitioned kubelet has to go on. */
    JsonObject seen = JsonObject.EMPTY;

    Stage stage = Stage.MOUNTING;
    long admittedAtMillis;

    /** When the stage's work ends, or may be tried again. */
    long stageDueAtMillis;

    int mountFailures;

    /** Why the Pod has no sandbox yet. */
    @Nullable
    Obstacle obstacle;

    /** Why the kubelet gave the Pod up: it was refused, evicted or out of time. */
    @Nullable
    Obstacle failure;

    /** Whether it was refused, or had already ended, and so has no containers to report. */
    boolean refused;

    /** Whether it was evicted for its node's sake, rather than for a limit of its own. */
    boolean disrupted;

    /** The files of each projected volume, as {@link Projection} holds them. */
    JsonObject projections = JsonObject.EMPTY;

    /** Whether a refresh of its volumes fell due while the API server was out of reach. */
    boolean refreshMissed;

    boolean reported;
    boolean goneFromApi;

    /** The grace period in force once the Pod is stopping, and when it ends. */
    long graceSeconds;

    long killAtMillis;

    @Nullable
    Condition resizePending;

    @Nullable
    PreparedClaims claims;

    final List<ContainerWorker> containers = new ArrayList<>(1);

    enum Stage {
        MOUNTING,
        CREATING_SANDBOX,
        RUNNING,
        STOPPING,
        STOPPED
    }

    Pod pod() {
        return new Pod(seen);
    }

    Optional<ContainerWorker> container(String name) {
        for (ContainerWorker container : containers) {
            if (container.name.equals(name)) {
                return Optional.of(container);
            }
        }
        return Optional.empty();
    }

    boolean isEnding() {
        return stage == Stage.STOPPING || stage == Stage.STOPPED;
    }

    /** Whether it takes up room on its node. */
    boolean isActive() {
        return stage != Stage.STOPPED && !goneFromApi;
    }

    /** The Pod's requests, as far as the kubelet has granted them. */
    SortedMap<String, Quantity> allocatedRequests() {
        return PodResources.requests(
                pod(),
                spec -> container(spec.name())
                        .map(container -> container.allocated.object("requests"))
                        .orElse(spec.requests()));
    }
}
