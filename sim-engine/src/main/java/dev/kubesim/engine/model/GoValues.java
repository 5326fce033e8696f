package dev.kubesim.engine.model;

import com.google.common.base.Strings;
import dev.kubesim.engine.text.GoStrings;
import java.math.BigDecimal;
import java.util.StringJoiner;

/** Go's ways of writing decoded values, which show in Kubernetes' messages and in templates. */
public final class GoValues {
    private GoValues() {}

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
            object.forEach((key, field) -> parts.add(GoStrings.quote(key) + ":" + source(field, keyType)));
            return "map[" + keyType + "]interface {}{" + parts + "}";
        } else if (value instanceof JsonArray array) {
            array.forEach(item -> parts.add(source(item, keyType)));
            return "[]interface {}{" + parts + "}";
        }
        return value.isNull()
                ? "interface {}(nil)"
                : value instanceof JsonString string ? GoStrings.quote(string.value()) : format(value);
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
