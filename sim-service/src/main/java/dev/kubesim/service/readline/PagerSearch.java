package dev.kubesim.service.readline;

import com.google.re2j.Matcher;
import com.google.re2j.Pattern;
import dev.kubesim.engine.text.BadInputException;
import dev.kubesim.engine.text.Regexes;
import java.util.OptionalInt;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** The pattern that {@code less} last looked for. */
final class PagerSearch {
    /** One key looks through this many characters, divided by the size of the pattern, and the next goes on from there. */
    private static final long MAX_WORK = 4 << 20;

    private static final long MAX_COMPILE_NANOS = TimeUnit.MILLISECONDS.toNanos(5);

    private final boolean ignoresCaseOfLowerCase;
    private final boolean ignoresCase;
    private @Nullable Pattern pattern;
    private boolean isForward = true;
    private String complaint = "";

    /** @param ignoresCaseOfLowerCase for a pattern that has no capital */
    PagerSearch(boolean ignoresCaseOfLowerCase, boolean ignoresCase) {
        this.ignoresCaseOfLowerCase = ignoresCaseOfLowerCase;
        this.ignoresCase = ignoresCase;
    }

    /** Answers what is wrong with it, or "". An empty one stands for the last. */
    String begin(String regex, boolean forward) {
        isForward = forward;
        boolean isBlind =
                ignoresCase || (ignoresCaseOfLowerCase && regex.codePoints().noneMatch(Character::isUpperCase));
        int flags = isBlind ? Pattern.CASE_INSENSITIVE : 0;
        try {
            pattern = regex.isEmpty() ? pattern : Regexes.compile(regex, flags, PagerSearch::requireQuick);
            return "";
        } catch (BadInputException invalid) {
            return "Invalid pattern";
        }
    }

    private static void requireQuick(long nanos) {
        if (nanos > MAX_COMPILE_NANOS) {
            throw new BadInputException("the pattern is too large");
        }
    }

    boolean isForward() {
        return isForward;
    }

    /** Of the last {@link #find}. */
    String complaint() {
        return complaint;
    }

    /** The start of the first line that matches, from an index on, or of the last one before it. */
    OptionalInt find(Rows rows, int from, boolean forward) {
        complaint = pattern == null ? "No previous regular expression" : "Pattern not found";
        long reach = pattern == null ? 0 : MAX_WORK / pattern.programSize();
        int next = from;
        while (pattern != null && (forward ? next < rows.text().length() : next > 0)) {
            int start = forward ? next : rows.startOfLine(next - 1);
            int end = (int) Math.min(forward ? rows.endOfLine(start) : next - 1, start + reach);
            boolean matches = pattern.matcher(rows.text().substring(start, end)).find();
            if (matches || Math.abs(start - from) > reach) {
                complaint = matches ? "" : "kubesim: not found up to here; n searches on";
                return OptionalInt.of(start);
            }
            next = forward ? end + 1 : start;
        }
        return OptionalInt.empty();
    }

    String highlight(String row) {
        if (pattern == null || row.indexOf(Keys.ESCAPE) >= 0) {
            return row;
        }
        Matcher matcher = pattern.matcher(row);
        return matcher.replaceAll("\033[7m$0\033[27m");
    }
}
