package dev.kubesim.engine.kubectl.text;

import com.google.common.base.Splitter;
import dev.kubesim.engine.text.BadInputException;
import java.util.ArrayList;
import java.util.List;

/**
 * Aligns text whose cells end in tabs, as Go's tabwriter does. A column is as wide as its widest cell among adjacent
 * lines that have it; what follows a line's last tab belongs to no column.
 */
public final class TabWriter {
    /** One very wide cell widens every row, so aligned text can be far longer than its cells. */
    private static final int MAX_LENGTH = 32 * 1024 * 1024;

    private TabWriter() {}

    static void checkLength(CharSequence aligned) {
        if (aligned.length() > MAX_LENGTH) {
            throw new BadInputException("the table is longer than the limit of " + MAX_LENGTH + " characters");
        }
    }

    /** The layout of {@code kubectl get}. */
    public static String table(String text) {
        return align(text, 6, 3);
    }

    /** The layout of {@code kubectl describe}. */
    public static String description(String text) {
        return align(text, 0, 2);
    }

    public static String align(String text, int minimumWidth, int padding) {
        List<List<String>> lines = Splitter.on('\n')
                .splitToStream(text)
                .map(Splitter.on('\t')::splitToList)
                .toList();
        StringBuilder out = new StringBuilder();
        List<Integer> widths = new ArrayList<>();
        for (int row = 0; row < lines.size(); row++) {
            List<String> cells = lines.get(row);
            int columns = cells.size() - 1;
            widths.subList(Math.min(columns, widths.size()), widths.size()).clear();
            while (widths.size() < columns) {
                widths.add(Math.max(minimumWidth, widestFrom(lines, row, widths.size()) + padding));
            }
            out.append(row > 0 ? "\n" : "");
            for (int column = 0; column < columns; column++) {
                out.append(pad(cells.get(column), widths.get(column)));
            }
            checkLength(out.append(cells.get(columns)));
        }
        return out.toString();
    }

    private static int widestFrom(List<List<String>> lines, int firstRow, int column) {
        int widest = 0;
        for (int row = firstRow; row < lines.size() && column < lines.get(row).size() - 1; row++) {
            widest = Math.max(widest, width(lines.get(row).get(column)));
        }
        return widest;
    }

    public static String pad(String cell, int width) {
        return cell + " ".repeat(Math.max(0, width - width(cell)));
    }

    public static int width(String cell) {
        return cell.codePointCount(0, cell.length());
    }
}
