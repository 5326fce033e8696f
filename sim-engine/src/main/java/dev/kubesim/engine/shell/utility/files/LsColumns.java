package dev.kubesim.engine.shell.utility.files;

import com.google.common.primitives.Ints;
import dev.kubesim.engine.shell.process.Context;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Sets names in columns, downwards. BusyBox's are all as wide as the longest name, and GNU's each as narrow as it can be. */
final class LsColumns {
    private static final int GAP = 2;
    private static final int NARROWEST = 1 + GAP;

    private LsColumns() {}

    /** @param lineWidth 0 for no limit */
    static List<String> layOut(List<LsNames.Shown> names, int lineWidth, Context context) {
        if (names.isEmpty()) {
            return List.of();
        }
        int limit = lineWidth == 0 ? Integer.MAX_VALUE : lineWidth;
        int[] widths = context.isApplet() ? evenWidths(names, limit) : narrowestWidths(names, limit, context);
        int rows = rows(names, widths.length);
        List<String> lines = new ArrayList<>();
        for (int row = 0; row < rows; row++) {
            StringBuilder line = new StringBuilder();
            for (int index = row; index < names.size(); index += rows) {
                LsNames.Shown name = names.get(index);
                line.append(name.text())
                        .append(index + rows < names.size() ? " ".repeat(widths[index / rows] - name.width()) : "");
            }
            lines.add(line.toString());
        }
        return lines;
    }

    private static int[] evenWidths(List<LsNames.Shown> names, int limit) {
        int width = GAP + names.stream().mapToInt(LsNames.Shown::width).max().orElseThrow();
        int[] widths = new int[Ints.constrainToRange(limit / width, 1, names.size())];
        Arrays.fill(widths, width);
        return widths;
    }

    private static int[] narrowestWidths(List<LsNames.Shown> names, int limit, Context context) {
        for (int columns = Ints.constrainToRange(limit / NARROWEST + 1, 1, names.size()); ; columns--) {
            context.charge(5L * names.size());
            int rows = rows(names, columns);
            int[] widths = new int[columns];
            Arrays.fill(widths, NARROWEST);
            for (int index = 0; index < names.size(); index++) {
                int column = index / rows;
                widths[column] = Math.max(widths[column], names.get(index).width() + (column == columns - 1 ? 0 : GAP));
            }
            if (columns == 1 || Arrays.stream(widths).asLongStream().sum() < limit) {
                return widths;
            }
        }
    }

    private static int rows(List<LsNames.Shown> names, int columns) {
        return (names.size() + columns - 1) / columns;
    }
}
