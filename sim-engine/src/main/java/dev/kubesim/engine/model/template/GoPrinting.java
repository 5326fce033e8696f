package dev.kubesim.engine.model.template;

import com.google.common.base.Strings;
import dev.kubesim.engine.model.GoValues;
import dev.kubesim.engine.model.Json;
import dev.kubesim.engine.model.JsonArray;
import dev.kubesim.engine.model.JsonBoolean;
import dev.kubesim.engine.model.JsonNumber;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.JsonString;
import dev.kubesim.engine.text.BadInputException;
import dev.kubesim.engine.text.GoStrings;
import dev.kubesim.engine.text.Texts;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Iterator;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Go's {@code print}, {@code println} and {@code printf} over JSON values. */
final class GoPrinting {
    private static final Pattern DIRECTIVE = Pattern.compile("%([-+# 0]{0,5})(\\d{0,4})(?:\\.(\\d{0,3}))?(.)");

    private GoPrinting() {}

    /** A space goes between two operands when neither is a string. */
    static String print(List<Json> arguments) {
        StringBuilder out = new StringBuilder();
        for (int index = 0; index < arguments.size(); index++) {
            boolean spaced = index > 0
                    && !(arguments.get(index) instanceof JsonString)
                    && !(arguments.get(index - 1) instanceof JsonString);
            append(out, (spaced ? " " : "") + GoValues.format(arguments.get(index)));
        }
        return out.toString();
    }

    static String println(List<Json> arguments) {
        StringBuilder out = new StringBuilder();
        for (int index = 0; index < arguments.size(); index++) {
            append(out, (index > 0 ? " " : "") + GoValues.format(arguments.get(index)));
        }
        return out + "\n";
    }

    static String printf(List<Json> arguments) {
        Iterator<Json> values = arguments.iterator();
        Matcher directive = DIRECTIVE.matcher(values.next().asText());
        StringBuilder out = new StringBuilder();
        while (directive.find()) {
            directive.appendReplacement(out, "");
            char verb = directive.group(4).charAt(0);
            if (verb == '%' || !values.hasNext()) {
                out.append(verb == '%' ? "%" : "%!" + verb + "(MISSING)");
            } else {
                int precision = directive.group(3) == null ? -1 : Integer.parseInt("0" + directive.group(3));
                append(
                        out,
                        pad(
                                convert(verb, precision, values.next()),
                                directive.group(1),
                                Integer.parseInt("0" + directive.group(2))));
            }
        }
        directive.appendTail(out);
        for (String opening = "%!(EXTRA "; values.hasNext(); opening = ", ") {
            append(out, opening + typed(values.next()) + (values.hasNext() ? "" : ")"));
        }
        return out.toString();
    }

    private static String convert(char verb, int precision, Json value) {
        if (verb == 'v' || (verb == 't' && value instanceof JsonBoolean)) {
            return GoValues.format(value);
        } else if (verb == 'T') {
            return GoValues.typeOf(value);
        } else if (value instanceof JsonArray array) {
            return array.items().stream()
                    .map(item -> convert(verb, precision, item))
                    .collect(Collectors.joining(" ", "[", "]"));
        } else if (value instanceof JsonObject object) {
            return object.keys().stream()
                    .map(key ->
                            convert(verb, precision, Json.of(key)) + ":" + convert(verb, precision, object.get(key)))
                    .collect(Collectors.joining(" ", "map[", "]"));
        } else if (value instanceof JsonString && (verb == 's' || verb == 'q')) {
            String text = precision < 0 ? value.asText() : Texts.truncate(value.asText(), precision, "");
            return verb == 'q' ? GoStrings.quote(text) : text;
        } else if (value instanceof JsonNumber number && number.isIntegral() && "dxob".indexOf(verb) >= 0) {
            return Long.toString(number.longValue(), verb == 'd' ? 10 : verb == 'x' ? 16 : verb == 'o' ? 8 : 2);
        } else if (value instanceof JsonNumber number && !number.isIntegral() && verb == 'f') {
            return new BigDecimal(number.doubleValue())
                    .setScale(precision < 0 ? 6 : precision, RoundingMode.HALF_EVEN)
                    .toPlainString();
        }
        return "%!" + verb + "(" + typed(value) + ")";
    }

    private static String typed(Json value) {
        return value.isNull() ? "<nil>" : GoValues.typeOf(value) + "=" + GoValues.format(value);
    }

    private static String pad(String text, String flags, int width) {
        return flags.contains("-")
                ? Strings.padEnd(text, width, ' ')
                : Strings.padStart(text, width, flags.contains("0") ? '0' : ' ');
    }

    private static void append(StringBuilder out, String text) {
        if (out.append(text).length() > GoTemplate.MAX_OUTPUT) {
            throw new BadInputException(
                    "the result is longer than the limit of " + GoTemplate.MAX_OUTPUT + " characters");
        }
    }
}
