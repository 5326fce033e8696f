package dev.kubesim.engine.program.sprig;

import com.google.common.base.Ascii;
import com.google.common.base.CharMatcher;
import com.google.common.base.Strings;
import dev.kubesim.engine.text.BadInputException;
import dev.kubesim.engine.text.GoStrings;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.Month;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Go's layouts of times, which show how "Mon Jan 2 15:04:05 MST 2006" would be written. */
public final class GoLayouts {
    private static final Pattern ELEMENT =
            Pattern.compile("January|Jan(?![a-z])|Monday|Mon(?![a-z])|MST|2006|002|0[1-6]|15"
                    + "|_2(?!006)|__2|[1-5]|PM|pm|[-Z]07(?::00:00|0000|:00|00)?|[.,](?:0{1,9}|9{1,9})(?![0-9])");
    private static final Pattern FRACTION = Pattern.compile("[.,][0-9]+");
    private static final DateTimeFormatter ZONE_NAME = DateTimeFormatter.ofPattern("zzz", Locale.US);

    private GoLayouts() {}

    public static String format(String layout, ZonedDateTime time) {
        return ELEMENT.matcher(layout).replaceAll(element -> write(element.group(), time));
    }

    private static String write(String element, ZonedDateTime time) {
        int halfDayHour = (time.getHour() + 11) % 12 + 1;
        return switch (element) {
            case "January", "Jan" -> name(time.getMonth(), element);
            case "Monday", "Mon" -> name(time.getDayOfWeek(), element);
            case "MST" ->
                time.getZone().equals(ZoneOffset.UTC)
                        ? "UTC"
                        : time.getZone() instanceof ZoneOffset ? offset("-0700", time) : ZONE_NAME.format(time);
            case "2006" -> padded(time.getYear(), element);
            case "06" -> padded(time.getYear() % 100, element);
            case "01", "1" -> padded(time.getMonthValue(), element);
            case "02", "2", "_2" -> padded(time.getDayOfMonth(), element);
            case "002", "__2" -> padded(time.getDayOfYear(), element);
            case "15" -> padded(time.getHour(), element);
            case "03", "3" -> padded(halfDayHour, element);
            case "04", "4" -> padded(time.getMinute(), element);
            case "05", "5" -> padded(time.getSecond(), element);
            case "PM" -> time.getHour() < 12 ? "AM" : "PM";
            case "pm" -> time.getHour() < 12 ? "am" : "pm";
            default -> element.startsWith("07", 1) ? offset(element, time) : fraction(element, time.getNano());
        };
    }

    private static String name(Enum<?> constant, String element) {
        String name =
                constant.name().charAt(0) + Ascii.toLowerCase(constant.name().substring(1));
        return element.length() == 3 ? name.substring(0, 3) : name;
    }

    private static String padded(int number, String element) {
        return Strings.padStart(Integer.toString(number), element.length(), element.startsWith("_") ? ' ' : '0');
    }

    private static String offset(String element, ZonedDateTime time) {
        int seconds = time.getOffset().getTotalSeconds();
        if (seconds == 0 && element.startsWith("Z")) {
            return "Z";
        }
        int size = Math.abs(seconds);
        String full = String.format(
                Locale.ROOT, "%s%02d:%02d:%02d", seconds < 0 ? "-" : "+", size / 3600, size / 60 % 60, size % 60);
        return (element.contains(":") ? full : full.replace(":", "")).substring(0, element.length());
    }

    private static String fraction(String element, int nanos) {
        String digits = padded(nanos, "000000000").substring(0, element.length() - 1);
        String shown = element.endsWith("9") ? CharMatcher.is('0').trimTrailingFrom(digits) : digits;
        return shown.isEmpty() ? "" : element.charAt(0) + shown;
    }

    /** In UTC, unless the text has an offset. */
    static ZonedDateTime parse(String layout, String text) {
        return new Reading(layout, text).run();
    }

    private static final class Reading {
        private final String layout;
        private final String text;
        private final Map<String, String> found = new TreeMap<>();
        private int at;

        Reading(String layout, String text) {
            this.layout = layout;
            this.text = text;
        }

