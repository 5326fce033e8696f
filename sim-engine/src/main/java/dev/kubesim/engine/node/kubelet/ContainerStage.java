package dev.kubesim.engine.node.kubelet;

import com.fasterxml.jackson.annotation.JsonTypeInfo;
import com.fasterxml.jackson.annotation.JsonTypeName;
import org.jspecify.annotations.Nullable;

/**
 * How far a kubelet has got with a container. Each stage holds what matters only in it, and makes those that can follow it.
 *
 * <pre>
 * Waiting    Idle, Pulling, Creating        a pull that fails goes through PullFailed back to Idle
 * Started    PostStart, Running             an exit, here or below, leads to Idle
 * Stopping   PreStop, Held, Signalled
 * </pre>
 */
@JsonTypeInfo(use = JsonTypeInfo.Id.NAME)
sealed interface ContainerStage {
    static ContainerStage fresh() {
        return new Idle(0, null);
    }

    /** Why it is not running. The Pod shows this as its {@code waiting} state until it starts. */
    default @Nullable Obstacle obstacle() {
        return null;
    }

    /** Whether a real kubelet's pass would be blocked in a call for it. */
    default boolean isStarting() {
        return this instanceof Pulling || this instanceof Creating || this instanceof PostStart;
    }

    /** It does not run. */
    sealed interface Waiting extends ContainerStage {
        /** When the stage's work ends, or may be tried again. */
        long dueAtMillis();

        default Idle startOver() {
            return new Idle(0, obstacle());
        }

        default Idle blocked(Obstacle cause, long retryAtMillis) {
            return new Idle(retryAtMillis, cause);
        }
    }

    /** It runs, or has ended since the last pass. */
    sealed interface Started extends ContainerStage {
        /** The hook under way. */
        default @Nullable Attempt hook() {
            return null;
        }

        /** For one that is already stopping, this can only bring the deadline nearer. */
        default Stopping stopBy(long millis) {
            return new PreStop(millis, null);
        }

        default Idle exited(long noticedAtMillis, @Nullable Obstacle cause) {
            return new Idle(noticedAtMillis, cause);
        }
    }

    sealed interface Stopping extends Started {
        long killAtMillis();
    }

    /** It is stopping, and has yet to get SIGTERM. */
    sealed interface Unsignalled extends Stopping {
        /** minimumGracePeriodInSeconds in pkg/kubelet/kuberuntime: what is left for SIGTERM however long the hook took. */
        long MINIMUM_GRACE_MILLIS = 2000;

        default Signalled signalled(long nowMillis) {
            return new Signalled(killAtMillis(), nowMillis + MINIMUM_GRACE_MILLIS);
        }
    }

    @JsonTypeName("idle")
    record Idle(long dueAtMillis, @Nullable Obstacle obstacle) implements Waiting {
        Pulling pull(long nowMillis, long endsAtMillis) {
            return new Pulling(nowMillis, endsAtMillis, obstacle);
        }

        Creating create(long endsAtMillis) {
            return new Creating(endsAtMillis, obstacle);
        }
    }

    @JsonTypeName("pulling")
    record Pulling(
            long startedAtMillis,
            long dueAtMillis,
            @Nullable Obstacle obstacle) implements Waiting {
        Creating pulled(long createdAtMillis) {
            return new Creating(createdAtMillis, obstacle);
        }

        PullFailed failed(Obstacle cause, long shownUntilMillis) {
            return new PullFailed(shownUntilMillis, cause);
        }
    }

    /** The error shows for a moment before the back-off does. */
    @JsonTypeName("pullFailed")
    record PullFailed(long dueAtMillis, Obstacle obstacle) implements Waiting {}

    @JsonTypeName("creating")
    record Creating(long dueAtMillis, @Nullable Obstacle obstacle) implements Waiting {
        PostStart started(Attempt hook) {
            return new PostStart(hook);
        }
    }

    @JsonTypeName("postStart")
    record PostStart(Attempt hook) implements Started {
        Running hookEnded() {
            return new Running();
        }
    }

    @JsonTypeName("running")
    record Running() implements Started {}

    /** @param hook null until it has been started */
    @JsonTypeName("preStop")
    record PreStop(long killAtMillis, @Nullable Attempt hook) implements Unsignalled {
        PreStop awaiting(Attempt started) {
            return new PreStop(killAtMillis, started);
        }

        Held hookEnded() {
            return new Held(killAtMillis);
        }

        @Override
        public Stopping stopBy(long millis) {
            return new PreStop(Math.min(killAtMillis, millis), hook);
        }
    }

    /** Its hook has ended. A sidecar stays here until the others have stopped. */
    @JsonTypeName("held")
    record Held(long killAtMillis) implements Unsignalled {
        @Override
        public Stopping stopBy(long millis) {
            return new Held(Math.min(killAtMillis, millis));
        }
    }

    @JsonTypeName("signalled")
    record Signalled(long killAtMillis, long sparedUntilMillis) implements Stopping {
        @Override
        public Stopping stopBy(long millis) {
            return new Signalled(Math.min(killAtMillis, millis), sparedUntilMillis);
        }
    }
}
