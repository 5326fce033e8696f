package dev.kubesim.engine.apiserver.fields;

import com.google.common.collect.Maps;
import dev.kubesim.engine.apiserver.schema.Schema;
import dev.kubesim.engine.model.Json;
import dev.kubesim.engine.model.JsonArray;
import dev.kubesim.engine.model.JsonNull;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.NameTable;
import dev.kubesim.engine.model.Trees;
import dev.kubesim.engine.text.Memo;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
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

    private static final NameTable<String> HEADER = tableOf("apiVersion", "kind", "metadata");

    /** The metadata that nobody can own. */
    private static final List<String> UNOWNED_METADATA = List.of(
            "name",
            "namespace",
            "uid",
            "resourceVersion",
            "generation",
            "creationTimestamp",
            "selfLink",
            "managedFields");

    private static final NameTable<String> UNOWNED_NAMES = tableOf(UNOWNED_METADATA.toArray(new String[0]));
    private static final NameTable<String> NO_NAMES = tableOf();

    /** Replicas differ in their values, but their writes touch the same paths. */
    private static final Memo<Collector, Difference> ASSEMBLED =
            new Memo<>(2039, Collector::assemble, (parts, whole) -> whole.isSmall());

    private static NameTable<String> tableOf(String... names) {
        return new NameTable<>(Maps.toMap(List.of(names), name -> name));
    }

    /** Compares two whole objects, but for what identifies them. */
    static Difference ofObjects(Schema schema, JsonObject old, JsonObject updated) {
        Collector parts = new Collector(true);
        JsonObject before = old.isEmpty() ? schema.emptyObject() : old;
        parts.fields(schema, before, updated, HEADER);
        Collector metadata = new Collector(true);
        metadata.fields(schema.child("metadata"), before.object("metadata"), updated.object("metadata"), UNOWNED_NAMES);
        parts.add("metadata", metadata.result(false, false));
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
        if (old == updated || (old != null && updated != null && old.matches(updated))) {
            return NONE;
        }
        Json before = old == null ? JsonNull.NULL : old;
        Json after = updated == null ? JsonNull.NULL : updated;
        Json sample = after.isNull() ? before : after;
        boolean comparable = before.isNull() || after.isNull() || before.getClass() == after.getClass();
        if (!comparable || !Steps.isDivisible(schema, sample)) {
            return updated == null ? REMOVED : WRITTEN;
        }
        Collector parts = new Collector(sample instanceof JsonObject);
        if (sample instanceof JsonObject) {
            parts.fields(schema, before.asObject(), after.asObject(), NO_NAMES);
        } else {
            parts.items(schema, before.asArray(), after.asArray());
        }
        return parts.result(old == null, updated == null);
    }

    boolean isEmpty() {
        return written == null && removed == null;
    }

    boolean isSmall() {
        return Trees.isSmall(written) && Trees.isSmall(removed);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return this == other
                || (other instanceof Difference that
                        && Objects.equals(written, that.written)
                        && Objects.equals(removed, that.removed));
    }

    @Override
    public int hashCode() {
        return 31 * (written == null ? 0 : written.hashCode() + 1) + (removed == null ? 0 : removed.hashCode() + 1);
    }

    /** One differing part of a value, by its field's name or its item's step, after the parts before it. */
    private record Part(@Nullable Part previous, String name, Difference difference) {}

    /** Gathers the differences of a value's parts. Once it has given its result it is a key, and does not change. */
    private static final class Collector {
        private final boolean ofFields;
        private @Nullable Part last;
        private boolean isNew;
        private boolean isGone;
        private int hash;

        Collector(boolean ofFields) {
            this.ofFields = ofFields;
        }

        void fields(Schema schema, JsonObject old, JsonObject updated, NameTable<String> ignored) {
            boolean aligned = old.hasSameKeys(updated);
            for (int index = 0; index < updated.size(); index++) {
                String field = updated.keyAt(index);
                Json before = aligned ? old.valueAt(index) : old.find(field);
                if (updated.valueAt(index) != before && ignored.get(field) == null) {
                    add(field, of(schema.child(field), before, updated.valueAt(index)));
                }
            }
            for (int index = 0; !aligned && index < old.size(); index++) {
                String field = old.keyAt(index);
                if (!updated.has(field) && ignored.get(field) == null) {
                    add(field, of(schema.child(field), old.valueAt(index), null));
                }
            }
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

        void add(String name, Difference part) {
            if (!part.isEmpty()) {
                last = new Part(last, name, part);
                hash = 31 * (31 * hash + name.hashCode()) + part.hashCode();
            }
        }

        Difference result(boolean valueIsNew, boolean valueIsGone) {
            if (last == null && !valueIsGone) {
                return valueIsNew ? WRITTEN : NONE;
            }
            isNew = valueIsNew;
            isGone = valueIsGone;
            return ASSEMBLED.apply(this);
        }

        private Difference assemble() {
            Map<String, JsonObject> written = new TreeMap<>();
            Map<String, JsonObject> removed = new TreeMap<>();
            for (Part part = last; part != null; part = part.previous()) {
                String step = ofFields ? Steps.toField(part.name()) : part.name();
                Optional.ofNullable(part.difference().written()).ifPresent(set -> written.putIfAbsent(step, set));
                Optional.ofNullable(part.difference().removed()).ifPresent(set -> removed.putIfAbsent(step, set));
            }
            return new Difference(FieldSet.of(isNew, written), FieldSet.of(isGone, removed));
        }

        @Override
        public boolean equals(@Nullable Object other) {
            if (!(other instanceof Collector that)
                    || ofFields != that.ofFields
                    || isNew != that.isNew
                    || isGone != that.isGone) {
                return false;
            }
            Part mine = last;
            Part theirs = that.last;
            while (mine != null
                    && theirs != null
                    && mine.name().equals(theirs.name())
                    && mine.difference().equals(theirs.difference())) {
                mine = mine.previous();
                theirs = theirs.previous();
            }
            return mine == null && theirs == null;
        }

        @Override
        public int hashCode() {
            return 4 * hash + (isNew ? 2 : 0) + (isGone ? 1 : 0);
        }
    }
}
