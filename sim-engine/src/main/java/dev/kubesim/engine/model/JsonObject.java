package dev.kubesim.engine.model;

import static com.google.common.base.Preconditions.checkArgument;
import static java.util.Objects.requireNonNull;

import com.google.common.primitives.Ints;
import dev.kubesim.engine.text.Timestamps;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * An immutable JSON object with sorted keys.
 *
 * <p>Readers give Go's zero value for a field that is absent or of another type, so Kubernetes' rules translate
 * directly. Writers return this same object when nothing changes, which keeps structure shared.
 */
public final class JsonObject extends Json implements Comparable<JsonObject> {
    public static final JsonObject EMPTY = new JsonObject(Shape.of(new String[0]), new Json[0]);

    private final Shape shape;
    private final Json[] values;
    private int hash;

    private JsonObject(Shape shape, Json[] values) {
        this.shape = shape;
        this.values = values;
    }

    /** Takes keys and values in turn. Values are converted by {@link Json#of}; a Java null leaves its field out. */
    public static JsonObject of(@Nullable Object... keysAndValues) {
        checkArgument(keysAndValues.length % 2 == 0, "a key has no value");
        Layout layout = Layout.of(keysAndValues);
        Json[] values = new Json[layout.shape.keys.length];
        for (int index = 0; index < layout.places.length; index++) {
            Object value = keysAndValues[2 * index + 1];
            if (value == null) {
                return ofPresent(keysAndValues);
            }
            values[layout.places[index]] = Json.of(value);
        }
        return values.length == 0 ? EMPTY : new JsonObject(layout.shape, values);
    }

    private static JsonObject ofPresent(@Nullable Object[] keysAndValues) {
        Map<Object, Object> fields = new LinkedHashMap<>();
        for (int index = 0; index < keysAndValues.length; index += 2) {
            Object value = keysAndValues[index + 1];
            fields.compute(requireNonNull(keysAndValues[index]), (key, earlier) -> value);
        }
        return copyOf(fields);
    }

    public static JsonObject copyOf(Map<?, ?> fields) {
        Object[] keysAndValues = new Object[2 * fields.size()];
        int next = 0;
        for (Map.Entry<?, ?> field : fields.entrySet()) {
            keysAndValues[next++] = field.getKey();
            keysAndValues[next++] = Json.of(field.getValue());
        }
        return of(keysAndValues);
    }

    public int size() {
        return values.length;
    }

    public boolean isEmpty() {
        return values.length == 0;
    }

    public List<String> keys() {
        return Collections.unmodifiableList(Arrays.asList(shape.keys));
    }

    public String keyAt(int index) {
        return shape.keys[index];
    }

    public Json valueAt(int index) {
        return values[index];
    }

    public void forEach(BiConsumer<String, Json> action) {
        for (int index = 0; index < values.length; index++) {
            action.accept(shape.keys[index], values[index]);
        }
    }

    /** Whether the other object has just these keys, so that its values stand at the same indexes. */
    public boolean hasSameKeys(JsonObject other) {
        return shape.equals(other.shape);
    }

    /** Equal for objects that have the same keys. */
    public int hashOfKeys() {
        return shape.hashCode();
    }

    /** The value, or Java's null when absent, for those who must tell that from JSON's null. */
    public @Nullable Json find(String key) {
        int index = shape.indexOf(key);
        return index < 0 ? null : values[index];
    }

    /** True also for a field that is explicitly null. */
    public boolean has(String key) {
        return shape.indexOf(key) >= 0;
    }

    /** The value, or {@link JsonNull#NULL} when absent. */
    public Json get(String key) {
        int index = shape.indexOf(key);
        return index < 0 ? JsonNull.NULL : values[index];
    }

    /** The object that a chain of keys leads to, or the empty object. */
    public JsonObject at(String... path) {
        JsonObject object = this;
        for (String key : path) {
            object = object.object(key);
        }
        return object;
    }

    public JsonObject object(String key) {
        return get(key).asObject();
    }

    public JsonArray array(String key) {
        return get(key).asArray();
    }

    public String string(String key) {
        return string(key, "");
    }

    public String string(String key, String absent) {
        return get(key) instanceof JsonString string ? string.value() : absent;
    }

    public int integer(String key) {
        return integer(key, 0);
    }

    public int integer(String key, int absent) {
        return Ints.saturatedCast(longInteger(key, absent));
    }

    public long longInteger(String key, long absent) {
        return get(key) instanceof JsonNumber number ? number.longValue() : absent;
    }

    public boolean bool(String key) {
        return bool(key, false);
    }

    public boolean bool(String key, boolean absent) {
        return get(key) instanceof JsonBoolean flag ? flag.value() : absent;
    }

    /** An RFC 3339 field, in milliseconds since the epoch. */
    public OptionalLong time(String key) {
        String text = string(key);
        return text.isEmpty() ? OptionalLong.empty() : OptionalLong.of(Timestamps.parse(text));
    }

    public List<JsonObject> objects(String key) {
        return array(key).view(Function.identity());
    }

    public List<String> strings(String key) {
        JsonArray array = array(key);
        String[] texts = new String[array.size()];
        for (int index = 0; index < texts.length; index++) {
            texts[index] = array.get(index).asText();
        }
        return List.of(texts);
    }

    /** A sorted, mutable copy of the fields. */
    public SortedMap<String, Json> toMap() {
        SortedMap<String, Json> map = new TreeMap<>();
        forEach(map::put);
        return map;
    }

