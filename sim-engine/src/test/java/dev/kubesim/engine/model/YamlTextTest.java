package dev.kubesim.engine.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kubesim.engine.kernel.RandomStream;
import dev.kubesim.engine.text.BadInputException;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

final class YamlTextTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            no          | false
            On          | true
            ~           | null
            0400        | 256
            0o17        | 15
            0x1F        | 31
            089         | 89
            1_000       | 1000
            1e3         | 1000
            .5          | 0.5
            12:30       | "12:30"
            2026-01-02  | "2026-01-02"
            1.2.3       | "1.2.3"
            'yes'       | "yes"
            !!str 80    | "80"
            !!binary aGk= | "hi"
            {80: http}  | {"80":"http"}
            [&a {x: 1, z: 1}, {<<: *a, z: 2}] | [{"x":1,"z":1},{"x":1,"z":2}]
            {<<: [{a: 1}, {a: 2, b: 2}]} | {"a":1,"b":2}
            """)
    void readsAsKubectlDoes(String yaml, String json) {
        assertThat(YamlText.parse(yaml)).hasToString(json);
    }

    @Test
    void keepsTabsInsideScalarsAndSkipsThoseBetweenTokens() {
        assertThat(YamlText.parse("a:\t\"x\ty\"\t# note\nb: |\n  p\tq\n"))
                .isEqualTo(JsonObject.of("a", "x\ty", "b", "p\tq\n"));
    }

    @Test
    void refusesAliasesThatMultiply() {
        StringBuilder bomb = new StringBuilder("a0: &a0 [x, x]\n");
        for (int level = 1; level < 40; level++) {
            bomb.append("a" + level + ": &a" + level + " [*a" + (level - 1) + ", *a" + (level - 1) + "]\n");
        }
        assertThatThrownBy(() -> YamlText.parse(bomb.toString()))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining("limit of 500000 values");
    }

    @Test
    void refusesDepthEvenWhenAnAliasBuildsIt() {
        String deep = "[".repeat(150) + "x" + "]".repeat(150);
        assertThat(YamlText.parse(deep).asArray().size()).isEqualTo(1);
        assertThatThrownBy(() -> YamlText.parse("- &deep " + deep + "\n- " + deep.replace("x", "*deep")))
                .hasMessage("yaml: exceeded max depth of 200");
    }

    @Test
    void readsBackWhateverItWrites() {
        List<String> pieces = List.of(
                "a",
                "word",
                " ",
                "  ",
                "\n",
                "\t",
                "#",
                ": ",
                "- ",
                "'",
                "\"",
                "\\",
                "yes",
                "1",
                "0x",
                ".",
                "é",
                "😀",
                "---",
                "|",
                "{",
                "<<",
                "\u0085",
                "long ".repeat(20));
        RandomStream random = new RandomStream(1);
        for (int round = 0; round < 3000; round++) {
            String text = IntStream.range(0, random.nextInt(6))
                    .mapToObj(_piece -> pieces.get(random.nextInt(pieces.size())))
                    .collect(Collectors.joining());
            Json tree = JsonObject.of("list", List.of(text, List.of(text), JsonObject.of(text, text)), "value", text);
            assertThat(YamlText.parseAll(YamlText.write(tree)))
                    .as(YamlText.write(tree))
                    .containsExactly(tree);
        }
    }
}
