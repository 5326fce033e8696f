package dev.kubesim.engine.kubectl.text;

import java.util.ArrayList;
import java.util.List;

/** The columns of {@code kubectl get}. They never narrow, so the rows that a watch adds line up with the earlier ones. */
public final class Columns {
    private static final int MINIMUM_WIDTH = 6;
    private static final int PADDING = 3;

    private final List<Integer> widths;

    public Columns(List<Integer> earlierWidths) {
        widths = new ArrayList<>(earlierWidths);
    }

    public static String align(List<List<String>> rows) {
        return new Columns(List.of()).format(rows);
    }

    public String format(List<List<String>> rows) {
        for (List<String> row : rows) {
            for (int column = 0; column < row.size() - 1; column++) {
                if (column == widths.size()) {
                    widths.add(MINIMUM_WIDTH);
                }
                widths.set(column, Math.max(widths.get(column), TabWriter.width(row.get(column)) + PADDING));
            }
        }
        StringBuilder out = new StringBuilder();
        for (List<String> row : rows) {
            for (int column = 0; column < row.size(); column++) {
                out.append(TabWriter.pad(row.get(column), column < row.size() - 1 ? widths.get(column) : 0));
            }
            TabWriter.checkLength(out.append('\n'));
        }
        return out.toString();
    }

    public List<Integer> widths() {
        return List.copyOf(widths);
    }
}
