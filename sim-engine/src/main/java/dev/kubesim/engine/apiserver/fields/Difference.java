package dev.kubesim.engine.apiserver.fields;

import dev.kubesim.engine.apiserver.schema.Schema;
import dev.kubesim.engine.model.Json;
import dev.kubesim.engine.model.JsonNull;
import dev.kubesim.engine.model.JsonObject;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The paths at which two versions of a value differ.
 *
 * @param written those that are new or have another value
 * @param removed those that are gone
 */
record Difference(@Nullable JsonObject written, @Nullable JsonObject removed) {
    private static final Difference NONE = new Difference(null, null);

    /** The paths of whole objects that nobody can own. */
    private static final List<String> UNOWNED_METADATA = List.of(
            "name",
            "namespace",
            "uid",
            "resourceVersion",
            "generation",
            "creationTimestamp",
            "selfLink",
            "managedFields");

    /** Compares two whole objects, but for what identifies them. */
    static Difference ofObjects(Schema schema, JsonObject old, JsonObject updated) {
        Collector parts = new Collector();
        JsonObject before = old.isEmpty() ? schema.emptyObject() : old;
        parts.fields(
                schema,
                before,
                updated,
                field -> !List.of("apiVersion", "kind", "metadata").contains(field));
        Collector metadata = new Collector();
        metadata.fields(
                schema.child("metadata"),
                before.object("metadata"),
                updated.object("metadata"),
                field -> !UNOWNED_METADATA.contains(field));
        parts.add(Steps.toField("metadata"), metadata.result(false, false));
        return parts.result(false, false);
    }

    static JsonObject withoutUnowned(JsonObject object) {
        JsonObject metadata = object.object("metadata");
        for (String field : UNOWNED_METADATA) {
            metadata = metadata.without(field);
        }
        return object.without("apiVersion").without("kind").withUnlessEmpty("metadata", metadata);
    }

    /** Java's null is a value that is absent, and JSON's one that Go writes as null. */
    private static Difference of(Schema schema, @Nullable Json old, @Nullable Json updated) {
        if (Objects.equals(old, updated)) {
            return NONE;
        }
        Json before = old == null ? JsonNull.NULL : old;
        Json after = updated == null ? JsonNull.NULL : updated;
        Json sample = after.isNull() ? before : after;
        boolean comparable = before.isNull() || after.isNull() || before.getClass() == after.getClass();
        if (!comparable || !Steps.isDivisible(schema, sample)) {
            return updated == null ? new Difference(null, FieldSet.MEMBER) : new Difference(FieldSet.MEMBER, null);
        }
        Collector parts = new Collector();
        if (sample instanceof JsonObject) {
            parts.fields(schema, before.asObject(), after.asObject(), field -> true);
        } else {
            parts.items(schema, before, after);
        }
        return parts.result(old == null, updated == null);
    }

    boolean isEmpty() {
        return written == null && removed == null;
    }

    private static final class Collector {
        private final Map<String, JsonObject> written = new LinkedHashMap<>();
        private final Map<String, JsonObject> removed = new LinkedHashMap<>();

        void fields(Schema schema, JsonObject old, JsonObject updated, Predicate<String> counts) {
            updated.forEach((field, value) -> {
                Json before = old.has(field) ? old.get(field) : null;
                if (value != before && counts.test(field)) {
                    addField(field, of(schema.child(field), before, value));
                }
            });
            old.forEach((field, value) -> {
                if (!updated.has(field) && counts.test(field)) {
                    addField(field, of(schema.child(field), value, null));
                }
            });
        }

        void items(Schema list, Json old, Json updated) {
            Map<String, Json> unmatched = Steps.items(list, old);
            Steps.items(list, updated)
                    .forEach((step, item) -> add(step, of(list.element(), unmatched.remove(step), item)));
            unmatched.forEach((step, item) -> add(step, of(list.element(), item, null)));
        }

        private void addField(String field, Difference part) {
            if (!part.isEmpty()) {
                add(Steps.toField(field), part);
            }
        }

        void add(String step, Difference part) {
            if (part.written() != null) {
                written.put(step, part.written());
            }
            if (part.removed() != null) {
                removed.put(step, part.removed());
            }
        }

        Difference result(boolean isNew, boolean isGone) {
            return new Difference(FieldSet.of(isNew, written), FieldSet.of(isGone, removed));
        }
    }
}
