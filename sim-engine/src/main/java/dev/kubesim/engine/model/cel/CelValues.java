package dev.kubesim.engine.model.cel;

import com.google.common.collect.ForwardingMap;
import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Maps;
import com.google.common.primitives.UnsignedLong;
import dev.cel.common.types.CelType;
import dev.cel.common.types.SimpleType;
import dev.cel.common.values.CelByteString;
import dev.cel.common.values.NullValue;
import dev.cel.common.values.StructValue;
import dev.kubesim.engine.model.Json;
import dev.kubesim.engine.model.JsonArray;
import dev.kubesim.engine.model.JsonBoolean;
import dev.kubesim.engine.model.JsonNull;
import dev.kubesim.engine.model.JsonNumber;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.JsonString;
import dev.kubesim.engine.model.Quantity;
import dev.kubesim.engine.model.View;
import dev.kubesim.engine.text.BadInputException;
import dev.kubesim.engine.text.Durations;
import dev.kubesim.engine.text.Work;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.OffsetDateTime;
import java.util.Base64;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Turns trees into CEL's values and back. Maps keep their keys sorted, so iteration is the same on every run. */
public final class CelValues {
    private CelValues() {}

    /** An object whose fields are worked out when they are first read, as a policy's {@code variables} are. */
    public static Object lazyObject(Set<String> fields, Function<String, Object> valueOf, Work work) {
        return new LazyObject(fields, valueOf, work);
    }

    /** A map whose values are worked out when they are first read. */
    public static Object lazyMap(Set<String> keys, Function<String, Json> valueOf, Work work) {
        Map<Object, Object> known = new LinkedHashMap<>();
        return TreeViews.map(
                () -> Maps.asMap(
                        new LinkedHashSet<Object>(keys),
                        key -> known.computeIfAbsent(
                                key, unused -> of(valueOf.apply(key.toString()), JsonObject.EMPTY, work))),
                work);
    }

    /** A map of maps in which a key that is absent has the empty map. */
    public static Object mapOfMaps(SortedMap<String, ? extends SortedMap<String, ?>> maps) {
        Map<String, Object> entries = Collections.unmodifiableMap(maps);
        return new ForwardingMap<String, Object>() {
            @Override
            protected Map<String, Object> delegate() {
                return entries;
            }

            @Override
            public Object get(@Nullable Object key) {
                return key instanceof String ? entries.getOrDefault(key, ImmutableMap.of()) : ImmutableMap.of();
            }
        };
    }

    public static Object quantity(Quantity quantity) {
        return new Opaque(QuantityLibrary.TYPE, quantity);
    }

    public static Object semver(Semver version) {
        return new Opaque(SemverLibrary.TYPE, version);
    }

    static Object of(@Nullable Object value, JsonObject schema, Work work) {
        if (value instanceof Supplier<?> lazy) {
            return of(lazy.get(), schema, work);
        } else if (schema.string("type").equals(SchemaTypes.OPTIONAL)) {
            return value == null || value == JsonNull.NULL
                    ? Optional.empty()
                    : Optional.of(of(value, schema.object("items"), work));
        } else if (value instanceof View view) {
            return of(view.json(), schema, work);
        } else if (value instanceof JsonObject object) {
            return TreeViews.map(() -> ofObject(object, schema, work), work);
        } else if (value instanceof JsonArray array) {
            return TreeViews.list(array.size(), index -> of(array.get(index), schema.object("items"), work), work);
        } else if (value instanceof JsonString string) {
            work.charge(schema.has("format") ? 2000 + 100L * string.value().length() : 0);
            return ofString(string.value(), schema.string("format"));
        } else if (value instanceof JsonNumber number) {
            return number.isIntegral() && !schema.string("type").equals("number")
                    ? (Object) number.longValue()
                    : (Object) number.doubleValue();
        } else if (value instanceof JsonBoolean flag) {
            return flag.value();
        }
        return value == null || value == JsonNull.NULL ? NullValue.NULL_VALUE : value;
    }

