package dev.kubesim.service.hosting;

import dev.kubesim.service.contract.ClockMode;
import dev.kubesim.service.storage.ClockSetting;
import dev.kubesim.service.threads.RealTime;
import java.util.concurrent.TimeUnit;

/** Says how far a simulation's time should have come: by real time if its clock runs, and by explicit advances. */
final class Pacer {
    /** A cluster that cannot keep up with its speed falls this far behind, in real time, and then loses the rest. */
    private static final long MAX_LAG_NANOS = TimeUnit.SECONDS.toNanos(5);

    private ClockSetting setting;
    private long anchorMillis;
    private long anchorNanos;
    private long advancedToMillis;
    private boolean isRealTimeDemanded;

    Pacer(ClockSetting setting, long nowMillis, long realNanos) {
        this.setting = setting;
        this.anchorMillis = nowMillis;
        this.anchorNanos = realNanos;
    }

    ClockSetting setting() {
        return setting;
    }

    void change(ClockSetting changed, long nowMillis, long realNanos) {
        setting = changed;
        anchorMillis = Math.max(nowMillis, advancedToMillis);
        anchorNanos = realNanos;
    }

    /**
     * Nobody can tell whether a client outside the lab waits for its Pod, so while one is connected an on-demand clock runs
     * at real speed, from wherever commands have drawn it.
     */
    void demandRealTime(boolean isDemanded, long nowMillis, long realNanos) {
        if (setting.mode() == ClockMode.ON_DEMAND && (!isRealTimeDemanded || realNanosAt(nowMillis) > realNanos)) {
            change(setting, nowMillis, realNanos);
        }
        isRealTimeDemanded = isDemanded;
    }

    /** Advances that overlap add up. Gives the time at which this one is done. */
    long advance(long millis, long nowMillis) {
        advancedToMillis = Math.max(nowMillis, advancedToMillis) + millis;

        return advancedToMillis;
    }

    long targetMillis(long nowMillis, long realNanos) {
        long reached = Math.max(nowMillis, advancedToMillis);
        if (!isRunning()) {
            return reached;
        }
        // The clock runs on from where an advance ends, however long that takes.
        if (nowMillis < advancedToMillis) {
            anchorMillis = advancedToMillis;
            anchorNanos = realNanos;
        }
        return Math.max(reached, anchorMillis + (long) ((realNanos - anchorNanos) * speed() / 1e6));
    }

    /** Called when a slice ended short of its target. */
    void fellBehind(long nowMillis, long realNanos) {
        long lag = isRunning() ? Math.max(0, realNanos - realNanosAt(nowMillis)) : 0;
        if (lag > MAX_LAG_NANOS) {
            anchorMillis = nowMillis;
            anchorNanos = realNanos - MAX_LAG_NANOS;
        }
    }

    /** Drops the time that is owed, so that none is made up later. */
    void halt(long nowMillis, long realNanos) {
        advancedToMillis = Math.min(advancedToMillis, nowMillis);
        change(setting, nowMillis, realNanos);
    }

    boolean owesAdvance(long nowMillis) {
        return nowMillis < advancedToMillis;
    }

    /** When the clock, left alone, gets to a simulated time. */
    long realNanosAt(long millis) {
        // The cast saturates, so "no timer" and the far future both come out as never.
        return isRunning() ? (long) (anchorNanos + Math.ceil((millis - anchorMillis) * 1e6 / speed())) : RealTime.NEVER;
    }

    /** How far a clock moves by itself in this much real time. */
    static long simulatedMillis(ClockSetting clock, long realNanos) {
        return clock.mode() == ClockMode.RUNNING ? (long) (realNanos * clock.speed() / 1e6) : 0;
    }

    private boolean isRunning() {
        return setting.mode() == ClockMode.RUNNING || (setting.mode() == ClockMode.ON_DEMAND && isRealTimeDemanded);
    }

    private double speed() {
        return setting.mode() == ClockMode.RUNNING ? setting.speed() : 1;
    }
}
