package dev.kubesim.engine.text;

import com.google.common.base.Ascii;
import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableMap;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.EnumMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;

/** A CronJob's schedule: five fields, a descriptor such as {@code @daily}, or {@code @every 90m}. */
public final class CronSchedule {
    private static final int YEARS_SEARCHED = 5;
    /** Marks a field written as "*" or "?", which decides how the two day fields combine. */
    private static final long STAR = 1L << 63;

    private static final ImmutableMap<String, String> DESCRIPTORS = ImmutableMap.of(
            "@yearly",
            "0 0 1 1 *",
            "@annually",
            "0 0 1 1 *",
            "@monthly",
            "0 0 1 * *",
            "@weekly",
            "0 0 * * 0",
            "@daily",
            "0 0 * * *",
            "@midnight",
            "0 0 * * *",
            "@hourly",
            "0 * * * *");

    private enum Part {
        MINUTE(0, 59),
        HOUR(0, 23),
        DAY_OF_MONTH(1, 31),
        MONTH(1, 12, "jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"),
        DAY_OF_WEEK(0, 6, "sun", "mon", "tue", "wed", "thu", "fri", "sat");

        private final int minimum;
        private final int maximum;
        private final ImmutableList<String> names;

        Part(int minimum, int maximum, String... names) {
            this.minimum = minimum;
            this.maximum = maximum;
            this.names = ImmutableList.copyOf(names);
        }

        long parse(String field) {
            long bits = 0;
            for (String range : Splitter.on(',').omitEmptyStrings().split(field)) {
                bits |= range(range);
            }
            return bits;
        }

        private long range(String text) {
            List<String> rangeAndStep = Splitter.on('/').splitToList(text);
            List<String> ends = Splitter.on('-').splitToList(rangeAndStep.get(0));
            boolean star = ends.get(0).equals("*") || ends.get(0).equals("?");
            long start = star ? minimum : value(ends.get(0));
            refuseIf(!star && ends.size() > 2, "too many hyphens: " + text);
            long end = star ? maximum : value(ends.get(ends.size() - 1));
            refuseIf(rangeAndStep.size() > 2, "too many slashes: " + text);
            long step = rangeAndStep.size() == 2 ? number(rangeAndStep.get(1)) : 1;
            if (rangeAndStep.size() == 2 && ends.size() == 1) {
                end = maximum;
            }
            refuseIf(start < minimum, "beginning of range (" + start + ") below minimum (" + minimum + "): " + text);
            refuseIf(end > maximum, "end of range (" + end + ") above maximum (" + maximum + "): " + text);
            refuseIf(start > end, "beginning of range (" + start + ") beyond end of range (" + end + "): " + text);
            refuseIf(step == 0, "step of range should be a positive number: " + text);
            long bits = star && step == 1 ? STAR : 0;
            for (long value = start; value <= end; value += Math.min(step, Long.SIZE)) {
                bits |= 1L << value;
            }
            return bits;
        }

        private long value(String text) {
            int named = names.indexOf(Ascii.toLowerCase(text));
            return named >= 0 ? minimum + named : number(text);
        }
    }

    private final Map<Part, Long> allowed;
    private final long everySeconds;
    private final ZoneId zone;

    private CronSchedule(Map<Part, Long> allowed, long everySeconds, ZoneId zone) {
        this.allowed = allowed;
        this.everySeconds = everySeconds;
        this.zone = zone;
    }

    /**
     * Refuses a bad schedule in the words of Kubernetes' parser.
     *
     * @param timeZone a name in the time zone database, or "" for UTC; a TZ= prefix in the schedule overrides it
     */
    public static CronSchedule parse(String schedule, String timeZone) {
        refuseIf(schedule.isEmpty(), "empty spec string");
        if (schedule.startsWith("TZ=") || schedule.startsWith("CRON_TZ=")) {
            int space = schedule.indexOf(' ');
            refuseIf(space < 0, "invalid schedule format");
            String name = schedule.substring(schedule.indexOf('=') + 1, space);
            refuseIf(
                    !name.isEmpty() && !isTimeZone(name),
                    "provided bad location " + name + ": unknown time zone " + name);
            return parse(schedule.substring(space).strip(), zone(name));
        }
        return parse(schedule, zone(timeZone));
    }

