package dev.kubesim.engine.shell.text;

import com.google.common.base.CharMatcher;
import com.google.common.math.LongMath;
import com.google.common.primitives.Doubles;
import com.google.common.primitives.Longs;
import dev.kubesim.engine.text.Texts;
import java.math.RoundingMode;
import java.util.List;
import java.util.Locale;
import java.util.OptionalLong;

/** Numbers as command lines write them. */
public final class Numbers {
    private static final String SIZE_UNITS = "KMGT";
    private static final double MAX_MILLIS = 1e15;

    private Numbers() {}

    /** A whole number in base ten, with an optional sign and spaces around it. */
    public static OptionalLong integer(String text) {
        String bare = text.strip();
        Long value = Longs.tryParse(bare.startsWith("+") ? bare.substring(1) : bare);
        return value == null ? OptionalLong.empty() : OptionalLong.of(value);
    }

    /** The length of the decimal number that starts at the index, or 0. */
    public static int decimalLength(String text, int from) {
        int start = from + (text.startsWith("-", from) || text.startsWith("+", from) ? 1 : 0);
        int whole = skipDigits(text, start);
        int end = text.startsWith(".", whole) ? skipDigits(text, whole + 1) : whole;
        if (whole == start && end <= whole + 1) {
            return 0;
        } else if (text.regionMatches(true, end, "e", 0, 1)) {
            int digits = end + (text.startsWith("-", end + 1) || text.startsWith("+", end + 1) ? 2 : 1);
            end = skipDigits(text, digits) > digits ? skipDigits(text, digits) : end;
        }
        return end - from;
    }

    public static boolean isDecimal(String text) {
        return !text.isEmpty() && decimalLength(text, 0) == text.length();
    }

    /** The number that the text starts with, or 0. */
    public static double leading(String text) {
        String bare = text.stripLeading();
        int length = decimalLength(bare, 0);
        return length == 0 ? 0 : Double.parseDouble(bare.substring(0, length));
    }

    /** What {@link #leading} takes for this text. Many digits are read with arbitrary precision. */
    public static long nanosToRead(String text) {
        return 20
                + 3L * text.length()
                + (text.length() > 15 && text.charAt(0) <= '9' ? 30L * Math.min(text.length(), 1100) : 0);
    }

    /** {@code 1.5}, {@code 30s}, {@code 2m}, {@code 1h}, {@code 1d} or {@code infinity}. */
    public static long intervalMillis(String text) {
        int unit = text.isEmpty() ? -1 : "smhd".indexOf(text.charAt(text.length() - 1));
        String number = unit < 0 ? text : text.substring(0, text.length() - 1);
        Double seconds = number.equals("inf") || number.equals("infinity")
                ? Double.valueOf(MAX_MILLIS)
                : isDecimal(number) ? Doubles.tryParse(number) : null;
        if (seconds == null || seconds < 0) {
            throw new Options.UsageException("invalid time interval '" + text + "'");
        }
        double millis = seconds * 1000 * new int[] {1, 60, 3600, 86_400}[Math.max(0, unit)];
        return seconds == 0 ? 0 : Math.max(1, Math.round(Math.min(millis, MAX_MILLIS)));
    }

    /** A count of bytes such as {@code 512}, {@code 4k}, {@code 10MB} or {@code 1GiB}. */
    public static long size(String text) {
        int digits = skipDigits(text, 0);
        String suffix = Texts.upperCase(text.substring(digits));
        int power = suffix.isEmpty() ? 0 : SIZE_UNITS.indexOf(suffix.charAt(0)) + 1;
        if (digits == 0
                || digits > 18
                || (!suffix.isEmpty() && (power == 0 || !List.of("", "B", "IB").contains(suffix.substring(1))))) {
            throw new Options.UsageException("invalid number: '" + text + "'");
        }
        long base = suffix.length() == 2 ? 1000 : 1024;
        return LongMath.saturatedMultiply(Long.parseLong(text.substring(0, digits)), LongMath.pow(base, power));
    }

    /** For head and tail. BusyBox's take only the suffixes b, k and m, so 1M is no number to them. */
    public static long count(String text, boolean isApplet) {
        if (isApplet && !CharMatcher.anyOf("0123456789bkm").matchesAllOf(text)) {
            throw new Options.UsageException("invalid number: '" + text + "'");
        }
        return text.endsWith("b")
                ? LongMath.saturatedMultiply(512, size(text.substring(0, text.length() - 1)))
                : size(text);
    }

    public static String humanSize(long bytes, boolean isApplet) {
        return isApplet ? roundedSize(bytes) : humanSize(bytes);
    }

    /** As BusyBox writes a size: to the nearest tenth. */
    public static String roundedSize(long bytes) {
        int power = bytes == 0 ? 0 : Math.min(SIZE_UNITS.length(), LongMath.log2(bytes, RoundingMode.DOWN) / 10);
        return power == 0
                ? Long.toString(bytes)
                : String.format(
                        Locale.ROOT,
                        "%.1f%c",
                        (double) bytes / (double) (1L << (10 * power)),
                        SIZE_UNITS.charAt(power - 1));
    }

    /** As {@code ls -h} writes a size: rounded up, with one decimal below ten. */
    public static String humanSize(long bytes) {
        double size = (double) bytes;
        int power = 0;
        for (; size >= 1024 && power < SIZE_UNITS.length(); power++) {
            size /= 1024;
        }
        if (power == 0) {
            return Long.toString(bytes);
        }
        long tenths = (long) Math.ceil(size * 10);
        return (tenths < 100 ? tenths / 10 + "." + tenths % 10 : Long.toString((long) Math.ceil(size)))
                + SIZE_UNITS.charAt(power - 1);
    }

    private static int skipDigits(String text, int from) {
        int index = from;
        while (index < text.length() && text.charAt(index) >= '0' && text.charAt(index) <= '9') {
            index++;
        }
        return index;
    }
}
