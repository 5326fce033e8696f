package dev.kubesim.engine.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

final class QuantityTest {
    @ParameterizedTest
    @CsvSource({
        "0.5,500m",
        "0.25Gi,256Mi",
        "1000,1k",
        "1.5Gi,1536Mi",
        "1e3,1e3",
        "12e4,120e3",
        "0.1Ki,102400m",
        "1024Mi,1Gi",
        "-1500m,-1500m",
        "0Gi,0",
        "0.0000000001,1n",
        "1025Ki,1025Ki",
        "2000m,2"
    })
    void printsTheCanonicalForm(String text, String canonical) {
        assertThat(Quantity.parse(text)).hasToString(canonical);
    }

    @ParameterizedTest
    @CsvSource({"512MB,must match", "1K,suffix", "1..2,must match", "1e99999,suffix"})
    void refusesInKubernetesWords(String text, String words) {
        assertThatThrownBy(() -> Quantity.parse(text)).hasMessageContaining(words);
    }
}
