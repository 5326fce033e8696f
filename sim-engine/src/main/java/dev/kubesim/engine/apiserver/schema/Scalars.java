package dev.kubesim.engine.apiserver.schema;

import com.google.common.base.CharMatcher;
import dev.kubesim.engine.model.Json;
import dev.kubesim.engine.model.JsonNull;
import dev.kubesim.engine.model.JsonString;
import dev.kubesim.engine.model.Quantity;
import dev.kubesim.engine.text.BadInputException;
import dev.kubesim.engine.text.Memo;
import dev.kubesim.engine.text.Timestamps;
import java.util.Base64;
import java.util.List;

/** The canonical text of quantities, times and bytes, and Go's words for text that is none of these. */
public final class Scalars {
    private static final String ZERO_TIME = "0001-01-01T00:00:00Z";
    private static final String SECONDS_LAYOUT = "2006-01-02T15:04:05Z07:00";
    private static final String MICROS_LAYOUT = "2006-01-02T15:04:05.000000Z07:00";
    private static final CharMatcher DIGIT = CharMatcher.inRange('0', '9');
    private static final CharMatcher BASE64 = DIGIT.or(CharMatcher.inRange('a', 'z'))
            .or(CharMatcher.inRange('A', 'Z'))
            .or(CharMatcher.anyOf("+/"));
    private static final CharMatcher LINE_BREAK = CharMatcher.anyOf("\r\n");

    /** The parts of a Go time layout up to the seconds. A part of digits stands for as many digits. */
    private static final List<String> LAYOUT_PARTS =
            List.of("2006", "-", "01", "-", "02", "T", "15", ":", "04", ":", "05");

    /** The writes of one moment carry the same few times. */
    private static final Memo<JsonString, Json> WHOLE_SECONDS = new Memo<>(1021, time -> canonicalTime(time, false));

    private static final Memo<JsonString, Json> MICROSECONDS = new Memo<>(251, time -> canonicalTime(time, true));

    private Scalars() {}

    static Json quantity(Json value) {
        return keepIfSame(value, Quantity.parse(value.asText().strip()).toString());
    }

    /** A time in a query, to the second. */
    public static long parseTime(String text) {
        canonicalTime(new JsonString(text), false);
        return Math.floorDiv(Timestamps.parse(text), 1000) * 1000;
    }

    static Json time(JsonString value, boolean micro) {
        if (value.value().length() != ZERO_TIME.length() + (micro ? ".000000".length() : 0)) {
            return canonicalTime(value, micro);
        }
        Json canonical = (micro ? MICROSECONDS : WHOLE_SECONDS).apply(value);
        return canonical.equals(value) ? value : canonical;
    }

    private static Json canonicalTime(JsonString value, boolean micro) {
        String text = value.value();
        String layout = micro ? MICROS_LAYOUT : SECONDS_LAYOUT;
        int position = 0;
        for (String part : LAYOUT_PARTS) {
            if (!fits(text, position, part)) {
                throw cannotParse(text, layout, position, part);
            }
            position += part.length();
        }
        if (micro && !(fits(text, position, ".") && fits(text, position + 1, "000000"))) {
            throw cannotParse(text, layout, position, ".000000");
        }
        int fractionEnd = text.startsWith(".", position) ? DIGIT.negate().indexIn(text, position + 1) : position;
        int zoneStart = fractionEnd < 0 ? text.length() : fractionEnd;
        if (zoneStart == text.length() || "Z+-".indexOf(text.charAt(zoneStart)) < 0) {
            throw cannotParse(text, layout, zoneStart, "Z07:00");
        }
        String fraction = micro ? text.substring(position, position + 7) : "";
        String seconds = inUtc(text.substring(0, position) + text.substring(zoneStart), text);
        return seconds.equals(ZERO_TIME)
                ? JsonNull.NULL
                : keepIfSame(value, seconds.substring(0, seconds.length() - 1) + fraction + "Z");
    }

    private static String inUtc(String wholeSeconds, String original) {
        try {
            long millis = Timestamps.parse(wholeSeconds);
            return wholeSeconds.length() == ZERO_TIME.length() ? wholeSeconds : Timestamps.format(millis);
        } catch (BadInputException e) {
            throw new BadInputException(
                    "parsing time \"" + original + "\": " + partOutOfRange(original) + " out of range", e);
        }
    }

    /** For a time that has the right layout and is no time. Whether a day exists depends on its month, so it is the last guess. */
    private static String partOutOfRange(String text) {
        int month = Integer.parseInt(text, 5, 7, 10);
        if (month < 1 || month > 12) {
            return "month";
        } else if (Integer.parseInt(text, 11, 13, 10) > 23) {
            return "hour";
        } else if (Integer.parseInt(text, 14, 16, 10) > 59) {
            return "minute";
        } else if (Integer.parseInt(text, 17, 19, 10) > 59) {
            return "second";
        }
        return text.endsWith("Z") ? "day" : "day or time zone offset";
    }

    private static boolean fits(String text, int position, String part) {
        if (!DIGIT.matches(part.charAt(0))) {
            return text.startsWith(part, position);
        }
        for (int index = position; index < position + part.length(); index++) {
            if (index >= text.length() || !DIGIT.matches(text.charAt(index))) {
                return false;
            }
        }
        return true;
    }

    private static BadInputException cannotParse(String text, String layout, int position, String part) {
        return new BadInputException("parsing time \"" + text + "\" as \"" + layout + "\": cannot parse \""
                + text.substring(position) + "\" as \"" + part + "\"");
    }

    /** Like Go, it demands padding and skips line breaks. */
    static Json base64(JsonString value) {
        String text = value.value();
        int symbols = 0;
        boolean padded = false;
        for (int index = 0; index < text.length(); index++) {
            char c = text.charAt(index);
            if (LINE_BREAK.matches(c)) {
                continue;
            }
            padded |= c == '=';
            if (c == '=' ? symbols % 4 < 2 : padded || !BASE64.matches(c)) {
                throw illegalBase64(index);
            }
            symbols++;
        }
        if (symbols % 4 != 0) {
            throw illegalBase64(padded ? text.length() : text.length() - symbols % 4);
        }
        return keepIfSame(
                value, Base64.getEncoder().encodeToString(Base64.getDecoder().decode(LINE_BREAK.removeFrom(text))));
    }

    private static BadInputException illegalBase64(int index) {
        return new BadInputException("illegal base64 data at input byte " + index);
    }

    private static Json keepIfSame(Json value, String canonical) {
        return value instanceof JsonString text && text.value().equals(canonical) ? value : new JsonString(canonical);
    }
}
