package dev.kubesim.engine.apiserver.custom;

import dev.kubesim.engine.model.Json;
import dev.kubesim.engine.model.JsonNull;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.Trees;
import dev.kubesim.engine.text.Work;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** One node of a definition's {@code openAPIV3Schema}, which Kubernetes calls JSONSchemaProps. */
record Props(JsonObject json) {
    static final String PRESERVE_UNKNOWN = "x-kubernetes-preserve-unknown-fields";
    static final String EMBEDDED = "x-kubernetes-embedded-resource";
    static final String INT_OR_STRING = "x-kubernetes-int-or-string";
    static final String LIST_TYPE = "x-kubernetes-list-type";
    static final String LIST_KEYS = "x-kubernetes-list-map-keys";
    static final String RULES = "x-kubernetes-validations";

    /** The fields of a whole object that the server knows without being told. */
    static final List<String> RESOURCE_FIELDS = List.of("apiVersion", "kind", "metadata");

    String type() {
        return json.string("type");
    }

    Props items() {
        return new Props(json.object("items"));
    }

    /** The schema of what stands under a key, if the key is a property or the object is a map. */
    Optional<Props> child(String key) {
        Json child = json.object("properties").has(key)
                ? json.object("properties").get(key)
                : json.get("additionalProperties");
        return child instanceof JsonObject node ? Optional.of(new Props(node)) : Optional.empty();
    }

    boolean hasProperty(String key) {
        return json.object("properties").has(key);
    }

    boolean isNullable() {
        return json.bool("nullable");
    }

    boolean isEmbeddedResource() {
        return json.bool(EMBEDDED);
    }

    boolean preservesUnknownFields() {
        return json.bool(PRESERVE_UNKNOWN);
    }

    Json defaultValue() {
        return json.get("default");
    }

    boolean hasRulesAnywhere(Work work) {
        work.charge(300);
        return json.has(RULES)
                || json.object("properties").keys().stream()
                        .anyMatch(key -> child(key)
                                .filter(child -> child.hasRulesAnywhere(work))
                                .isPresent())
                || Stream.of("items", "additionalProperties")
                        .anyMatch(key ->
                                json.get(key) instanceof JsonObject node && new Props(node).hasRulesAnywhere(work));
    }

    /** What identifies an item of a set or a map list. */
    Json identityOf(Json item, Work work) {
        if (!json.string(LIST_TYPE).equals("map")) {
            Trees.charge(work, item, 100, 2);
            return item;
        }
        Map<String, Json> key = new TreeMap<>();
        for (String field : json.strings(LIST_KEYS)) {
            work.charge(200);
            Optional.ofNullable(item.asObject().find(field)).ifPresent(value -> key.put(field, value));
        }
        key.values().forEach(value -> Trees.charge(work, value, 100, 2));
        return JsonObject.copyOf(key);
    }

    /** Gives each item of a list its former self. Only the items of a map list have one. */
    UnaryOperator<Json> correlation(Json oldList, Work work) {
        Map<Json, Json> oldItems = new TreeMap<>(Json::compare);
        if (json.string(LIST_TYPE).equals("map")) {
            oldList.asArray().forEach(item -> oldItems.putIfAbsent(identityOf(item, work), item));
        }
        return item ->
                oldItems.isEmpty() ? JsonNull.NULL : oldItems.getOrDefault(identityOf(item, work), JsonNull.NULL);
    }
}
