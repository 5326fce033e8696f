package dev.kubesim.engine.program.nginx.config;

import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Ascii;
import com.google.common.base.CharMatcher;
import com.google.common.math.LongMath;
import com.google.common.primitives.Longs;
import java.util.List;

/** Numbers, sizes and times as a configuration has them. Each is -1 if it is malformed. */
public final class Units {
    private static final CharMatcher DIGIT = CharMatcher.inRange('0', '9');
    private static final List<String> TIME_UNITS = List.of("y", "M", "w", "d", "h", "m", "s", "ms");
    private static final long[] TIME_MILLIS = {
        31_536_000_000L, 2_592_000_000L, 604_800_000, 86_400_000, 3_600_000, 60_000, 1000, 1
    };

    private Units() {}

    public static long number(String text) {
        return DIGIT.matchesAllOf(text) ? requireNonNullElse(Longs.tryParse(text), -1L) : -1;
    }

    /** "10m" is ten mebibytes. */
    public static long bytes(String text) {
        int scale = text.isEmpty() ? 0 : "kmg".indexOf(Ascii.toLowerCase(text.charAt(text.length() - 1))) + 1;
        long number = number(scale == 0 ? text : text.substring(0, text.length() - 1));
        return number < 0 ? -1 : LongMath.saturatedMultiply(number, 1L << (10 * scale));
    }

    /** "1m30s", with the larger units first. A bare number is seconds. */
    public static long millis(String text) {
        String rest = text.replace(" ", "");
        long millis = rest.isEmpty() ? -1 : 0;
        int previous = -1;
        while (!rest.isEmpty()) {
            String afterNumber = DIGIT.trimLeadingFrom(rest);
            long number = number(rest.substring(0, rest.length() - afterNumber.length()));
            rest = DIGIT.negate().trimLeadingFrom(afterNumber);
            String name = afterNumber.substring(0, afterNumber.length() - rest.length());
            int unit = TIME_UNITS.indexOf(name.isEmpty() ? "s" : name);
            if (number < 0 || number > Integer.MAX_VALUE || unit <= previous) {
                return -1;
            }
            previous = unit;
            millis = Math.min(
                    1L << 50, millis + Math.min(1L << 50, LongMath.saturatedMultiply(number, TIME_MILLIS[unit])));
        }
        return millis;
    }
}
