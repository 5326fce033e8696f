package dev.kubesim.engine.shell.text;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Range;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The forms of a date that BusyBox reads. It reads no words, and lets a day run over into the next month. */
final class BusyBoxDates {
    private static final int MAX_LENGTH = 40;
    private static final int CENTURY = 100;

    /** Each has the same groups: year, month, day, hour, minute, second and offset. */
    private static final ImmutableList<Pattern> FORMS = ImmutableList.of(
            Pattern.compile(
                    "(\\d{4})-(\\d\\d?)-(\\d\\d?)(?: +(\\d\\d?)(?::(\\d\\d?)(?::(\\d\\d?))?(?: ([+-]\\d{4}))?)?)?"),
            Pattern.compile("(?:(?:(\\d{4})\\.)?(\\d\\d?)\\.(\\d\\d?)-)?(\\d\\d?):(\\d\\d?)(?::(\\d\\d?))?()"),
            Pattern.compile("(?:(?:(?:(\\d{4}|\\d\\d)?(\\d\\d))?(\\d\\d))?(\\d\\d))?(\\d\\d)(?:\\.(\\d\\d))?()"));

    private BusyBoxDates() {}

    /** @throws DateTimeException if it is none of them */
    static ZonedDateTime parse(String text, ZonedDateTime now) {
        if (text.matches("@\\d{1,16}")) {
            return Instant.ofEpochSecond(Long.parseLong(text.substring(1))).atZone(now.getZone());
        }
        Matcher parts = FORMS.stream()
                .map(form -> form.matcher(text.length() > MAX_LENGTH ? "" : text.strip()))
                .filter(Matcher::matches)
                .findFirst()
                .orElseThrow(() -> new DateTimeException(text));
        int year = number(parts, 1, now.getYear());
        int day = number(parts, 3, now.getDayOfMonth());
        if (!Range.closed(1, 31).contains(day)) {
            throw new DateTimeException(text);
        }
        boolean hasOffset = parts.group(7) != null && !parts.group(7).isEmpty();
        return LocalDate.of(
                        year < CENTURY ? nearest(year, now.getYear()) : year, number(parts, 2, now.getMonthValue()), 1)
                .plusDays(day - 1L)
                .atTime(number(parts, 4, 0), number(parts, 5, 0), number(parts, 6, 0))
                .atZone(hasOffset ? ZoneOffset.of(parts.group(7)) : now.getZone())
                .withZoneSameInstant(now.getZone());
    }

    /** The year with these last two digits that is within 50 of this one. */
    private static int nearest(int digits, int present) {
        return present - CENTURY / 2 + Math.floorMod(digits - present + CENTURY / 2, CENTURY);
    }

    private static int number(Matcher parts, int group, int absent) {
        return parts.group(group) == null ? absent : Integer.parseInt(parts.group(group));
    }
}
