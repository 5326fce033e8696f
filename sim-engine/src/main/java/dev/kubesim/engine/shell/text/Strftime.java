package dev.kubesim.engine.shell.text;

import com.google.common.base.CharMatcher;
import com.google.common.base.Strings;
import dev.kubesim.engine.shell.process.Text;
import dev.kubesim.engine.text.Work;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.temporal.IsoFields;
import java.util.Locale;

/** C's {@code strftime}, in the C locale. */
public final class Strftime {
    private static final DateTimeFormatter ZONE_NAME = DateTimeFormatter.ofPattern("zzz", Locale.US);

    private Strftime() {}

    /** In UTC. */
    public static String format(String format, long millis, Work work) {
        return format(format, Instant.ofEpochMilli(millis).atZone(ZoneOffset.UTC), work);
    }

    public static String format(String format, ZonedDateTime time, Work work) {
        work.charge(10L * format.length() + 1000L * CharMatcher.is('%').countIn(format));
        return format(format, time);
    }

    private static String format(String format, ZonedDateTime time) {
        StringBuilder out = new StringBuilder();
        for (int index = 0; index < format.length(); index++) {
            if (format.charAt(index) != '%' || index + 1 == format.length()) {
                out.append(format.charAt(index));
                continue;
            }
            char flag = "-_^:0123456789".indexOf(format.charAt(index + 1)) >= 0 && index + 2 < format.length()
                    ? format.charAt(++index)
                    : ' ';
            out.append(adjust(field(format.charAt(++index), time), flag));
            Text.checkLength(out.length());
        }
        return out.toString();
    }

    private static String adjust(String field, char flag) {
        String bare = field.isEmpty()
                ? ""
                : CharMatcher.anyOf("0 ").trimLeadingFrom(field.substring(0, field.length() - 1))
                        + field.charAt(field.length() - 1);
        return switch (flag) {
            case ' ' -> field;
            case '-' -> bare;
            case '_' -> Strings.padStart(bare, field.length(), ' ');
            case '0' -> Strings.padStart(bare, field.length(), '0');
            case '^' -> field.toUpperCase(Locale.ROOT);
            case ':' -> field.length() == 5 ? field.substring(0, 3) + ":" + field.substring(3) : field;
            default -> field.length() == 9 ? field.substring(0, flag - '0') : field;
        };
    }

    private static String field(char letter, ZonedDateTime time) {
        int hourOfTwelve = (time.getHour() + 11) % 12 + 1;
        return switch (letter) {
            case 'A' -> capitalize(time.getDayOfWeek().name());
            case 'a' -> field('A', time).substring(0, 3);
            case 'B' -> capitalize(time.getMonth().name());
            case 'b', 'h' -> field('B', time).substring(0, 3);
            case 'c' -> format("%a %b %e %T %Y", time);
            case 'D', 'x' -> format("%m/%d/%y", time);
            case 'F' -> format("%Y-%m-%d", time);
            case 'T', 'X' -> format("%H:%M:%S", time);
            case 'R' -> format("%H:%M", time);
            case 'r' -> format("%I:%M:%S %p", time);
            case 'Y' -> Integer.toString(time.getYear());
            case 'y' -> padded(time.getYear() % 100, 2, '0');
            case 'm' -> padded(time.getMonthValue(), 2, '0');
            case 'd' -> padded(time.getDayOfMonth(), 2, '0');
            case 'e' -> padded(time.getDayOfMonth(), 2, ' ');
            case 'j' -> padded(time.getDayOfYear(), 3, '0');
            case 'V' -> padded(time.get(IsoFields.WEEK_OF_WEEK_BASED_YEAR), 2, '0');
            case 'U' -> padded((time.getDayOfYear() + 6 - time.getDayOfWeek().getValue() % 7) / 7, 2, '0');
            case 'W' -> padded((time.getDayOfYear() + 7 - time.getDayOfWeek().getValue()) / 7, 2, '0');
            case 'G' -> Integer.toString(time.get(IsoFields.WEEK_BASED_YEAR));
            case 'g' -> padded(time.get(IsoFields.WEEK_BASED_YEAR) % 100, 2, '0');
            case 'C' -> padded(time.getYear() / 100, 2, '0');
            case 'q' -> Integer.toString(time.get(IsoFields.QUARTER_OF_YEAR));
            case 'P' -> time.getHour() < 12 ? "am" : "pm";
            case 'u' -> Integer.toString(time.getDayOfWeek().getValue());
            case 'w' -> Integer.toString(time.getDayOfWeek().getValue() % 7);
            case 'H' -> padded(time.getHour(), 2, '0');
            case 'k' -> padded(time.getHour(), 2, ' ');
            case 'I' -> padded(hourOfTwelve, 2, '0');
            case 'l' -> padded(hourOfTwelve, 2, ' ');
            case 'M' -> padded(time.getMinute(), 2, '0');
            case 'S' -> padded(time.getSecond(), 2, '0');
            case 'N' -> padded(time.getNano(), 9, '0');
            case 's' -> Long.toString(time.toEpochSecond());
            case 'p' -> time.getHour() < 12 ? "AM" : "PM";
            case 'Z' -> time.getZone().normalized().equals(ZoneOffset.UTC) ? "UTC" : ZONE_NAME.format(time);
            case 'z' ->
                time.getOffset().equals(ZoneOffset.UTC)
                        ? "+0000"
                        : time.getOffset().getId().replace(":", "");
            case 'n' -> "\n";
            case 't' -> "\t";
            case '%' -> "%";
            default -> "%" + letter;
        };
    }

    private static String padded(int value, int width, char padding) {
        return Strings.padStart(Integer.toString(value), width, padding);
    }

    private static String capitalize(String upperCase) {
        return upperCase.charAt(0) + upperCase.substring(1).toLowerCase(Locale.ROOT);
    }
}
