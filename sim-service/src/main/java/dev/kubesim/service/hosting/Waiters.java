package dev.kubesim.service.hosting;

import dev.kubesim.service.problem.Problem;
import dev.kubesim.service.threads.RealTime;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** The calls that a simulation has served and not yet answered. */
final class Waiters {
    private static final int MAX_WAITING = 1000;

    private final List<Waiter<?>> waiting = new ArrayList<>();
    private final long heartbeatNanos;
    private final HostingMeters meters;
    private long lastUsedNanos = RealTime.now();
    private long lastRoundNanos;

    Waiters(Duration heartbeat, HostingMeters meters) {
        this.heartbeatNanos = heartbeat.toNanos();
        this.meters = meters;
    }

    void serve(Waiter<?> waiter, LiveSimulation lab) {
        if (waiting.size() >= MAX_WAITING) {
            waiter.refuse(Problem.tooManyRequests(
                    "the simulation already has " + MAX_WAITING + " streams, watches and waiting calls"));
        } else {
            waiting.add(waiter);
            waiter.serve(lab);
        }
    }

    /** One whose caller has gone is polled once more, so that a command knows when it was last attended. */
    void poll() {
        lastRoundNanos = RealTime.now();
        if (!waiting.isEmpty()) {
            lastUsedNanos = lastRoundNanos;
            waiting.forEach(waiter -> waiter.poll(lastRoundNanos >= overdueNanos(waiter), meters));
            waiting.removeIf(Waiter::isDone);
        }
    }

    void refuseAll(Throwable cause) {
        waiting.forEach(waiter -> waiter.refuse(cause));
        waiting.clear();
    }

    boolean anyShowsState() {
        return waiting.stream().anyMatch(Waiter::showsState);
    }

    long lastRoundNanos() {
        return lastRoundNanos;
    }

    long idleSinceNanos() {
        return waiting.isEmpty() ? lastUsedNanos : RealTime.NEVER;
    }

    long nextOverdueNanos() {
        return waiting.stream()
                .mapToLong(this::overdueNanos)
                .filter(overdue -> overdue > lastRoundNanos)
                .min()
                .orElse(RealTime.NEVER);
    }

    private long overdueNanos(Waiter<?> waiter) {
        return waiter.postedNanos() + heartbeatNanos;
    }
}
