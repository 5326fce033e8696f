package dev.kubesim.service.hosting;

import dev.kubesim.engine.Simulation;
import dev.kubesim.service.contract.ClockMode;
import dev.kubesim.service.replay.EngineFailure;
import dev.kubesim.service.supervision.Supervisor;
import dev.kubesim.service.threads.RealTime;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** Runs a live simulation's timers, as far as its {@link Pacer} or a blocked command wants and a deadline allows. */
final class Timekeeper {
    static final long SLICE_NANOS = TimeUnit.MILLISECONDS.toNanos(10);
    /** A fast clock gathers its timers into turns this far apart, and so into fewer commits. */
    private static final long MIN_TICK_NANOS = TimeUnit.MILLISECONDS.toNanos(20);
    /** The store keeps five simulated minutes of changes. While watched, a turn moves this far and then pauses. */
    private static final long WATCHED_STRETCH_MILLIS = 60_000;

    private static final long WATCHED_PAUSE_NANOS = TimeUnit.MILLISECONDS.toNanos(2);

    private final Simulation simulation;
    private final @Nullable Supervisor supervisor;
    private final Pacer pacer;
    private final BooleanSupplier isBlockedOn;
    private final BooleanSupplier awaitsMirror;
    private final AttendedTunnels tunnels;
    private final Runnable afterStep;
    private final HostingMeters meters;
    private boolean isHalted;
    private volatile boolean behind;
    private long watchedUntilNanos;
    private long horizonMillis;

    Timekeeper(
            Simulation simulation,
            @Nullable Supervisor supervisor,
            Pacer pacer,
            BooleanSupplier isBlockedOn,
            BooleanSupplier awaitsMirror,
            AttendedTunnels tunnels,
            Runnable afterStep,
            HostingMeters meters) {
        this.simulation = simulation;
        this.supervisor = supervisor;
        this.pacer = pacer;
        this.isBlockedOn = isBlockedOn;
        this.awaitsMirror = awaitsMirror;
        this.tunnels = tunnels;
        this.afterStep = afterStep;
        this.meters = meters;
    }

    void watchedUntil(long realNanos) {
        watchedUntilNanos = realNanos;
    }

    /** @param halted whether time must stand still, with nothing made up later */
    void beginSlice(long startNanos, boolean halted) {
        isHalted = halted;
        if (halted) {
            pacer.halt(simulation.nowMillis(), RealTime.now());
        }
        horizonMillis =
                startNanos < watchedUntilNanos ? simulation.nowMillis() + WATCHED_STRETCH_MILLIS : Long.MAX_VALUE;
    }

    boolean isHalted() {
        return isHalted;
    }

    /** Whether the work of the instant that it stopped at is done. */
    boolean moveTime(long deadlineNanos) {
        if (supervisor != null) {
            supervisor
                    .referee()
                    .letClockPassTrials(
                            pacer.setting().mode() == ClockMode.RUNNING && !pacer.owesAdvance(simulation.nowMillis()));
        }
        long real = RealTime.now();
        long due = pacer.realNanosAt(nextDueMillis());
        if (due < real) {
            meters.clockLag.record(real - due, TimeUnit.NANOSECONDS);
        }
        behind = !reach(
                isHalted ? simulation.nowMillis() : pacer.targetMillis(simulation.nowMillis(), real), deadlineNanos);
        while (!behind && isDrawnOnByCommand()) {
            behind = RealTime.now() > deadlineNanos || !reach(nextDueMillis(), deadlineNanos);
        }
        if (behind) {
            pacer.fellBehind(simulation.nowMillis(), RealTime.now());
        }
        return settle(deadlineNanos + SLICE_NANOS);
    }

    /** Does the work of the present instant. False if the deadline came first. */
    boolean settle(long deadlineNanos) {
        return runUntil(simulation.nowMillis(), deadlineNanos);
    }

    /** Gives a slice to the {@code survive} checks, which no call waits for. */
    void stepTrials() {
        if (supervisor == null || !hasTrials()) {
            return;
        }
        long deadlineNanos = RealTime.now() + SLICE_NANOS;
        try {
            do {
                supervisor.referee().stepTrials();
            } while (hasTrials() && RealTime.now() < deadlineNanos);
        } catch (RuntimeException | StackOverflowError fault) {
            throw new EngineFailure(simulation, fault);
        }
        settle(deadlineNanos + SLICE_NANOS);
    }

    private boolean hasTrials() {
        return supervisor != null && supervisor.referee().hasTrialsUnderWay();
    }

    boolean isSettled() {
        return nextDueMillis() > simulation.nowMillis() && !awaitsMirror.getAsBoolean();
    }

    /** Whether the last slice ended with work left. Safe on any thread. */
    boolean isBehind() {
        return behind;
    }

    boolean isWatched() {
        return horizonMillis != Long.MAX_VALUE;
    }

    /** When time next has to be moved. */
    long nextSliceNanos() {
        long now = RealTime.now();
        pacer.demandRealTime(tunnels.anyInUse(), simulation.nowMillis(), now);
        if (hasWorkLeft()) {
            return simulation.nowMillis() == horizonMillis ? now + WATCHED_PAUSE_NANOS : now;
        }
        return Math.max(pacer.realNanosAt(nextDueMillis()), now + MIN_TICK_NANOS);
    }

    boolean hasWorkLeft() {
        return behind
                || !isSettled()
                || pacer.owesAdvance(simulation.nowMillis())
                || isDrawnOnByCommand()
                || hasTrials();
    }

    long nextDueMillis() {
        return supervisor == null
                ? simulation.nextDueMillis()
                : supervisor.referee().nextDueMillis();
    }

    private boolean reach(long targetMillis, long deadlineNanos) {
        return runUntil(Math.min(targetMillis, horizonMillis), deadlineNanos) && targetMillis <= horizonMillis;
    }

    private boolean isDrawnOnByCommand() {
        return !isHalted
                && pacer.setting().mode() == ClockMode.ON_DEMAND
                && nextDueMillis() != Long.MAX_VALUE
                && isBlockedOn.getAsBoolean();
    }

    private boolean runUntil(long targetMillis, long deadlineNanos) {
        try {
            boolean reached;
            do {
                if (awaitsMirror.getAsBoolean()) {
                    return false;
                }
                reached = supervisor == null
                        ? simulation.runUntil(targetMillis, 1)
                        : supervisor.referee().runUntil(targetMillis, 1);
                afterStep.run();
            } while (!reached && RealTime.now() < deadlineNanos);
            return reached;
        } catch (RuntimeException | StackOverflowError fault) {
            throw new EngineFailure(simulation, fault);
        }
    }
}
