package dev.kubesim.engine.text;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

final class DurationsTest {
    @ParameterizedTest
    @CsvSource({
        "0, 0, 0s",
        "250ms, 250, 250ms",
        "1.5s, 1500, 1.5s",
        "90s, 90000, 1m30s",
        "2h, 7200000, 2h0m0s",
        "-1m, -60000, -1m0s",
        "1ns, 1, 1ms"
    })
    void readsAndWritesAsGoDoes(String text, long millis, String written) {
        assertThat(Durations.parse(text)).isEqualTo(millis);
        assertThat(Durations.format(millis)).isEqualTo(written);
    }

    @ParameterizedTest
    @CsvSource({
        "5, missing unit",
        "1d, unknown unit \"d\"",
        "s, invalid duration",
        "'', invalid duration",
        "9999999h, invalid duration"
    })
    void namesWhatIsWrong(String text, String problem) {
        assertThatThrownBy(() -> Durations.parse(text))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining(problem);
    }
}
