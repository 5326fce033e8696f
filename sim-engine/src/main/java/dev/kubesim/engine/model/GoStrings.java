package dev.kubesim.engine.model;

import com.google.common.base.Strings;
import com.google.common.primitives.Ints;
import java.math.BigDecimal;
import java.util.HexFormat;
import java.util.StringJoiner;

/** Go's ways of writing and reading values, which show in Kubernetes' messages and in kubectl's templates. */
public final class GoStrings {
    private static final String ESCAPED = "\007\b\f\n\r\t\013\\\"";
    private static final String ESCAPES = "abfnrtv\\\"";

    private GoStrings() {}

    /** {@code %q}. */
    public static String quote(String text) {
        StringBuilder out = new StringBuilder("\"");
        text.codePoints().forEach(c -> {
            if (ESCAPED.indexOf(c) >= 0) {
                out.append('\\').append(ESCAPES.charAt(ESCAPED.indexOf(c)));
            } else if (c < ' ' || c == 0x7f) {
                out.append("\\x").append(HexFormat.of().toHexDigits((byte) c));
            } else if ((c >= 0x80 && c <= 0xa0)
                    || (c >= 0x2000 && c <= 0x200f)
                    || c == 0x2028
                    || c == 0x2029
                    || c == 0xfeff) {
                out.append("\\u").append(HexFormat.of().toHexDigits((char) c));
            } else {
                out.appendCodePoint(c);
            }
        });
        return out.append('"').toString();
    }

    /** Resolves the escapes of what stood between a string's quotes. */
    public static String unescape(String text) {
        StringBuilder out = new StringBuilder();
        for (int index = 0; index < text.length(); ) {
            char c = text.charAt(index++);
            if (c != '\\') {
                out.append(c);
                continue;
            }
            char escape = index < text.length() ? text.charAt(index++) : ' ';
            if (ESCAPES.indexOf(escape) >= 0 || escape == '\'') {
                out.append(escape == '\'' ? escape : ESCAPED.charAt(ESCAPES.indexOf(escape)));
                continue;
            }
            boolean octal = escape >= '0' && escape <= '7';
            int start = octal ? index - 1 : index;
            index = start + (octal ? 3 : escape == 'x' ? 2 : escape == 'u' ? 4 : escape == 'U' ? 8 : 0);
            Integer code = index > text.length() ? null : Ints.tryParse(text.substring(start, index), octal ? 8 : 16);
            if (code == null || !Character.isValidCodePoint(code)) {
                throw new BadInputException("invalid syntax");
            }
            out.appendCodePoint(code);
        }
        return out.toString();
    }

    /** {@code %v} of a decoded JSON value: {@code map[a:1 b:[x y]]}. */
    public static String format(Json value) {
        StringJoiner parts = new StringJoiner(" ");
        if (value instanceof JsonObject object) {
            object.forEach((key, field) -> parts.add(key + ":" + format(field)));
            return "map[" + parts + "]";
        } else if (value instanceof JsonArray array) {
            array.forEach(item -> parts.add(format(item)));
            return "[" + parts + "]";
        } else if (value instanceof JsonNumber number && !number.isIntegral()) {
            return formatFloat(number.doubleValue(), 21);
        }
        return value.isNull() ? "<nil>" : value.asText();
    }

    /** {@code %#v} of a decoded value, whose maps have keys of the given Go type. */
    public static String source(Json value, String keyType) {
        StringJoiner parts = new StringJoiner(", ");
        if (value instanceof JsonObject object) {
            object.forEach((key, field) -> parts.add(quote(key) + ":" + source(field, keyType)));
            return "map[" + keyType + "]interface {}{" + parts + "}";
        } else if (value instanceof JsonArray array) {
            array.forEach(item -> parts.add(source(item, keyType)));
            return "[]interface {}{" + parts + "}";
        }
        return value.isNull()
                ? "interface {}(nil)"
                : value instanceof JsonString string ? quote(string.value()) : format(value);
    }

    /** The shortest digits, with an exponent below 1e-4 and from ten to the given power. */
    public static String formatFloat(double value, int exponentFrom) {
        BigDecimal shortest = new BigDecimal(JsonNumber.of(value).toString()).stripTrailingZeros();
        int exponent = shortest.precision() - shortest.scale() - 1;
        if (exponent >= -4 && exponent < exponentFrom) {
            return shortest.toPlainString();
        }
        return shortest.movePointLeft(exponent).stripTrailingZeros().toPlainString()
                + (exponent < 0 ? "e-" : "e+")
                + Strings.padStart(Integer.toString(Math.abs(exponent)), 2, '0');
    }

    /** {@code %T} of a decoded JSON value. */
    public static String typeOf(Json value) {
        if (value instanceof JsonNumber number) {
            return number.isIntegral() ? "int64" : "float64";
        } else if (value instanceof JsonObject) {
            return "map[string]interface {}";
        } else if (value instanceof JsonArray) {
            return "[]interface {}";
        }
        return value instanceof JsonString ? "string" : value.isNull() ? "<nil>" : "bool";
    }
}
