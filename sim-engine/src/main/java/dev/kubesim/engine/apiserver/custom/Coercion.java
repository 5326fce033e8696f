package dev.kubesim.engine.apiserver.custom;

import dev.kubesim.engine.apiserver.schema.BuiltInApi;
import dev.kubesim.engine.apiserver.schema.Decoder;
import dev.kubesim.engine.apiserver.store.ObjectStore;
import dev.kubesim.engine.apiserver.store.TreeSize;
import dev.kubesim.engine.model.Json;
import dev.kubesim.engine.model.JsonArray;
import dev.kubesim.engine.model.JsonNull;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.Trees;
import dev.kubesim.engine.text.BadInputException;
import dev.kubesim.engine.text.Work;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Consumer;

/** Fits an object to its schema: drops the fields that the schema does not know, and fills in its defaults. */
final class Coercion {
    /** A default inside a long list's items is repeated for each, so a small request could become a vast object. */
    private static final long MAX_DEFAULTED_BYTES = ObjectStore.MAX_OBJECT_BYTES * 2;

    private final Consumer<String> unknownFields;
    private final Work work;
    private long defaultedBytes;

    private Coercion(Consumer<String> unknownFields, Work work) {
        this.work = work;
        this.unknownFields = unknownFields;
    }

    /** @throws BadInputException if the metadata of the object, or of one embedded in it, are malformed */
    static JsonObject ofResource(Props schema, JsonObject object, Consumer<String> unknownFields, Work work) {
        return new Coercion(unknownFields, work).object(schema, object, true, false, "");
    }

    static Json ofValue(Props schema, Json value, Consumer<String> unknownFields, Work work) {
        return new Coercion(unknownFields, work).value(schema, value, false, "");
    }

    /** A list that preserves unknown fields preserves those of its items. */
    private Json value(Props schema, Json value, boolean inPreservingList, String path) {
        work.charge(100 + path.length() / 4);
        boolean preserves = inPreservingList || schema.preservesUnknownFields();
        if (value instanceof JsonObject object) {
            return object(schema, object, schema.isEmbeddedResource(), preserves, path.isEmpty() ? "" : path + ".");
        } else if (!(value instanceof JsonArray)) {
            return value;
        }
        Props items = schema.items();
        int[] next = {0};
        return value.asArray().map(item -> {
            Json given = item.isNull() && !items.isNullable() ? defaultOf(items) : item;
            return value(items, given, preserves, path + "[" + next[0]++ + "]");
        });
    }

    private JsonObject object(Props schema, JsonObject object, boolean isResource, boolean preserves, String prefix) {
        boolean keepsUnknown =
                preserves || schema.preservesUnknownFields() || schema.json().bool("additionalProperties");
        SortedMap<String, Json> fields = new TreeMap<>();
        work.charge(300
                + (300L + prefix.length() / 4) * object.size()
                + 60L * schema.json().object("properties").size());
        object.forEach((key, given) -> {
            Optional<Props> child = schema.child(key);
            if (isResource && Props.RESOURCE_FIELDS.contains(key)) {
                fields.put(key, key.equals("metadata") ? metadata(given, prefix) : given);
            } else if (child.isPresent()) {
                boolean isMissing = given.isNull() && !child.get().isNullable();
                Json present = isMissing ? defaultOf(child.get()) : given;
                if (!isMissing || !present.isNull()) {
                    fields.put(key, value(child.get(), present, false, prefix + key));
                }
            } else if (keepsUnknown) {
                fields.put(key, given);
            } else {
                unknownFields.accept(prefix + key);
            }
        });
        schema.json().object("properties").forEach((key, node) -> {
            Props property = new Props(node.asObject());
            if (!fields.containsKey(key) && !property.defaultValue().isNull()) {
                fields.put(key, value(property, defaultOf(property), false, prefix + key));
            }
        });
        JsonObject coerced = JsonObject.copyOf(fields);
        return coerced.equals(object) ? object : coerced;
    }

    private Json defaultOf(Props schema) {
        Trees.charge(work, schema.defaultValue(), 20, 0);
        defaultedBytes += TreeSize.of(schema.defaultValue());
        if (defaultedBytes > MAX_DEFAULTED_BYTES) {
            throw new BadInputException(
                    "the schema's defaults add more than the limit of " + MAX_DEFAULTED_BYTES + " bytes");
        }
        return schema.defaultValue();
    }

    private Json metadata(Json given, String prefix) {
        Trees.charge(work, given, 20, 0);
        return Decoder.decode(
                BuiltInApi.objectMeta(),
                given,
                JsonNull.NULL,
                path -> unknownFields.accept(prefix + "metadata." + path));
    }
}