    public static boolean isTimeZone(String name) {
        return ZoneId.getAvailableZoneIds().contains(name)
                || name.equals("EST")
                || name.equals("MST")
                || name.equals("HST");
    }

    /** The first due time strictly after this one; empty if none comes within five years, as for 30 February. */
    public OptionalLong nextAfter(long millis) {
        long second = Math.floorDiv(millis, 1000);
        if (everySeconds > 0) {
            return OptionalLong.of((second + everySeconds) * 1000);
        }
        ZonedDateTime time =
                Instant.ofEpochSecond((Math.floorDiv(second, 60) + 1) * 60).atZone(zone);
        int lastYear = time.getYear() + YEARS_SEARCHED;
        while (time.getYear() <= lastYear) {
            if (!allows(Part.MONTH, time.getMonthValue())) {
                time = time.toLocalDate().withDayOfMonth(1).plusMonths(1).atStartOfDay(zone);
            } else if (!allowsDay(time)) {
                time = time.toLocalDate().plusDays(1).atStartOfDay(zone);
            } else if (!allows(Part.HOUR, time.getHour())) {
                time = time.plusMinutes(60L - time.getMinute());
            } else if (!allows(Part.MINUTE, time.getMinute())) {
                time = time.plusMinutes(1);
            } else {
                return OptionalLong.of(time.toEpochSecond() * 1000);
            }
        }
        return OptionalLong.empty();
    }

    /** When both day fields are restricted, either may match: "0 0 13 * 5" is every 13th and every Friday. */
    private boolean allowsDay(ZonedDateTime time) {
        boolean byDate = allows(Part.DAY_OF_MONTH, time.getDayOfMonth());
        boolean byWeekday = allows(Part.DAY_OF_WEEK, time.getDayOfWeek().getValue() % 7);
        boolean anyStar = ((bits(Part.DAY_OF_MONTH) | bits(Part.DAY_OF_WEEK)) & STAR) != 0;
        return anyStar ? byDate && byWeekday : byDate || byWeekday;
    }

    private boolean allows(Part part, int value) {
        return (bits(part) & (1L << value)) != 0;
    }

    private long bits(Part part) {
        return allowed.getOrDefault(part, 0L);
    }

    private static ZoneId zone(String name) {
        refuseIf(!name.isEmpty() && !isTimeZone(name), "unknown time zone " + name);
        return name.isEmpty() ? ZoneOffset.UTC : ZoneId.of(name, ZoneId.SHORT_IDS);
    }

    private static CronSchedule parse(String schedule, ZoneId zone) {
        if (schedule.startsWith("@every ")) {
            return new CronSchedule(ImmutableMap.of(), Math.max(1, intervalSeconds(schedule)), zone);
        }
        refuseIf(
                schedule.startsWith("@") && !DESCRIPTORS.containsKey(schedule), "unrecognized descriptor: " + schedule);
        List<String> fields = Splitter.on(CharMatcher.whitespace())
                .omitEmptyStrings()
                .splitToList(DESCRIPTORS.getOrDefault(schedule, schedule));
        refuseIf(
                fields.size() != 5,
                "expected exactly 5 fields, found " + fields.size() + ": [" + String.join(" ", fields) + "]");
        Map<Part, Long> allowed = new EnumMap<>(Part.class);
        Iterator<String> remaining = fields.iterator();
        for (Part part : Part.values()) {
            allowed.put(part, part.parse(remaining.next()));
        }
        return new CronSchedule(allowed, 0, zone);
    }

    private static long intervalSeconds(String schedule) {
        try {
            return Durations.parse(schedule.substring("@every ".length())) / 1000;
        } catch (BadInputException e) {
            throw new BadInputException("failed to parse duration " + schedule + ": " + e.getMessage(), e);
        }
    }

    private static long number(String text) {
        try {
            long number = Long.parseLong(text);
            refuseIf(number < 0, "negative number (" + number + ") not allowed: " + text);
            return number;
        } catch (NumberFormatException e) {
            throw new BadInputException(
                    "failed to parse int from " + text + ": strconv.Atoi: parsing \"" + text + "\": invalid syntax", e);
        }
    }

    private static void refuseIf(boolean wrong, String message) {
        if (wrong) {
            throw new BadInputException(message);
        }
    }
}
