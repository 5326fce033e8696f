package dev.kubesim.engine.program.mysql;

import static java.util.stream.Collectors.joining;

import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import dev.kubesim.engine.program.sql.Outcome;
import dev.kubesim.engine.program.sqlnet.Cells;
import dev.kubesim.engine.text.Work;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** How mysql prints a result: boxed, between tabs, or a row at a time. */
final class MysqlFormat {
    private static final String NULL = "NULL";
    private static final String STARS = "*".repeat(27);

    private boolean isBoxed;
    private boolean isVertical;
    private boolean hasNames;
    private boolean isRaw;

    void read(ClientOptions options, boolean isAtTerminal) {
        isBoxed = options.has("table") || (isAtTerminal && !options.has("silent")) || options.count("verbose") > 2;
        isVertical = options.has("vertical");
        hasNames = !options.has("skip_column_names") && options.count("silent") + (isAtTerminal ? 0 : 1) < 2;
        isRaw = options.has("raw");
    }

    static String summary(Outcome outcome, String time) {
        String warnings = outcome.remarks().isEmpty()
                ? ""
                : ", " + counted(outcome.remarks().size(), "warning");
        Outcome.Grid grid = outcome.grid();
        if (grid != null) {
            return (grid.rows().isEmpty() ? "Empty set" : counted(grid.rows().size(), "row") + " in set") + warnings
                    + time + "\n";
        }
        return "Query OK, " + counted(outcome.affected(), "row") + " affected" + warnings + time + "\n"
                + (outcome.tag().isEmpty() ? "" : outcome.tag() + "\n");
    }

    /** An empty result prints nothing. */
    String table(Outcome.Grid grid, boolean isAskedVertical, Work work) {
        List<String> names = grid.headings().stream().map(Outcome.Heading::name).toList();
        List<List<String>> rows = grid.rows().stream()
                .map(row -> row.cells().stream().map(cell -> cell.orElse(NULL)).toList())
                .toList();
        if (rows.isEmpty()) {
            return "";
        }
        int[] widths =
                Cells.widths(Lists.newArrayList(Iterables.concat(hasNames ? List.of(names) : List.of(), rows)), work);
        if (isVertical || isAskedVertical) {
            return vertical(names, rows, work);
        } else if (isBoxed) {
            return boxed(grid.headings(), rows, widths);
        }
        return (hasNames ? String.join("\t", names) + "\n" : "")
                + rows.stream()
                        .map(row -> row.stream().map(this::escaped).collect(joining("\t", "", "\n")))
                        .collect(joining());
    }

    private String escaped(String cell) {
        return isRaw
                ? cell
                : cell.replace("\\", "\\\\")
                        .replace("\t", "\\t")
                        .replace("\n", "\\n")
                        .replace("\0", "\\0");
    }

    private String vertical(List<String> names, List<List<String>> rows, Work work) {
        int width = names.stream().mapToInt(Cells::width).max().orElse(0);
        work.charge(10L * rows.size() * names.size() * width);
        StringBuilder out = new StringBuilder();
        for (int index = 0; index < rows.size(); index++) {
            out.append(STARS)
                    .append(' ')
                    .append(index + 1)
                    .append(". row ")
                    .append(STARS)
                    .append('\n');
            for (int column = 0; column < names.size(); column++) {
                out.append(hasNames ? Cells.pad(names.get(column), width, true) + ": " : "")
                        .append(rows.get(index).get(column))
                        .append('\n');
            }
        }
        return out.toString();
    }

    /** A column that may hold nulls has room for one. */
    private String boxed(List<Outcome.Heading> headings, List<List<String>> rows, int[] widths) {
        Arrays.setAll(
                widths, column -> Math.max(widths[column], headings.get(column).isNullable() ? NULL.length() : 0));
        String rule =
                IntStream.of(widths).mapToObj(width -> "-".repeat(width + 2)).collect(joining("+", "+", "+\n"));
        Function<IntFunction<String>, String> line =
                cell -> IntStream.range(0, widths.length).mapToObj(cell).collect(joining(" | ", "| ", " |\n"));
        return rule
                + (hasNames
                        ? line.apply(column -> Cells.pad(headings.get(column).name(), widths[column], false)) + rule
                        : "")
                + rows.stream()
                        .map(row -> line.apply(column -> Cells.pad(
                                row.get(column),
                                widths[column],
                                headings.get(column).isNumber())))
                        .collect(joining())
                + rule;
    }

    private static String counted(long count, String noun) {
        return count + " " + noun + (count == 1 ? "" : "s");
    }
}