        ZonedDateTime run() {
            Matcher element = ELEMENT.matcher(layout);
            int copied = 0;
            for (; element.find(); copied = element.end()) {
                literal(layout.substring(copied, element.start()));
                read(element.group());
            }
            literal(layout.substring(copied));
            if (at < text.length()) {
                throw refusal(": extra text: " + GoStrings.quote(text.substring(at)));
            }
            int hour = number("hour", 0, 0, 23);
            if (found.containsKey("half")) {
                hour = hour % 12 + (Ascii.equalsIgnoreCase(found.get("half"), "pm") ? 12 : 0);
            }
            LocalDate month = LocalDate.of(number("year", 0, 0, 9999), number("month", 1, 1, 12), 1);
            LocalDate day = found.containsKey("day-of-year")
                    ? month.withDayOfYear(number("day-of-year", 1, 1, month.lengthOfYear()))
                    : month.withDayOfMonth(number("day", 1, 1, month.lengthOfMonth()));
            int nanos = Integer.parseInt(
                    Strings.padEnd(found.getOrDefault("fraction", ""), 10, '0').substring(1, 10));
            try {
                return day.atTime(hour, number("minute", 0, 0, 59), number("second", 0, 0, 59), nanos)
                        .atZone(ZoneOffset.of(found.getOrDefault("offset", "Z")));
            } catch (DateTimeException e) {
                throw refusal(": time zone offset hour out of range");
            }
        }

        private void read(String element) {
            String two = element.startsWith("0") ? "[0-9]{2}" : " ?[0-9]{1,2}";
            switch (element) {
                case "January", "Jan" -> found.put("month", Integer.toString(named(Month.values(), element) + 1));
                case "Monday", "Mon" -> named(java.time.DayOfWeek.values(), element);
                case "MST" -> take("zone", "[A-Z]{3,5}|[-+][0-9]{2,4}", element);
                case "2006" -> take("year", "[0-9]{4}", element);
                case "06" -> {
                    take("year", two, element);
                    found.put("year", (number("year", 0, 0, 99) >= 69 ? "19" : "20") + found.get("year"));
                }
                case "01", "1" -> take("month", two, element);
                case "02", "2", "_2" -> take("day", two, element);
                case "002", "__2" -> take("day-of-year", " {0,2}[0-9]{1,3}", element);
                case "15", "03", "3" -> take("hour", two, element);
                case "04", "4" -> take("minute", two, element);
                case "05", "5" -> {
                    take("second", two, element);
                    // Go takes a fraction after the seconds even if the layout has none.
                    if (FRACTION.matcher(text).region(at, text.length()).lookingAt()) {
                        take("fraction", FRACTION.pattern(), element);
                    }
                }
                case "PM", "pm" -> take("half", element.equals("PM") ? "[AP]M" : "[ap]m", element);
                default -> {
                    if (element.startsWith("07", 1)) {
                        String digits = "[-+]" + element.substring(1).replaceAll("[07]", "[0-9]");
                        take("offset", element.startsWith("Z") ? "Z|" + digits : digits, element);
                    }
                }
            }
        }

        private int named(Enum<?>[] constants, String element) {
            for (Enum<?> constant : constants) {
                String name = name(constant, element);
                if (text.regionMatches(true, at, name, 0, name.length())) {
                    at += name.length();
                    return constant.ordinal();
                }
            }
            throw mismatch(element);
        }

        private void take(String field, String form, String element) {
            Matcher value = Pattern.compile(form).matcher(text).region(at, text.length());
            if (!value.lookingAt()) {
                throw mismatch(element);
            }
            found.put(field, value.group().strip());
            at = value.end();
        }

        private void literal(String expected) {
            if (!text.startsWith(expected, at)) {
                throw mismatch(expected);
            }
            at += expected.length();
        }

        private int number(String field, int absent, int lowest, int highest) {
            int number = Integer.parseInt(found.getOrDefault(field, Integer.toString(absent)));
            if (number < lowest || number > highest) {
                throw refusal(": " + field + " out of range");
            }
            return number;
        }

        private BadInputException mismatch(String element) {
            return refusal(" as " + GoStrings.quote(layout) + ": cannot parse " + GoStrings.quote(text.substring(at))
                    + " as " + GoStrings.quote(element));
        }

        private BadInputException refusal(String problem) {
            return new BadInputException("parsing time " + GoStrings.quote(text) + problem);
        }
    }
}
