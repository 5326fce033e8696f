package dev.kubesim.engine.text;

import static java.lang.Character.isDigit;

import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;

/** Kubernetes' text forms of a moment. The engine holds time as milliseconds since the epoch. */
public final class Timestamps {
    private static final int SECONDS_LENGTH = "2026-01-01T00:00:00Z".length();

    private static final int MICROS_LENGTH = "2026-01-01T00:00:00.000000Z".length();

    /** A step writes its own time again and again. */
    private static final Memo<Long, String> TEXTS =
            new Memo<>(1021, second -> Instant.ofEpochSecond(second).toString());

    private Timestamps() {}

    /** {@code metav1.Time}: whole seconds. */
    public static String format(long millis) {
        return TEXTS.apply(Math.floorDiv(millis, 1000));
    }

    /** {@code metav1.MicroTime}. */
    public static String formatMicro(long millis) {
        String seconds = format(millis);
        String fraction = Integer.toString(1000 + Math.floorMod(millis, 1000)).substring(1);
        return seconds.substring(0, seconds.length() - 1) + "." + fraction + "000Z";
    }

    public static long parse(String text) {
        try {
            // Controllers read timestamps on every pass, and the general parser is slow.
            boolean hasMicros = text.length() == MICROS_LENGTH
                    && text.charAt(SECONDS_LENGTH - 1) == '.'
                    && isDigit(text.charAt(SECONDS_LENGTH));
            if ((text.length() == SECONDS_LENGTH || hasMicros) && text.charAt(10) == 'T' && text.endsWith("Z")) {
                LocalDateTime time = LocalDateTime.of(
                        digits(text, 0, 4),
                        digits(text, 5, 7),
                        digits(text, 8, 10),
                        digits(text, 11, 13),
                        digits(text, 14, 16),
                        digits(text, 17, 19));
                return time.toEpochSecond(ZoneOffset.UTC) * 1000 + (hasMicros ? digits(text, 20, 26) / 1000 : 0);
            }
            return OffsetDateTime.parse(text).toInstant().toEpochMilli();
        } catch (DateTimeException | NumberFormatException | ArithmeticException e) {
            throw new BadInputException("\"" + text + "\" is not an RFC 3339 time", e);
        }
    }

    private static int digits(String text, int from, int to) {
        return Integer.parseInt(text, from, to, 10);
    }

    /** The AGE column: 119s, 9m59s, 179m, 7h59m, 47h, 7d23h, 729d, 7y364d, 8y. */
    public static String humanDuration(long millis) {
        long seconds = millis / 1000;
        long minutes = seconds / 60;
        long hours = minutes / 60;
        long days = hours / 24;
        if (seconds < 120) {
            return seconds < -1 ? "<invalid>" : Math.max(0, seconds) + "s";
        } else if (minutes < 180) {
            return minutes + "m" + (minutes < 10 ? unlessZero(seconds % 60, "s") : "");
        } else if (hours < 48) {
            return hours + "h" + (hours < 8 ? unlessZero(minutes % 60, "m") : "");
        } else if (days < 730) {
            return days + "d" + (days < 8 ? unlessZero(hours % 24, "h") : "");
        }
        return days / 365 + "y" + (days < 8 * 365 ? unlessZero(days % 365, "d") : "");
    }

    private static String unlessZero(long amount, String unit) {
        return amount == 0 ? "" : amount + unit;
    }
}
