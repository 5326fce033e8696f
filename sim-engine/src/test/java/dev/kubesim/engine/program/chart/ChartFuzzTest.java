package dev.kubesim.engine.program.chart;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import com.google.common.collect.ImmutableMap;
import dev.kubesim.engine.kernel.RandomStream;
import dev.kubesim.engine.model.template.GoList;
import dev.kubesim.engine.model.template.GoMap;
import dev.kubesim.engine.text.BadInputException;
import dev.kubesim.engine.text.Bytes;
import dev.kubesim.engine.text.Work;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

/** Whatever a chart holds, it renders or is refused with a message. {@code -Dcharts.rounds} tries more. */
final class ChartFuzzTest {
    private static final int ROUNDS = Integer.getInteger("charts.rounds", 2);
    private static final ImmutableMap<String, List<String>> VALUES = ImmutableMap.of(
            "string",
            List.of(
                    "\"\"",
                    "\"a\"",
                    "\"é😀\"",
                    "(b64dec \"/+8A\")",
                    "\"1.2.3\"",
                    "\"%[2]*.*c\"",
                    "\"(\"",
                    "\"2006 _2 .0 Z07 -07:00:00\"",
                    "\"/\"",
                    "\"://%\"",
                    "\"-9h\""),
            "int",
            List.of("0", "1", "-1", "7", "9223372036854775807", "-9223372036854775808", "4294967296"),
            "float64",
            List.of("0.0", "1e308", "(mulf 1e308 1e308)"),
            "bool",
            List.of("true"),
            "time.Time",
            List.of("now", "(toDate \"\" \"x\")"),
            GoMap.OF_ANY,
            List.of("dict", "nil", ".", "(dict \"a\" nil \"path\" (dict \"\" 1))"),
            GoList.OF_ANY,
            List.of(
                    "list",
                    "nil",
                    "(list nil 1 dict list)",
                    ".Capabilities.APIVersions",
                    "(.Files.GetBytes \"file\")"));

    private final RandomStream random = new RandomStream(1);
    private final List<String> crashes = new ArrayList<>();

    @Test
    void everyFunctionTakesEveryValueOfItsTypes() {
        List<String> all = VALUES.values().stream().flatMap(List::stream).toList();
        for (int round = 0; round < ROUNDS; round++) {
            ChartTables.functions()
                    .forEach((name, types) -> render(types.stream()
                            .map(type -> random.pick(VALUES.getOrDefault(type, all)))
                            .collect(Collectors.joining(" ", "{{ " + name + " ", " }}"))));
        }
        assertThat(crashes).isEmpty();
    }

    @Test
    void aTemplateMayBeCutAnywhereAndJoinedToAnother() throws IOException {
        List<String> lines = Files.readAllLines(Path.of("src/test/resources/charts/language.txt")).stream()
                .filter(line -> line.startsWith("> "))
                .toList();
        for (int round = 0; round < 150 * ROUNDS; round++) {
            String first = random.pick(lines);
            String second = random.pick(lines);
            render(first.substring(0, random.nextInt(first.length()))
                    + second.substring(random.nextInt(second.length())));
        }
        assertThat(crashes).isEmpty();
    }

    @Test
    void anArgumentOfSetMayBeAnything() {
        for (int round = 0; round < 1000 * ROUNDS; round++) {
            String argument = random.nextString("aa00..==[[]],{}\\\"-", random.nextInt(12));
            SetFlag flag = random.pick(List.of(SetFlag.values()));
            Throwable thrown =
                    catchThrowable(() -> UserValues.EMPTY.with(flag, argument, name -> Bytes.EMPTY, Work.UNCOUNTED));
            if (thrown != null && !(thrown instanceof BadInputException)) {
                crashes.add(flag + " " + argument + ": " + thrown);
            }
        }
        assertThat(crashes).isEmpty();
    }

    /** A small meter ends the runaways early. */
    private void render(String template) {
        long[] charged = {0};
        Throwable thrown = catchThrowable(() -> ChartTables.render(template, nanos -> {
            charged[0] += nanos;
            if (charged[0] > 5_000_000) {
                throw new Work.Exceeded("enough");
            }
        }));
        if (thrown != null) {
            crashes.add(template + ": " + thrown + "\n");
        }
    }
}
