package dev.kubesim.service.threads;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ScheduledFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Runs a task one turn at a time: when it is asked to, and at the real time that the last turn named. */
public final class Turns {
    private static final CompletableFuture<Void> DONE = CompletableFuture.completedFuture(null);
    private static final long RETRY_NANOS = TimeUnit.SECONDS.toNanos(1);

    private final Executor threads;
    private final ScheduledExecutorService alarms;
    private final Supplier<CompletableFuture<Long>> turn;
    private boolean underWay;
    private boolean requested;
    private @Nullable ScheduledFuture<?> alarm;
    private long alarmNanos;

    /** @param turn completes with the {@link RealTime} of the next turn, and fails only for want of memory */
    public Turns(Executor threads, ScheduledExecutorService alarms, Supplier<CompletableFuture<Long>> turn) {
        this.threads = threads;
        this.alarms = alarms;
        this.turn = turn;
    }

    public synchronized void request() {
        if (underWay) {
            requested = true;
        } else {
            underWay = true;
            threads.execute(this::run);
        }
    }

    @SuppressWarnings("FutureReturnValueIgnored") // A turn handles its own failures.
    private void run() {
        DONE.thenCompose(ignored -> turn.get())
                .whenComplete(
                        (nextNanos, failure) -> finish(failure == null ? nextNanos : RealTime.now() + RETRY_NANOS));
    }

    private synchronized void finish(long nextNanos) {
        underWay = false;
        long now = RealTime.now();
        // Each call puts a lab's next turn off. An alarm that rings early costs less than setting another each time.
        boolean alarmWillDo = now < alarmNanos && alarmNanos <= nextNanos && nextNanos != RealTime.NEVER;
        if (alarm != null && !alarmWillDo) {
            alarm.cancel(false);
            alarm = null;
        }
        long delay = nextNanos - now;
        if (requested || delay <= 0) {
            // To the back of the pool's queue, behind the neighbours.
            requested = false;
            request();
        } else if (alarm == null && nextNanos != RealTime.NEVER) {
            alarmNanos = nextNanos;
            alarm = alarms.schedule(this::request, delay, TimeUnit.NANOSECONDS);
        }
    }
}
