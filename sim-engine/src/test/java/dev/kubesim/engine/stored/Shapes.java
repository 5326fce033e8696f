package dev.kubesim.engine.stored;

import static com.google.common.base.Preconditions.checkArgument;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonTypeName;
import com.fasterxml.jackson.annotation.JsonValue;
import com.google.common.collect.ImmutableMap;
import com.google.common.collect.ImmutableSet;
import com.google.common.primitives.Primitives;
import com.google.common.reflect.TypeToken;
import dev.kubesim.engine.kernel.Deferred;
import dev.kubesim.engine.kernel.StateCodec;
import dev.kubesim.engine.kernel.Stored;
import dev.kubesim.engine.model.Json;
import dev.kubesim.engine.model.JsonArray;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.text.Bytes;
import java.lang.annotation.Annotation;
import java.lang.reflect.AnnotatedElement;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Lists what {@link StateCodec} stores for classes. It refuses a type whose stored form it cannot be sure of. */
public final class Shapes {
    private static final ImmutableMap<Class<?>, String> LEAVES = ImmutableMap.<Class<?>, String>builder()
            .put(String.class, "string")
            .put(char.class, "string")
            .put(boolean.class, "boolean")
            .put(int.class, "int")
            .put(long.class, "long")
            .put(double.class, "double")
            .put(Bytes.class, "bytes")
            .put(Json.class, "tree")
            .put(JsonObject.class, "tree object")
            .put(JsonArray.class, "tree list")
            .put(Deferred.class, "deferred")
            .buildOrThrow();

    private static final ImmutableSet<Class<?>> UNDERSTOOD = ImmutableSet.of(
            JsonProperty.class, JsonTypeName.class, com.fasterxml.jackson.annotation.JsonTypeInfo.class);

    private final Listing listing = new Listing();
    private final Map<String, Class<?>> named = new LinkedHashMap<>();

    /** The types that are being listed, and where: one that is met again inside itself refers back. */
    private final Map<Class<?>, String> open = new LinkedHashMap<>();

    public Listing listing() {
        return listing;
    }

    /** Lists a type under the prefix and its {@link Stored} name, and returns that path. */
    public String addNamed(String prefix, Class<?> type) {
        String path = prefix + StateCodec.nameOf(type);
        Class<?> earlier = named.putIfAbsent(path, type);
        checkArgument(earlier == null || earlier.equals(type), "%s and %s are both %s", earlier, type, path);
        if (earlier == null) {
            Map<Class<?>, String> outer = ImmutableMap.copyOf(open);
            open.clear();
            addContents(path, TypeToken.of(type));
            open.putAll(outer);
        }
        return path;
    }

    public void add(String path, Class<?> type) {
        add(path, TypeToken.of(type));
    }

    private void add(String path, TypeToken<?> type) {
        Class<?> raw = Primitives.unwrap(type.getRawType());
        Optional<Method> standIn = valueMethod(raw);
        if (LEAVES.containsKey(raw)) {
            listing.add(path, LEAVES.get(raw));
        } else if (raw.isEnum()) {
            Stream.of(raw.getEnumConstants())
                    .forEach(constant -> listing.add(
                            path, "=" + StateCodec.toJson(constant, raw).asText()));
        } else if (standIn.isPresent()) {
            add(path, type.resolveType(standIn.get().getGenericReturnType()));
        } else if (Map.class.isAssignableFrom(raw)) {
            listing.add(path, "map");
            add(path + "/(key)", type.resolveType(Map.class.getTypeParameters()[0]));
            add(path + "/*", type.resolveType(Map.class.getTypeParameters()[1]));
        } else if (Collection.class.isAssignableFrom(raw)) {
            listing.add(path, "list");
            add(path + "/*", type.resolveType(Collection.class.getTypeParameters()[0]));
        } else if (raw.isArray() && raw != byte[].class) {
            listing.add(path, "list");
            add(path + "/*", raw.getComponentType());
        } else if (raw.isSealed() && raw.isAnnotationPresent(Stored.class)) {
            listing.add(path, "like " + addNamed("type/", raw));
        } else if (open.containsKey(raw)) {
            listing.add(path, "like " + open.get(raw));
        } else {
            addContents(path, type);
        }
    }

    private void addContents(String path, TypeToken<?> type) {
        Class<?> raw = type.getRawType();
        open.put(raw, path);
        if (raw.isSealed()) {
            listing.add(path, "cases");
            cases(raw).forEach(each -> addFields(path + "/@type=" + caseName(each), TypeToken.of(each)));
        } else {
            addFields(path, type);
        }
        open.remove(raw);
    }

    private void addFields(String path, TypeToken<?> type) {
        Class<?> raw = type.getRawType();
        checkArgument(
                raw.getName().startsWith("dev.kubesim.") && !raw.isInterface(),
                "%s cannot be stored, at %s",
                raw,
                path);
        listing.add(path, "object");
        for (Class<?> owner = raw; owner != Object.class; owner = owner.getSuperclass()) {
            requireUnderstood(owner);
            for (Field field : owner.getDeclaredFields()) {
                if ((field.getModifiers() & (Modifier.STATIC | Modifier.TRANSIENT)) == 0) {
                    String fieldPath = path + "/" + nameOf(field);
                    add(fieldPath, type.resolveType(field.getGenericType()));
                    if (field.getAnnotatedType().isAnnotationPresent(Nullable.class)) {
                        listing.add(fieldPath, "null");
                    }
                }
            }
        }
    }

    private static Stream<Class<?>> cases(Class<?> type) {
        return type.isSealed() ? Stream.of(type.getPermittedSubclasses()).flatMap(Shapes::cases) : Stream.of(type);
    }

    /** Without one, Jackson would store the name of the class. */
    private static String caseName(Class<?> type) {
        JsonTypeName name = type.getAnnotation(JsonTypeName.class);
        checkArgument(name != null, "%s needs a @JsonTypeName", type);
        return name.value();
    }

    private static String nameOf(Field field) {
        requireUnderstood(field);
        JsonProperty property = field.getAnnotation(JsonProperty.class);
        return property == null ? field.getName() : property.value();
    }

    private static Optional<Method> valueMethod(Class<?> type) {
        return Stream.of(type.getDeclaredMethods())
                .filter(method -> method.isAnnotationPresent(JsonValue.class))
                .findFirst();
    }

    private static void requireUnderstood(AnnotatedElement element) {
        for (Annotation annotation : element.getAnnotations()) {
            Class<?> type = annotation.annotationType();
            checkArgument(
                    !type.getName().contains(".jackson.") || UNDERSTOOD.contains(type),
                    "the listing cannot tell what %s does to %s",
                    type,
                    element);
        }
    }
}
