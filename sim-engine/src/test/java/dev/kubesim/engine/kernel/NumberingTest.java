package dev.kubesim.engine.kernel;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

final class NumberingTest {
    @Test
    void valuesKeepTheirNumbersAsItGrowsEvenIfTheirHashesCollide() {
        // "Aa" and "BB" have one hash, so these have one for each length.
        List<String> values = IntStream.range(0, 10_000)
                .mapToObj(number -> number % 2 == 0
                        ? "plain " + number
                        : Integer.toBinaryString(number).replace("0", "Aa").replace("1", "BB"))
                .toList();
        Numbering<String> numbering = new Numbering<>(String::compareTo);

        for (String value : values) {
            assertThat(numbering.find(value)).isEqualTo(Numbering.ABSENT);
            numbering.add(value);
        }

        assertThat(values.stream().map(numbering::find).toList())
                .isEqualTo(IntStream.range(0, values.size()).boxed().toList());
    }
}
