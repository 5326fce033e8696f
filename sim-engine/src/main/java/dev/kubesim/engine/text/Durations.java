package dev.kubesim.engine.text;

import com.google.common.collect.ImmutableMap;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Go's durations, such as {@code 1h30m} or {@code 1.5s}, in milliseconds. */
public final class Durations {
    private static final Pattern PART = Pattern.compile("([0-9]{0,20}(?:\\.[0-9]{0,20})?)([^0-9.]*)");
    private static final ImmutableMap<String, Long> NANOS_PER_UNIT = ImmutableMap.of(
            "ns",
            1L,
            "us",
            1_000L,
            "µs",
            1_000L,
            "ms",
            1_000_000L,
            "s",
            1_000_000_000L,
            "m",
            60_000_000_000L,
            "h",
            3_600_000_000_000L);

    private Durations() {}

    /** A fraction of a millisecond counts as a whole one, so that only zero is zero. */
    public static long parse(String text) {
        String unsigned = text.startsWith("-") || text.startsWith("+") ? text.substring(1) : text;
        if (unsigned.equals("0")) {
            return 0;
        }
        String invalid = "time: invalid duration " + GoStrings.quote(text);
        BigDecimal nanos = BigDecimal.ZERO;
        Matcher part = PART.matcher(unsigned);
        do {
            if (!part.find() || part.group(1).isEmpty() || part.group(1).equals(".")) {
                throw new BadInputException(invalid);
            }
            Long unit = NANOS_PER_UNIT.get(part.group(2));
            if (unit == null) {
                String problem =
                        part.group(2).isEmpty() ? "missing unit" : "unknown unit " + GoStrings.quote(part.group(2));
                throw new BadInputException("time: " + problem + " in duration " + GoStrings.quote(text));
            }
            nanos = nanos.add(new BigDecimal(part.group(1)).multiply(BigDecimal.valueOf(unit)));
        } while (part.end() < unsigned.length());
        if (nanos.compareTo(BigDecimal.valueOf(Long.MAX_VALUE)) > 0) {
            throw new BadInputException(invalid);
        }
        long millis = nanos.movePointLeft(6).setScale(0, RoundingMode.UP).longValue();
        return text.startsWith("-") ? -millis : millis;
    }

    /** As Go prints it: {@code 0s}, {@code 250ms}, {@code 1m30.5s}, {@code 2h0m0s}. */
    public static String format(long millis) {
        long size = Math.abs(millis);
        String sign = millis < 0 ? "-" : "";
        if (size < 1000) {
            return size == 0 ? "0s" : sign + size + "ms";
        }
        return sign
                + (size >= 3_600_000 ? size / 3_600_000 + "h" : "")
                + (size >= 60_000 ? size / 60_000 % 60 + "m" : "")
                + BigDecimal.valueOf(size % 60_000, 3).stripTrailingZeros().toPlainString()
                + "s";
    }

    /** So many seconds as a Go duration, which counts in nanoseconds and so wraps around past 292 years. */
    public static long millisOfSeconds(long seconds) {
        return seconds * 1_000_000_000 / 1_000_000;
    }
}