    private static Map<Object, Object> ofObject(JsonObject object, JsonObject schema, Work work) {
        Map<Object, Object> fields = new LinkedHashMap<>();
        JsonObject properties = schema.object("properties");
        object.forEach((name, value) -> {
            work.charge(4L * name.length());
            if (!properties.has(name)) {
                fields.put(name, of(value, schema.object("additionalProperties"), work));
            } else if (!value.isNull()) {
                Object converted = of(value, properties.object(name), work);
                SchemaTypes.spellings(name).forEach(spelling -> fields.put(spelling, converted));
            }
        });
        return fields;
    }

    /** What another expression has built is charged for as a tree is.  */
    private static Object viewOf(Object value, Work work) {
        if (TreeViews.isView(value)) {
            return value;
        } else if (value instanceof List<?> items) {
            return TreeViews.list(items.size(), index -> viewOf(items.get(index), work), work);
        } else if (value instanceof Map<?, ?> map) {
            return TreeViews.map(
                    () -> new LinkedHashMap<>(Maps.transformValues(map, field -> viewOf(field, work))), work);
        }
        return value;
    }

    private static Object ofString(String text, String format) {
        try {
            return switch (format) {
                case "byte" -> CelByteString.of(Base64.getDecoder().decode(text));
                case "duration" -> Duration.ofMillis(Durations.parse(text));
                case "date" -> OffsetDateTime.parse(text + "T00:00:00Z").toInstant();
                case "date-time" -> OffsetDateTime.parse(text).toInstant();
                default -> text;
            };
        } catch (IllegalArgumentException | DateTimeException e) {
            throw new BadInputException("Invalid " + format + " formatted string " + text, e);
        }
    }

    static Json toJson(Object value, Work work) {
        work.charge(100);
        if (value instanceof NullValue) {
            return JsonNull.NULL;
        } else if (value instanceof Optional<?> optional) {
            return optional.map(present -> toJson(present, work)).orElse(JsonNull.NULL);
        } else if (value instanceof Map<?, ?> map) {
            SortedMap<String, Json> fields = new TreeMap<>();
            map.forEach((key, field) -> fields.put(key.toString(), toJson(field, work)));
            return JsonObject.copyOf(fields);
        } else if (value instanceof Collection<?> items) {
            return Json.of(items.stream().map(item -> toJson(item, work)).toList());
        } else if (value instanceof CelByteString bytes) {
            return Json.of(Base64.getEncoder().encodeToString(bytes.toByteArray()));
        } else if (value instanceof Duration duration) {
            return Json.of(Durations.format(duration.toMillis()));
        } else if (value instanceof UnsignedLong unsigned && unsigned.longValue() >= 0) {
            return Json.of(unsigned.longValue());
        } else if (value instanceof CelType type) {
            return Json.of(type.name());
        }
        return Json.of(value instanceof Number || value instanceof Boolean ? value : value.toString());
    }

    @SuppressWarnings("Immutable") // It only remembers what it has worked out, within one evaluation.
    private static final class LazyObject extends StructValue<String, LazyObject> {
        private final Set<String> fields;
        private final Function<String, Object> valueOf;
        private final Work work;
        private final Map<String, Object> known = new LinkedHashMap<>();
        private final Set<String> underWay = new LinkedHashSet<>();

        LazyObject(Set<String> fields, Function<String, Object> valueOf, Work work) {
            this.work = work;
            this.fields = fields;
            this.valueOf = valueOf;
        }

        @Override
        public Object select(String field) {
            return find(field).orElseThrow(() -> new BadInputException("no such key: " + field));
        }

        @Override
        public Optional<Object> find(String field) {
            if (fields.contains(field) && !known.containsKey(field)) {
                if (!underWay.add(field)) {
                    throw new BadInputException("the value of " + field + " depends on itself");
                }
                try {
                    known.put(
                            field, TreeViews.shielded(viewOf(of(valueOf.apply(field), JsonObject.EMPTY, work), work)));
                } finally {
                    underWay.remove(field);
                }
            }
            return Optional.ofNullable(known.get(field));
        }

        @Override
        public LazyObject value() {
            return this;
        }

        @Override
        public boolean isZeroValue() {
            return fields.isEmpty();
        }

        @Override
        public CelType celType() {
            return SimpleType.DYN;
        }

        @Override
        public String toString() {
            return fields.toString();
        }
    }
}
