package dev.kubesim.engine.node.kubelet;

import com.fasterxml.jackson.annotation.JsonTypeInfo;
import com.fasterxml.jackson.annotation.JsonTypeName;
import org.jspecify.annotations.Nullable;

/**
 * How far a kubelet has got with a Pod. Each stage holds what matters only in it, and makes those that can follow it.
 *
 * <pre>
 * Mounting, CreatingSandbox, Running, Stopping, Stopped     in this order; any of the first three can begin to stop
 * Refused                                                   in place of them all
 * </pre>
 */
@JsonTypeInfo(use = JsonTypeInfo.Id.NAME)
sealed interface PodStage {
    static PodStage admitted() {
        return new Mounting(0, 0, null);
    }

    default @Nullable Failure failure() {
        return null;
    }

    /** Whether it is stopping or has stopped. Nothing leads back from that. */
    default boolean isEnding() {
        return !(this instanceof Live);
    }

    /** Whether nothing of it runs, or ever will. */
    default boolean hasEnded() {
        return !(this instanceof Stoppable);
    }

    /** A Pod that is to go on starts again from its volumes. */
    default PodStage afterReboot() {
        return this;
    }

    /** Any stage before the end. */
    sealed interface Stoppable extends PodStage {
        Stopping stopWithin(long graceSeconds, long nowMillis);

        default Stopping giveUp(Failure failure, long graceSeconds, long nowMillis) {
            return new Stopping(graceSeconds, Grace.deadline(nowMillis, graceSeconds), failure);
        }
    }

    /** The Pod is to run. */
    sealed interface Live extends Stoppable {
        @Override
        default Stopping stopWithin(long graceSeconds, long nowMillis) {
            return new Stopping(graceSeconds, Grace.deadline(nowMillis, graceSeconds), null);
        }

        @Override
        default PodStage afterReboot() {
            return admitted();
        }
    }

    /** @param obstacle why the last try at its volumes, devices or sandbox failed */
    @JsonTypeName("mounting")
    record Mounting(
            long dueAtMillis, int failures, @Nullable Obstacle obstacle) implements Live {
        /** pkg/util/goroutinemap/exponentialbackoff: 500 ms, doubling to 2m2s. */
        private static final long FIRST_RETRY_MILLIS = 500;

        private static final long LAST_RETRY_MILLIS = 122_000;

        Mounting failed(Obstacle cause, long nowMillis) {
            long delay = Math.min(FIRST_RETRY_MILLIS << Math.min(failures, 10), LAST_RETRY_MILLIS);
            return new Mounting(nowMillis + delay, failures + 1, cause);
        }

        /** For what is tried again at a steady pace. */
        Mounting heldUp(Obstacle cause, long nowMillis) {
            return new Mounting(nowMillis + ContainerStarter.RETRY_MILLIS, failures, cause);
        }

        Mounting retryAt(long millis) {
            return new Mounting(millis, failures, obstacle);
        }

        CreatingSandbox mounted(long sandboxReadyAtMillis) {
            return new CreatingSandbox(sandboxReadyAtMillis);
        }

        @Override
        public PodStage afterReboot() {
            return retryAt(0);
        }
    }

    @JsonTypeName("creatingSandbox")
    record CreatingSandbox(long dueAtMillis) implements Live {
        Running created() {
            return new Running();
        }
    }

    /** It has a sandbox. Each container has a {@link ContainerStage} of its own. */
    @JsonTypeName("running")
    record Running() implements Live {}

    @JsonTypeName("stopping")
    record Stopping(
            long graceSeconds, long killAtMillis, @Nullable Failure failure) implements Stoppable {
        /** It may shorten the grace period, but never lengthens it. */
        @Override
        public Stopping stopWithin(long seconds, long nowMillis) {
            return seconds < graceSeconds
                    ? new Stopping(seconds, Math.min(killAtMillis, Grace.deadline(nowMillis, seconds)), failure)
                    : this;
        }

        Stopped stopped() {
            return new Stopped(failure);
        }
    }

    @JsonTypeName("stopped")
    record Stopped(@Nullable Failure failure) implements PodStage {}

    /** It has no containers to report. With no failure, it had already ended when the kubelet first saw it. */
    @JsonTypeName("refused")
    record Refused(@Nullable Failure failure) implements PodStage {}
}
