package dev.kubesim.engine.shell.text;

import static java.util.Objects.requireNonNullElse;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import com.google.common.collect.ImmutableMap;
import com.google.re2j.Matcher;
import com.google.re2j.Pattern;
import dev.kubesim.engine.shell.process.Context;
import dev.kubesim.engine.text.BadInputException;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.temporal.ChronoUnit;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;

/** Dates as {@code date -d} and {@code touch -d} take them. */
public final class Dates {
    private static final ImmutableMap<String, ChronoUnit> UNITS = ImmutableMap.of(
            "sec",
            ChronoUnit.SECONDS,
            "second",
            ChronoUnit.SECONDS,
            "min",
            ChronoUnit.MINUTES,
            "minute",
            ChronoUnit.MINUTES,
            "hour",
            ChronoUnit.HOURS,
            "day",
            ChronoUnit.DAYS,
            "week",
            ChronoUnit.WEEKS,
            "month",
            ChronoUnit.MONTHS,
            "year",
            ChronoUnit.YEARS);

    private static final List<String> MONTHS =
            List.of("Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec");

    /** As openssl prints a time, and date itself. */
    private static final Pattern SPELLED_OUT = Pattern.compile("^(?:[A-Z][a-z]{2} )?(" + String.join("|", MONTHS)
            + ") +(\\d\\d?) (\\d\\d:\\d\\d:\\d\\d) (?:UTC (\\d{4})|(\\d{4}) GMT)");

    private Dates() {}

    public static ZonedDateTime parse(String text, ZoneId zone, Context context) {
        context.charge(500L * text.length());
        ZonedDateTime now = Instant.ofEpochMilli(context.now()).atZone(zone);
        try {
            return context.isApplet() ? BusyBoxDates.parse(text, now) : parse(text, now);
        } catch (DateTimeException | ArithmeticException | NumberFormatException e) {
            throw new BadInputException("invalid date '" + text + "'", e);
        }
    }

    /** Reads {@code @SECONDS}, ISO dates and times, and shifts such as {@code +5 minutes} or {@code 2 days ago}. */
    private static ZonedDateTime parse(String text, ZonedDateTime now) {
        ZonedDateTime time = now;
        Deque<String> words = new ArrayDeque<>(Splitter.on(' ')
                .omitEmptyStrings()
                .splitToList(inIsoForm(text).replace("+ ", "+").replace("- ", "-")));
        long count = 1;
        boolean isAfterClock = false;
        while (!words.isEmpty()) {
            String word = words.remove();
            ChronoUnit unit = UNITS.get(CharMatcher.is('s').trimTrailingFrom(word));
            if (isAfterClock && word.matches("[-+][\\d:]+")) {
                time = time.withZoneSameLocal(offset(word)).withZoneSameInstant(now.getZone());
            } else if (unit != null) {
                time = time.plus("ago".equals(words.peek()) ? -count : count, unit);
                count = 1;
            } else if (word.startsWith("@")) {
                time = Instant.ofEpochSecond(0)
                        .plus(Duration.parse("PT" + word.substring(1) + "S"))
                        .atZone(now.getZone());
            } else if (Numbers.integer(word).isPresent()) {
                count = Numbers.integer(word).orElseThrow();
            } else if (word.equals("yesterday") || word.equals("tomorrow")) {
                time = time.plusDays(word.equals("tomorrow") ? 1 : -1);
            } else if (!List.of("now", "today", "ago", "UTC").contains(word)) {
                time = absolute(word, time);
            }
            isAfterClock = word.matches("(.*T)?\\d+:[\\d:.]+");
        }
        return time;
    }

    private static String inIsoForm(String text) {
        Matcher time = SPELLED_OUT.matcher(text);
        if (!time.find()) {
            return text;
        }
        int year = Integer.parseInt(requireNonNullElse(time.group(4), time.group(5)));
        return LocalDate.of(year, MONTHS.indexOf(time.group(1)) + 1, Integer.parseInt(time.group(2))) + "T"
                + time.group(3) + "Z" + text.substring(time.end());
    }

    /** A signed number after a time of day is its zone, even in "23:30 +2 days", which so adds only one day. */
    private static ZoneOffset offset(String word) {
        return word.length() <= 3 ? ZoneOffset.ofHours(Integer.parseInt(word)) : ZoneOffset.of(word);
    }

    private static ZonedDateTime absolute(String word, ZonedDateTime base) {
        if (!word.contains(":")) {
            return LocalDate.parse(word).atStartOfDay(base.getZone());
        }
        String full = word.contains("T") ? word : base.toLocalDate() + "T" + word;
        return CharMatcher.anyOf("Z+-").indexIn(full, full.indexOf('T')) >= 0
                ? ZonedDateTime.parse(full).withZoneSameInstant(base.getZone())
                : LocalDateTime.parse(full).atZone(base.getZone());
    }
}
