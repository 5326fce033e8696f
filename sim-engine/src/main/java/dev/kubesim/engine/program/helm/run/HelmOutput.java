package dev.kubesim.engine.program.helm.run;

import com.google.common.base.Ascii;
import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import com.google.common.collect.Iterables;
import com.google.re2j.Pattern;
import dev.kubesim.engine.kubectl.cli.Flag;
import dev.kubesim.engine.model.Json;
import dev.kubesim.engine.model.YamlText;
import dev.kubesim.engine.text.Texts;
import dev.kubesim.engine.text.Work;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** What {@code -o} chooses. */
public enum HelmOutput {
    TABLE,
    JSON,
    YAML;

    public static final Flag FLAG =
            Flag.text("output,o", "The format: table, json or yaml.").byDefault("table");

    private static final Pattern COLOR = Pattern.compile("\033\\[[0-9;]*m");

    public static Optional<HelmOutput> named(String name) {
        return Stream.of(values())
                .filter(format -> Ascii.toLowerCase(format.name()).equals(name))
                .findFirst();
    }

    public static HelmOutput of(HelmCall call) {
        return named(call.text(FLAG)).orElseThrow();
    }

    /** Prints the data in the chosen format. */
    public static void print(HelmCall call, Json data, FieldOrder struct, Supplier<String> table) {
        call.print(
                switch (of(call)) {
                    case TABLE -> table.get();
                    case JSON -> struct.compact(data, call.context()) + "\n";
                    case YAML -> YamlText.write(data, call.context());
                });
    }

    public static String table(List<List<String>> rows, Work work) {
        return table(rows, 0, work);
    }

    /** Every cell is padded, the last too, and a tab comes between two. A width of 0 is no limit. */
    public static String table(List<List<String>> rows, long widest, Work work) {
        int[] widths = new int[rows.isEmpty() ? 0 : rows.get(0).size()];
        for (List<String> row : rows) {
            for (int column = 0; column < widths.length; column++) {
                for (String line : Splitter.on('\n').split(row.get(column))) {
                    long shown = widest == 0 ? widthOf(line) : Math.min(widest, widthOf(line));
                    widths[column] = (int) Math.max(widths[column], shown);
                }
            }
        }
        List<String> lines = new ArrayList<>();
        rows.forEach(row -> addLines(row, widths, lines, work));
        return String.join("\n", lines) + "\n";
    }

    /** A cell of several lines is cut as one text, and what lines it keeps make its row as tall. */
    private static void addLines(List<String> row, int[] widths, List<String> lines, Work work) {
        List<List<String>> cells = IntStream.range(0, widths.length)
                .mapToObj(column -> Splitter.on('\n').splitToList(fitted(row.get(column), widths[column])))
                .toList();
        int height = cells.stream().mapToInt(List::size).max().orElse(0);
        work.charge((long) height * (2000 + 20L * IntStream.of(widths).sum()));
        for (int line = 0; line < height; line++) {
            List<String> parts = new ArrayList<>();
            for (int column = 0; column < widths.length; column++) {
                parts.add(Iterables.get(cells.get(column), line, " ".repeat(widths[column])));
            }
            lines.add(String.join("\t", parts));
        }
    }

    private static String fitted(String text, int columns) {
        int room = columns - widthOf(text);
        if (room >= 0) {
            return text + " ".repeat(room);
        }
        int end = 0;
        for (int shown = 0; shown < columns - 3; end = Texts.skip(text, end, 1)) {
            shown += text.charAt(end) == '\n' ? 0 : 1;
        }
        return text.substring(0, end) + "...";
    }

    private static int widthOf(String text) {
        return Texts.length(
                        text.indexOf('\033') < 0 ? text : COLOR.matcher(text).replaceAll(""))
                - CharMatcher.is('\n').countIn(text);
    }
}
