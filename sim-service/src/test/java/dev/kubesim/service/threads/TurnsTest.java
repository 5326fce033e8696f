package dev.kubesim.service.threads;

import static java.util.concurrent.TimeUnit.HOURS;
import static java.util.concurrent.TimeUnit.MINUTES;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Delayed;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

final class TurnsTest {
    private final ScheduledThreadPoolExecutor alarms = new ScheduledThreadPoolExecutor(1);
    private long nextNanos;
    private final Turns turns = new Turns(Runnable::run, alarms, () -> CompletableFuture.completedFuture(nextNanos));

    @BeforeEach
    void showOnlyAlarmsThatWillRing() {
        alarms.setRemoveOnCancelPolicy(true);
    }

    @AfterEach
    void stop() {
        alarms.shutdownNow();
    }

    @Test
    void theOneAlarmIsNeverLaterThanTheNextTurn() {
        assertThat(hoursOfAlarmsAfterATurnNames(inHours(2))).containsExactly(2L);
        assertThat(hoursOfAlarmsAfterATurnNames(inHours(3))).containsExactly(2L);
        assertThat(hoursOfAlarmsAfterATurnNames(inHours(1))).containsExactly(1L);
        assertThat(hoursOfAlarmsAfterATurnNames(RealTime.NEVER)).isEmpty();
        assertThat(hoursOfAlarmsAfterATurnNames(inHours(3))).containsExactly(3L);
    }

    private static long inHours(long hours) {
        return RealTime.now() + HOURS.toNanos(hours) + MINUTES.toNanos(30);
    }

    private List<Long> hoursOfAlarmsAfterATurnNames(long nanos) {
        nextNanos = nanos;
        turns.request();
        return alarms.getQueue().stream()
                .map(alarm -> ((Delayed) alarm).getDelay(HOURS))
                .toList();
    }
}
