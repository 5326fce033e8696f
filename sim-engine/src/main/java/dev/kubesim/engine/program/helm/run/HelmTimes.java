package dev.kubesim.engine.program.helm.run;

import static dev.kubesim.engine.text.GoStrings.quote;

import dev.kubesim.engine.text.BadInputException;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.DateTimeParseException;
import java.time.temporal.ChronoField;
import java.util.Locale;

/** Helm stores a time as RFC 3339 with its zone, and shows it in several of Go's layouts. */
public final class HelmTimes {
    public static final String ZERO = "0001-01-01T00:00:00Z";

    private static final DateTimeFormatter ANSIC = DateTimeFormatter.ofPattern("EEE MMM ppd HH:mm:ss uuuu", Locale.US);
    private static final DateTimeFormatter PLAIN = new DateTimeFormatterBuilder()
            .appendPattern("uuuu-MM-dd HH:mm:ss")
            .appendFraction(ChronoField.NANO_OF_SECOND, 0, 9, true)
            .appendPattern(" xx")
            .toFormatter(Locale.ROOT);

    private HelmTimes() {}

    public static String stored(long millis) {
        return DateTimeFormatter.ISO_OFFSET_DATE_TIME.format(
                Instant.ofEpochMilli(millis).atOffset(ZoneOffset.UTC));
    }

    public static OffsetDateTime parse(String stored) {
        try {
            return OffsetDateTime.parse(stored.isEmpty() ? ZERO : stored);
        } catch (DateTimeParseException e) {
            throw new BadInputException("parsing time " + quote(stored) + ": it is not in the form of RFC 3339", e);
        }
    }

    /** "Sat Jan  2 15:04:05 2027". */
    public static String ansic(String stored) {
        return ANSIC.format(parse(stored));
    }

    /** "2027-01-02 15:04:05.25 +0000 UTC". */
    public static String plain(String stored) {
        OffsetDateTime time = parse(stored);
        String text = PLAIN.format(time);
        return text + (time.getOffset().equals(ZoneOffset.UTC) ? " UTC" : text.substring(text.lastIndexOf(' ')));
    }

    public static String inSeconds(String stored) {
        return DateTimeFormatter.ISO_OFFSET_DATE_TIME.format(parse(stored).withNano(0));
    }
}