    /** Sets a field, converted by {@link Json#of}. A Java null removes it. */
    public JsonObject with(String key, @Nullable Object value) {
        if (value == null) {
            return without(key);
        }
        Json json = Json.of(value);
        int index = shape.indexOf(key);
        if (index < 0) {
            Shape wider = shape.toggle(key);
            return new JsonObject(wider, inserted(values, wider.indexOf(key), json));
        }
        if (values[index].matches(json)) {
            return this;
        }
        Json[] changed = values.clone();
        changed[index] = json;
        return new JsonObject(shape, changed);
    }

    /** Sets a field only where it is absent or null. */
    public JsonObject withDefault(String key, Object value) {
        return get(key).isNull() ? with(key, value) : this;
    }

    /** Go's {@code omitempty}: removes the field when the value is "", 0, false, null, [] or {}. */
    public JsonObject withUnlessEmpty(String key, @Nullable Object value) {
        Json json = Json.of(value);
        return isZero(json) ? without(key) : with(key, json);
    }

    private static boolean isZero(Json json) {
        if (json instanceof JsonString string) {
            return string.value().isEmpty();
        } else if (json instanceof JsonObject object) {
            return object.isEmpty();
        } else if (json instanceof JsonArray array) {
            return array.isEmpty();
        }
        return json.isNull() || json == JsonBoolean.FALSE || json.matches(JsonNumber.of(0L));
    }

    public JsonObject withAll(JsonObject other) {
        if (isEmpty() || other.isEmpty()) {
            return isEmpty() ? other : this;
        }
        Object[] keysAndValues = new Object[2 * (size() + other.size())];
        copyTo(keysAndValues, 0);
        other.copyTo(keysAndValues, 2 * size());
        JsonObject result = of(keysAndValues);
        return result.equals(this) ? this : result;
    }

    private void copyTo(Object[] keysAndValues, int start) {
        for (int index = 0; index < values.length; index++) {
            keysAndValues[start + 2 * index] = shape.keys[index];
            keysAndValues[start + 2 * index + 1] = values[index];
        }
    }

    public JsonObject without(String key) {
        int index = shape.indexOf(key);
        return index < 0 ? this : new JsonObject(shape.toggle(key), removed(values, index));
    }

    /** Changes a nested object, which is created when absent. */
    public JsonObject update(String key, UnaryOperator<JsonObject> change) {
        return with(key, change.apply(object(key)));
    }

    public JsonObject updateIfPresent(String key, UnaryOperator<JsonObject> change) {
        return get(key) instanceof JsonObject object ? with(key, change.apply(object)) : this;
    }

    /** Changes each object of an array, if there is one. */
    public JsonObject updateEach(String key, UnaryOperator<JsonObject> change) {
        return get(key) instanceof JsonArray array ? with(key, array.map(item -> change.apply(item.asObject()))) : this;
    }

    public JsonObject mapValues(BiFunction<String, Json, Json> change) {
        Json[] changed = values;
        for (int index = 0; index < values.length; index++) {
            Json value = change.apply(shape.keys[index], values[index]);
            if (value != values[index]) {
                changed = changed == values ? values.clone() : changed;
                changed[index] = value;
            }
        }
        return changed == values ? this : new JsonObject(shape, changed);
    }

    public Editor edit() {
        return new Editor(this);
    }

    /** Replaces or removes several of an object's values by their indexes, for the price of one copy. */
    public static final class Editor {
        private final JsonObject original;
        private @Nullable Json[] values;
        private int removed;

        private Editor(JsonObject original) {
            this.original = original;
            this.values = original.values;
        }

        /** Call it at most once for an index. A Java null removes the field. */
        public void set(int index, @Nullable Json value) {
            if (value != values[index]) {
                values = values == original.values ? values.clone() : values;
                values[index] = value;
                removed += value == null ? 1 : 0;
            }
        }

        /** The original object if nothing was changed. */
        public JsonObject finish() {
            if (values == original.values) {
                return original;
            }
            if (removed == 0) {
                return new JsonObject(original.shape, values);
            }
            Object[] keysAndValues = new Object[2 * (values.length - removed)];
            int next = 0;
            for (int index = 0; index < values.length; index++) {
                if (values[index] != null) {
                    keysAndValues[next++] = original.keyAt(index);
                    keysAndValues[next++] = values[index];
                }
            }
            return of(keysAndValues);
        }
    }

    private static Json[] inserted(Json[] items, int index, Json item) {
        Json[] longer = new Json[items.length + 1];
        System.arraycopy(items, 0, longer, 0, index);
        System.arraycopy(items, index, longer, index + 1, items.length - index);
        longer[index] = item;
        return longer;
    }

    private static Json[] removed(Json[] items, int index) {
        Json[] shorter = Arrays.copyOf(items, items.length - 1);
        System.arraycopy(items, index + 1, shorter, index, shorter.length - index);
        return shorter;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return this == other
                || (other instanceof JsonObject object
                        && shape.equals(object.shape)
                        && areEqual(values, object.values));
    }

    /** A hash table falls back on this where many keys have one hash. */
    @Override
    public int compareTo(JsonObject other) {
        return compare(this, other);
    }

    @Override
    public int hashCode() {
        if (hash == 0) {
            hash = 31 * shape.hashCode() + hashOf(values);
        }
        return hash;
    }

    @Override
    public String toString() {
        return JsonText.compact(this);
    }
}
