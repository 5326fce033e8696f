package dev.kubesim.engine.apiserver.fields;

import com.google.common.collect.ImmutableSet;
import dev.kubesim.engine.apiserver.schema.Schema;
import dev.kubesim.engine.model.Json;
import dev.kubesim.engine.model.JsonArray;
import dev.kubesim.engine.model.JsonNull;
import dev.kubesim.engine.model.JsonObject;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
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
    private static final Difference WRITTEN = new Difference(FieldSet.MEMBER, null);
    private static final Difference REMOVED = new Difference(null, FieldSet.MEMBER);

    private static final Set<String> HEADER = ImmutableSet.of("apiVersion", "kind", "metadata");

    /** The metadata that nobody can own. */
    private static final Set<String> UNOWNED_METADATA = ImmutableSet.of(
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
        parts.fields(schema, before, updated, field -> !HEADER.contains(field));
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
            return updated == null ? REMOVED : WRITTEN;
        }
        Collector parts = new Collector();
        if (sample instanceof JsonObject) {
            parts.fields(schema, before.asObject(), after.asObject(), field -> true);
        } else {
            parts.items(schema, before.asArray(), after.asArray());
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

        void items(Schema list, JsonArray old, JsonArray updated) {
            if (Steps.areAligned(list, old, updated)) {
                for (int index = 0; index < old.size(); index++) {
                    Difference part = of(list.element(), old.get(index), updated.get(index));
                    if (!part.isEmpty()) {
                        add(Steps.toItem(list, updated.get(index)), part);
                    }
                }
                return;
            }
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
