package dev.kubesim.engine.shell.utility.filters;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import com.google.common.base.Strings;
import dev.kubesim.engine.shell.process.Context;
import dev.kubesim.engine.shell.process.Step;
import dev.kubesim.engine.shell.text.Options;
import dev.kubesim.engine.shell.utility.Utility;
import java.util.List;
import java.util.stream.IntStream;

final class Column extends Utility {
    Column() {
        super("column", "Align a table (-t)", "o|output-separator= s|separator= t|table");
    }

    @Override
    protected Step run(Context context, Options options) {
        if (!options.has("t")) {
            throw new Options.UsageException("only tables (-t) are supported");
        }
        Splitter cells = options.value("s")
                .map(separators -> Splitter.on(CharMatcher.anyOf(separators)))
                .orElse(Splitter.on(CharMatcher.anyOf(" \t")).omitEmptyStrings());
        List<List<String>> rows = readLines(context, options.operands()).stream()
                .filter(line -> !line.isBlank())
                .map(line -> {
                    context.charge(50L * line.length());
                    return cells.splitToList(line);
                })
                .toList();
        int[] widths = new int[rows.stream().mapToInt(List::size).max().orElse(0)];
        rows.forEach(row -> IntStream.range(0, row.size())
                .forEach(column -> widths[column] =
                        Math.max(widths[column], row.get(column).length())));
        for (List<String> row : rows) {
            for (int column = 0; column < widths.length; column++) {
                String cell = column < row.size() ? row.get(column) : "";
                context.stdout()
                        .print(
                                column == widths.length - 1
                                        ? cell + "\n"
                                        : Strings.padEnd(cell, widths[column], ' ')
                                                + options.value("o").orElse("  "));
            }
        }
        return Step.exit(0);
    }
}
