package dev.kubesim.service.hosting;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kubesim.service.contract.ClockMode;
import dev.kubesim.service.storage.ClockSetting;
import dev.kubesim.service.threads.RealTime;
import org.junit.jupiter.api.Test;

final class PacerTest {
    private static final long SECOND = 1_000_000_000;

    private final Pacer pacer = new Pacer(new ClockSetting(ClockMode.RUNNING, 10), 5000, 0);

    @Test
    void aRunningClockFollowsRealTimeAtItsSpeed() {
        assertThat(pacer.targetMillis(5000, 2 * SECOND)).isEqualTo(25_000);
        assertThat(pacer.realNanosAt(25_000)).isEqualTo(2 * SECOND);
        assertThat(pacer.realNanosAt(Long.MAX_VALUE)).isEqualTo(RealTime.NEVER);
    }

    @Test
    void itRunsOnFromWhereAnAdvanceEnds() {
        assertThat(pacer.advance(60_000, 5000)).isEqualTo(65_000);

        assertThat(pacer.targetMillis(30_000, 3 * SECOND)).isEqualTo(65_000);
        assertThat(pacer.targetMillis(65_000, 4 * SECOND)).isEqualTo(75_000);
    }

    @Test
    void aClusterThatCannotKeepUpOwesAtMostFiveRealSeconds() {
        pacer.fellBehind(6000, 100 * SECOND);

        assertThat(pacer.targetMillis(6000, 100 * SECOND)).isEqualTo(56_000);
    }

    @Test
    void pausingForgetsTheLagButNotAnAdvance() {
        pacer.advance(1000, 5000);
        pacer.change(new ClockSetting(ClockMode.PAUSED, 10), 5000, 9 * SECOND);

        assertThat(pacer.targetMillis(5000, 99 * SECOND)).isEqualTo(6000);
        assertThat(pacer.realNanosAt(7000)).isEqualTo(RealTime.NEVER);
    }
}
