package dev.kubesim.engine.apiserver.openapi;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Splitter;
import com.google.common.base.Suppliers;
import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import dev.kubesim.engine.apiserver.schema.ApiResource;
import dev.kubesim.engine.apiserver.schema.BuiltInApi;
import dev.kubesim.engine.apiserver.schema.Field;
import dev.kubesim.engine.apiserver.schema.Schema;
import dev.kubesim.engine.apiserver.schema.Struct;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.Kind;
import dev.kubesim.engine.model.Resource;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Supplier;

/** Collects the named types that some resources use, directly or not. */
final class Definitions {
    private static final JsonObject STRING = JsonObject.of("type", "string");

    /** Each built-in type's schema in each dialect, built once for the JVM and shared by every document. */
    private static final Map<Dialect, Supplier<Map<String, JsonObject>>> BUILT_IN = Maps.toMap(
            Arrays.asList(Dialect.values()),
            dialect -> Suppliers.memoize(() -> BuiltInApi.structs().stream()
                    .collect(ImmutableMap.toImmutableMap(Struct::name, type -> dialect.schema(described(type))))));

    private final Dialect dialect;
    private final SortedMap<String, JsonObject> schemas = new TreeMap<>();

    Definitions(Dialect dialect) {
        this.dialect = dialect;
    }

    JsonObject toJson() {
        return JsonObject.copyOf(schemas);
    }

    /** Adds a built-in type, and returns a reference to it. */
    JsonObject add(Schema schema) {
        Struct type = schema.struct();
        if (schema.shape() == Schema.Shape.LIST || schema.shape() == Schema.Shape.MAP) {
            add(schema.element());
        } else if (!type.name().isEmpty() && !schemas.containsKey(type.name())) {
            schemas.put(
                    type.name(),
                    requireNonNull(requireNonNull(BUILT_IN.get(dialect)).get().get(type.name())));
            type.fields().forEach(field -> add(field.schema()));
        }
        return dialect.reference(type.name());
    }

    /** Adds a resource's own type, and returns a reference to it. */
    JsonObject add(ApiResource resource) {
        Schema schema = resource.schema();
        if (!schema.struct().name().isEmpty()) {
            return add(schema);
        }
        Kind<Resource> kind = resource.kind();
        String name = String.join(".", Lists.reverse(Splitter.on('.').splitToList(kind.group()))) + "." + kind.version()
                + "." + kind.name();
        Struct typeMeta = BuiltInApi.schemaOf("v1", "Pod").orElseThrow().struct();
        JsonObject known = JsonObject.of(
                        "metadata",
                        JsonObject.of("$ref", BuiltInApi.objectMeta().struct().name()))
                .with("apiVersion", STRING.with("description", Descriptions.of(typeMeta, "apiVersion")))
                .with("kind", STRING.with("description", Descriptions.of(typeMeta, "kind")));
        add(BuiltInApi.objectMeta());
        schemas.put(
                name,
                dialect.schema(schema.facts()
                        .update("properties", properties -> properties.withAll(known))
                        .with(Operations.KIND_EXTENSION, List.of(Operations.groupVersionKind(kind)))));
        return dialect.reference(name);
    }

    private static JsonObject described(Struct type) {
        Map<String, JsonObject> properties = new TreeMap<>();
        for (Field field : type.fields()) {
            properties.put(
                    field.name(), field.schema().facts().withUnlessEmpty("description", Descriptions.of(type, field)));
        }
        return type.facts()
                .withUnlessEmpty("properties", properties)
                .withUnlessEmpty("description", Descriptions.of(type, ""));
    }
}
