package dev.kubesim.engine.program.sqlnet;

import com.google.common.base.CharMatcher;
import dev.kubesim.engine.text.NotSimulatedException;
import dev.kubesim.engine.text.Texts;
import dev.kubesim.engine.text.Work;
import java.util.List;
import java.util.stream.IntStream;

/** Measures and pads the cells of a table by characters. */
public final class Cells {
    private static final long MAX_PRINTED = 8 << 20;

    private Cells() {}

    /** Of each column's longest line, with the work of printing that much paid for. */
    public static int[] widths(List<List<String>> rows, Work work) {
        int[] widths = new int[rows.get(0).size()];
        long lines = 0;
        for (List<String> row : rows) {
            for (int column = 0; column < widths.length; column++) {
                work.charge(300);
                widths[column] = Math.max(widths[column], width(row.get(column)));
            }
            lines += row.stream().mapToInt(CharMatcher.is('\n')::countIn).max().orElse(0) + 1;
        }
        long characters =
                lines * IntStream.of(widths).mapToLong(width -> width + 3).sum();
        if (characters > MAX_PRINTED) {
            throw new NotSimulatedException(
                    "printing a table of more than " + (MAX_PRINTED >> 20) + " MiB is not simulated");
        }
        work.charge(5 * characters);
        return widths;
    }

    public static int width(String text) {
        return text.lines().mapToInt(Texts::length).max().orElse(0);
    }

    public static String pad(String text, int width, boolean toRight) {
        String blanks = " ".repeat(Math.max(0, width - Texts.length(text)));
        return toRight ? blanks + text : text + blanks;
    }
}
