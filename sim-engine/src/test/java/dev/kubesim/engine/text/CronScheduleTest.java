package dev.kubesim.engine.text;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

final class CronScheduleTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            * * * * *          | UTC              | 2026-01-01T00:00:00Z | 2026-01-01T00:01:00Z
            */15 9-17 * * *    | UTC              | 2026-01-01T17:45:00Z | 2026-01-02T09:00:00Z
            5/20 * * * *       | UTC              | 2026-01-01T00:25:30Z | 2026-01-01T00:45:00Z
            0 0 13 * fri       | UTC              | 2026-01-09T00:00:00Z | 2026-01-13T00:00:00Z
            0 0 * * FRI        | UTC              | 2026-01-09T00:00:00Z | 2026-01-16T00:00:00Z
            0 0 29 feb ?       | UTC              | 2026-01-01T00:00:00Z | 2028-02-29T00:00:00Z
            @weekly            | UTC              | 2026-01-01T00:00:00Z | 2026-01-04T00:00:00Z
            @every 1h30m       | UTC              | 2026-01-01T00:00:10Z | 2026-01-01T01:30:10Z
            0 9 * * *          | Asia/Kolkata     | 2026-01-01T00:00:00Z | 2026-01-01T03:30:00Z
            TZ=Japan 0 9 * * * | UTC              | 2026-01-01T01:00:00Z | 2026-01-02T00:00:00Z
            30 2 * * *         | America/New_York | 2026-03-08T05:00:00Z | 2026-03-09T06:30:00Z
            30 1 * * *         | America/New_York | 2026-11-01T05:30:00Z | 2026-11-01T06:30:00Z
            """)
    void findsTheNextDueTime(String schedule, String zone, String now, String next) {
        assertThat(CronSchedule.parse(schedule, zone).nextAfter(Timestamps.parse(now)))
                .hasValue(Timestamps.parse(next));
    }

    @Test
    void aDateThatNeverComesHasNoNextTime() {
        assertThat(CronSchedule.parse("0 0 30 2 *", "").nextAfter(0)).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            0 0 0 * *       | beginning of range (0) below minimum (1): 0
            1-2-3 * * * *   | too many hyphens: 1-2-3
            */2/3 * * * *   | too many slashes: */2/3
            * * * * * *     | expected exactly 5 fields, found 6: [* * * * * *]
            TZ=Mars @daily  | provided bad location Mars: unknown time zone Mars
            """)
    void refusesABadSchedule(String schedule, String message) {
        assertThatThrownBy(() -> CronSchedule.parse(schedule, ""))
                .isInstanceOf(BadInputException.class)
                .hasMessage(message);
    }
}
