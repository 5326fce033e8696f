package dev.kubesim.engine.node.kubelet;

import dev.kubesim.engine.kernel.Settings;
import dev.kubesim.engine.kernel.TimerSetting;

/** client-go's flowcontrol.Backoff, for one key: 10 s, doubling to 300 s. */
record BackOff(long delayMillis, long updatedAtMillis) {
    static final BackOff NONE = new BackOff(0, 0);

    /** The kubelet's HasExpiredFunc (pkg/kubelet/kubelet.go): ten minutes without a failure start it afresh. */
    private static final long RESET_MILLIS = 600_000;

    /** How long to wait after a failure at this time. */
    private long delayAfter(long failedAtMillis) {
        return failedAtMillis - updatedAtMillis > RESET_MILLIS ? 0 : delayMillis;
    }

    /** When the wait after a failure at this time is over. */
    long endAfter(long failedAtMillis) {
        return failedAtMillis + delayAfter(failedAtMillis);
    }

    BackOff next(long failedAtMillis, long nowMillis, Settings settings) {
        long delay = Math.max(2 * delayAfter(failedAtMillis), settings.millis(TimerSetting.BACK_OFF_INITIAL));
        return new BackOff(Math.min(delay, settings.millis(TimerSetting.BACK_OFF_MAX)), nowMillis);
    }
}
