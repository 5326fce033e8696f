package dev.kubesim.engine.shell.utility.system;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import com.google.common.collect.ImmutableMap;
import dev.kubesim.engine.shell.files.Capability;
import dev.kubesim.engine.shell.process.Context;
import dev.kubesim.engine.shell.process.Step;
import dev.kubesim.engine.shell.text.Numbers;
import dev.kubesim.engine.shell.text.Options;
import dev.kubesim.engine.shell.text.Strftime;
import dev.kubesim.engine.shell.utility.Utility;
import dev.kubesim.engine.text.BadInputException;
import dev.kubesim.engine.text.NotSimulatedException;
import java.time.DateTimeException;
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
import java.util.Map;

final class DateCommand extends Utility {
    private static final ImmutableMap<String, String> ISO_FORMATS = ImmutableMap.of(
            "",
            "%F",
            "date",
            "%F",
            "hours",
            "%FT%H%:z",
            "minutes",
            "%FT%R%:z",
            "seconds",
            "%FT%T%:z",
            "ns",
            "%FT%T,%N%:z");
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

    DateCommand() {
        super("date", "Print the simulated time", "d|date= I|iso-8601=? R|rfc-email s|set= u|utc rfc-3339=");
    }

    @Override
    protected Step run(Context context, Options options) {
        String zoneName = context.environment().getOrDefault("TZ", "");
        ZoneId zone = !options.has("u") && ZoneId.getAvailableZoneIds().contains(zoneName)
                ? ZoneId.of(zoneName)
                : ZoneOffset.UTC;
        String wanted = options.value("s").or(() -> options.value("d")).orElse("now");
        if (options.has("s") && context.has(Capability.SYS_TIME)) {
            throw new NotSimulatedException("this process may do it, but setting the clock is not simulated");
        }
        context.charge(500L * wanted.length());
        // BusyBox reads no words, and its C library knows no nanoseconds.
        if (context.isApplet()
                && options.has("d")
                && !CharMatcher.anyOf("@0123456789-:. ").matchesAllOf(wanted)) {
            throw new BadInputException("invalid date '" + wanted + "'");
        }
        try {
            context.stdout()
                    .println(Strftime.format(
                            context.isApplet() ? format(options).replace("%N", "%%N") : format(options),
                            parse(wanted, Instant.ofEpochMilli(context.now()).atZone(zone)),
                            context));
        } catch (DateTimeException | ArithmeticException | NumberFormatException e) {
            throw new BadInputException("invalid date '" + wanted + "'", e);
        }
        if (options.has("s")) {
            context.stderr()
                    .println("date: " + (context.isApplet() ? "can't" : "cannot")
                            + " set date: Operation not permitted");
        }
        return Step.exit(options.has("s") && !context.isApplet() ? 1 : 0);
    }

    private static String format(Options options) {
        for (String operand : options.operands(0, 1)) {
            if (!operand.startsWith("+")) {
                throw new BadInputException("cannot set date: the clock is the simulation's");
            }
        }
        return options.operands().stream()
                .map(operand -> operand.substring(1))
                .findFirst()
                .or(() -> options.value("I").map(DateCommand::isoFormat))
                .or(() -> options.value("rfc-3339")
                        .map(precision -> isoFormat(precision).replace("%FT", "%F ")))
                .orElse(options.has("R") ? "%a, %d %b %Y %T %z" : "%a %b %e %T %Z %Y");
    }

    private static String isoFormat(String precision) {
        return ISO_FORMATS.entrySet().stream()
                .filter(entry -> entry.getKey().startsWith(precision))
                .map(Map.Entry::getValue)
                .findFirst()
                .orElseThrow(() -> new Options.UsageException("invalid argument '" + precision + "'"));
    }

    /** Reads {@code @SECONDS}, ISO dates and times, and shifts such as {@code +5 minutes} or {@code 2 days ago}. */
    private static ZonedDateTime parse(String text, ZonedDateTime now) {
        ZonedDateTime time = now;
        Deque<String> words =
                new ArrayDeque<>(Splitter.on(' ').omitEmptyStrings().splitToList(text));
        long count = 1;
        while (!words.isEmpty()) {
            String word = words.remove();
            ChronoUnit unit = UNITS.get(CharMatcher.is('s').trimTrailingFrom(word));
            if (unit != null) {
                time = time.plus("ago".equals(words.peek()) ? -count : count, unit);
                count = 1;
            } else if (word.startsWith("@")) {
                time = Instant.ofEpochSecond(Long.parseLong(word.substring(1))).atZone(now.getZone());
            } else if (Numbers.integer(word).isPresent()) {
                count = Numbers.integer(word).orElseThrow();
            } else if (word.equals("yesterday") || word.equals("tomorrow")) {
                time = time.plusDays(word.equals("tomorrow") ? 1 : -1);
            } else if (!List.of("now", "today", "ago", "UTC").contains(word)) {
                time = absolute(word, time);
            }
        }
        return time;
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
