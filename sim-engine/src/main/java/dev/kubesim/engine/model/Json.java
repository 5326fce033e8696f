package dev.kubesim.engine.model;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * An immutable JSON value. A changed copy shares every part that did not change.
 *
 * <p>It is a class rather than an interface, since every walk of a tree calls these methods on values of mixed types,
 * and the JVM can inline only final ones there.
 */
public abstract sealed class Json permits JsonObject, JsonArray, JsonString, JsonNumber, JsonBoolean, JsonNull {
    Json() {}

    /** Converts strings, numbers, booleans, null, views, and iterables and maps of these. */
    public static Json of(@Nullable Object value) {
        if (value instanceof Json json) {
            return json;
        }
        return value instanceof String text ? new JsonString(text) : ofOther(value);
    }

    private static Json ofOther(@Nullable Object value) {
        if (value == null) {
            return JsonNull.NULL;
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
    public final JsonObject asObject() {
        return this instanceof JsonObject object ? object : JsonObject.EMPTY;
    }

    /** This value if it is an array, else the empty array. */
    public final JsonArray asArray() {
        return this instanceof JsonArray array ? array : JsonArray.EMPTY;
    }

    /** A string's content, "" for null, and compact JSON for anything else. */
    public final String asText() {
        if (this instanceof JsonString string) {
            return string.value();
        }
        return isNull() ? "" : toString();
    }

    public final boolean isNull() {
        return this instanceof JsonNull;
    }

    /** Compact JSON. */
    @Override
    public abstract String toString();

    /** The same as {@code equals}, without a virtual call for each value of a tree. */
    public final boolean matches(Json other) {
        if (this == other) {
            return true;
        } else if (this instanceof JsonString string) {
            return string.equals(other);
        } else if (this instanceof JsonObject object) {
            return object.equals(other);
        }
        return this instanceof JsonArray array
                ? array.equals(other)
                : this instanceof JsonNumber number && number.equals(other);
    }

    static boolean areEqual(Json[] first, Json[] second) {
        if (first.length != second.length) {
            return false;
        }
        for (int index = 0; index < first.length; index++) {
            if (!first[index].matches(second[index])) {
                return false;
            }
        }
        return true;
    }

    static int hashOf(Json[] values) {
        int hash = 1;
        for (Json value : values) {
            hash = 31 * hash + hashOf(value);
        }
        return hash;
    }

    private static int hashOf(Json value) {
        if (value instanceof JsonString string) {
            return string.hashCode();
        }
        return value instanceof JsonObject object ? object.hashCode() : value.hashCode();
    }

    /** An order in which equal trees are equal. A sorted map keeps its speed where users can give many keys one hash. */
    public static int compare(Json first, Json second) {
        if (first == second) {
            return 0;
        } else if (first instanceof JsonString one && second instanceof JsonString other) {
            return one.value().compareTo(other.value());
        } else if (first instanceof JsonObject one && second instanceof JsonObject other) {
            int order = one.size() - other.size();
            for (int index = 0; order == 0 && index < one.size(); index++) {
                order = one.keyAt(index).compareTo(other.keyAt(index));
                order = order != 0 ? order : compare(one.valueAt(index), other.valueAt(index));
            }
            return order;
        } else if (first instanceof JsonArray one && second instanceof JsonArray other) {
            int order = one.size() - other.size();
            for (int index = 0; order == 0 && index < one.size(); index++) {
                order = compare(one.get(index), other.get(index));
            }
            return order;
        } else if (first instanceof JsonNumber one && second instanceof JsonNumber other) {
            int order = Long.compare(one.longValue(), other.longValue());
            return order != 0 ? order : Double.compare(one.doubleValue(), other.doubleValue());
        }
        return rankOf(first) - rankOf(second);
    }

    private static int rankOf(Json value) {
        if (value instanceof JsonBoolean flag) {
            return flag.value() ? 2 : 1;
        }
        return value instanceof JsonNumber
                ? 3
                : value instanceof JsonString
                        ? 4
                        : value instanceof JsonArray ? 5 : value instanceof JsonObject ? 6 : 0;
    }

    /** How many values it is made of, itself included. */
    public long valueCount() {
        long count = 1;
        if (this instanceof JsonObject object) {
            for (int index = 0; index < object.size(); index++) {
                count += object.valueAt(index).valueCount();
            }
        } else if (this instanceof JsonArray array) {
            for (Json item : array) {
                count += item.valueCount();
            }
        }
        return count;
    }
}
