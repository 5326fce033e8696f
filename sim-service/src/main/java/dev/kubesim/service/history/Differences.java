package dev.kubesim.service.history;

import dev.kubesim.engine.apiserver.StoreReader;
import dev.kubesim.engine.kernel.ObjectRef;
import dev.kubesim.engine.model.Json;
import dev.kubesim.engine.model.JsonArray;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.Kind;
import dev.kubesim.engine.model.Resource;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What differs between two states of an object, or of a cluster. */
final class Differences {
    private static final int MAX_FIELDS = 200;

    /** These change all the time, and say nothing of what anyone did. */
    private static final Set<String> NOISY_KINDS = Set.of("Event", "Lease");

    private Differences() {}

    /** By kind, namespace and name. */
    static List<JsonObject> between(StoreReader from, StoreReader to) {
        SortedMap<String, Resource> before = objectsOf(from);
        SortedMap<String, Resource> after = objectsOf(to);
        SortedMap<String, Resource> all = new TreeMap<>(before);
        all.putAll(after);
        List<JsonObject> changes = new ArrayList<>();
        all.forEach((key, object) -> of(jsonOf(before.get(key)), jsonOf(after.get(key)))
                .ifPresent(change ->
                        changes.add(change.with("object", ObjectRef.to(object).toJson()))));
        return changes;
    }

    /** {@code {change, fields}}, unless only bookkeeping differs. */
    static Optional<JsonObject> of(@Nullable JsonObject before, @Nullable JsonObject after) {
        List<JsonObject> fields = new ArrayList<>();
        compare("", withoutBookkeeping(before), withoutBookkeeping(after), fields);
        String change = before == null ? "added" : after == null ? "deleted" : "modified";
        return fields.isEmpty() ? Optional.empty() : Optional.of(JsonObject.of("change", change, "fields", fields));
    }

    private static void compare(String path, Json before, Json after, List<JsonObject> fields) {
        if (before.equals(after) || fields.size() == MAX_FIELDS) {
            return;
        }
        if (before instanceof JsonObject old && after instanceof JsonObject now) {
            Stream.concat(old.keys().stream(), now.keys().stream())
                    .distinct()
                    .sorted()
                    .forEach(key ->
                            compare(path.isEmpty() ? key : path + "." + key, old.get(key), now.get(key), fields));
        } else if (before instanceof JsonArray old && after instanceof JsonArray now && old.size() == now.size()) {
            for (int index = 0; index < old.size(); index++) {
                compare(path + "[" + index + "]", old.get(index), now.get(index), fields);
            }
        } else {
            fields.add(JsonObject.of(
                    "path", path, "before", before.isNull() ? null : before, "after", after.isNull() ? null : after));
        }
    }

    private static JsonObject withoutBookkeeping(@Nullable JsonObject object) {
        return object == null
                ? JsonObject.EMPTY
                : object.without("apiVersion")
                        .without("kind")
                        .update(
                                "metadata",
                                metadata -> metadata.without("managedFields").without("resourceVersion"));
    }

    private static @Nullable JsonObject jsonOf(@Nullable Resource object) {
        return object == null ? null : object.json();
    }

    private static SortedMap<String, Resource> objectsOf(StoreReader store) {
        SortedMap<String, Resource> objects = new TreeMap<>();
        for (Kind<Resource> kind : store.kinds()) {
            if (!NOISY_KINDS.contains(kind.name())) {
                store.list(kind)
                        .forEach(object -> objects.put(
                                String.join(" ", kind.name(), kind.group(), object.namespace(), object.name()),
                                object));
            }
        }
        return objects;
    }
}
