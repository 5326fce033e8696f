package dev.kubesim.service.readline;

import com.google.re2j.Pattern;
import org.jline.utils.WCWidth;

/** How much of a screen's row text takes. */
public final class Cells {
    private static final int TAB_STOP = 8;
    private static final Pattern ESCAPE_SEQUENCE =
            Pattern.compile("\033(\\[[ -?]*[@-~]|\\][^\007\033]*(\007|\033\\\\)|[ -/]*[0-~])");

    private Cells() {}

    /** 2 for a wide character, and 0 for one that combines with the one before. */
    public static int of(int codePoint) {
        return Math.max(0, WCWidth.wcwidth(codePoint));
    }

    /** Of text that is printed from the left margin of a row with no end. */
    public static int of(String printed) {
        return withoutEscapes(printed)
                .codePoints()
                .reduce(0, (column, next) -> next == '\b' ? Math.max(0, column - 1) : column + at(column, next));
    }

    static int at(int column, int codePoint) {
        return codePoint == '\t' ? TAB_STOP - column % TAB_STOP : of(codePoint);
    }

    static String withoutEscapes(String printed) {
        return printed.indexOf(Keys.ESCAPE) < 0
                ? printed
                : ESCAPE_SEQUENCE.matcher(printed).replaceAll("");
    }

    /** A control character is spelt out, as in ^C, so that it does nothing to the screen. */
    public static String visible(int codePoint) {
        if (!Character.isISOControl(codePoint)) {
            return Character.toString(codePoint);
        }
        return codePoint <= 0x7f ? "^" + (char) (codePoint ^ 0x40) : "\\" + Integer.toOctalString(codePoint);
    }

    static boolean isCombining(int codePoint) {
        return !Character.isISOControl(codePoint) && of(codePoint) == 0;
    }
}
