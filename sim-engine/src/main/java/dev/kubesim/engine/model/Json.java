package dev.kubesim.engine.model;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/** An immutable JSON value. A changed copy shares every part that did not change. */
public sealed interface Json permits JsonObject, JsonArray, JsonString, JsonNumber, JsonBoolean, JsonNull {
    /** Converts strings, numbers, booleans, null, views, and iterables and maps of these. */
    static Json of(@Nullable Object value) {
        if (value == null) {
            return JsonNull.NULL;
        } else if (value instanceof Json json) {
            return json;
        } else if (value instanceof String text) {
            return new JsonString(text);
        } else if (value instanceof Boolean flag) {
            return flag ? JsonBoolean.TRUE : JsonBoolean.FALSE;
        } else if (value instanceof Integer || value instanceof Long) {
            return JsonNumber.of(((Number) value).longValue());
        } else if (value instanceof Number number) {
            return JsonNumber.of(number.doubleValue());
        } else if (value instanceof View view) {
            return view.json();
        } else if (value instanceof Iterable<?> items) {
            return JsonArray.copyOf(items);
        } else if (value instanceof Map<?, ?> fields) {
            return JsonObject.copyOf(fields);
        }
        throw new IllegalArgumentException("not a JSON value: " + value);
    }

    /** This value if it is an object, else the empty object. */
    default JsonObject asObject() {
        return this instanceof JsonObject object ? object : JsonObject.EMPTY;
    }

    /** This value if it is an array, else the empty array. */
    default JsonArray asArray() {
        return this instanceof JsonArray array ? array : JsonArray.EMPTY;
    }

    /** A string's content, "" for null, and compact JSON for anything else. */
    default String asText() {
        if (this instanceof JsonString string) {
            return string.value();
        }
        return isNull() ? "" : toString();
    }

    default boolean isNull() {
        return this == JsonNull.NULL;
    }
}
