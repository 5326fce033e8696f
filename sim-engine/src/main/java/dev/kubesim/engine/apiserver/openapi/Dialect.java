package dev.kubesim.engine.apiserver.openapi;

import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.JsonString;
import java.util.List;

/** The two versions of OpenAPI, and how each writes a schema. */
enum Dialect {
    V2("#/definitions/"),
    V3("#/components/schemas/");

    /** What version 2, or kubectl's reader of it, cannot express. */
    private static final List<String> NOT_IN_V2 =
            List.of("oneOf", "anyOf", "allOf", "not", "nullable", "default", "enum");

    private final String referencePrefix;

    Dialect(String referencePrefix) {
        this.referencePrefix = referencePrefix;
    }

    JsonObject reference(String typeName) {
        return JsonObject.of("$ref", referencePrefix + typeName);
    }

    /** Turns a schema whose references are bare type names into one of this version. */
    JsonObject schema(JsonObject facts) {
        JsonObject schema = facts.updateIfPresent("items", this::schema)
                .updateIfPresent("additionalProperties", this::schema)
                .updateIfPresent(
                        "properties",
                        properties -> properties.mapValues((name, property) -> schema(property.asObject())));
        schema = this == V2 ? simplified(schema) : schema;
        if (!(schema.get("$ref") instanceof JsonString name)) {
            return schema;
        }
        // Version 3 ignores whatever stands beside a reference.
        return this == V3 && schema.size() > 1
                ? schema.without("$ref").with("allOf", List.of(reference(name.value())))
                : schema.withAll(reference(name.value()));
    }

    private static JsonObject simplified(JsonObject schema) {
        JsonObject simple = schema.has("oneOf") && !schema.has("type") ? schema.with("type", "string") : schema;
        if (schema.bool("nullable") || schema.bool("x-kubernetes-preserve-unknown-fields")) {
            simple = simple.without("type").without("properties").without("items");
        }
        for (String keyword : NOT_IN_V2) {
            simple = simple.without(keyword);
        }
        return simple;
    }
}
