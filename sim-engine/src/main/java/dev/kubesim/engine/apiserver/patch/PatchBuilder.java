package dev.kubesim.engine.apiserver.patch;

import com.google.common.collect.ImmutableSortedSet;
import com.google.common.collect.Lists;
import dev.kubesim.engine.apiserver.schema.Schema;
import dev.kubesim.engine.model.Json;
import dev.kubesim.engine.model.JsonArray;
import dev.kubesim.engine.model.JsonNull;
import dev.kubesim.engine.model.JsonObject;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;

/** Works out strategic merge patches, as kubectl does for {@code apply}, {@code edit} and {@code set}. */
public final class PatchBuilder {
    private final Map<String, Json> patch = new TreeMap<>();

    private PatchBuilder() {}

    /** The patch that turns one object into the other. It is empty if they are the same. */
    public static JsonObject twoWay(Schema schema, JsonObject from, JsonObject to) {
        return threeWay(schema, from, to, from);
    }

    /**
     * The patch that sets what {@code modified} has, and deletes only what {@code original} had and it has not.
     *
     * @throws BadInputException if an item of a merged list lacks its merge key
     */
    public static JsonObject threeWay(Schema schema, JsonObject original, JsonObject modified, JsonObject current) {
        return diff(schema, false, original, modified, current);
    }

    private static JsonObject diff(
            Schema schema, boolean retainsKeys, JsonObject original, JsonObject modified, JsonObject current) {
        PatchBuilder builder = new PatchBuilder();
        modified.forEach((key, value) -> {
            if (current.has(key)) {
                builder.field(key, schema.child(key), original.get(key), value, current.get(key));
            } else {
                builder.patch.put(key, value);
            }
        });
        original.keys().stream()
                .filter(key -> !modified.has(key))
                .forEach(key -> builder.patch.put(key, JsonNull.NULL));
        if (retainsKeys
                && (!builder.patch.isEmpty()
                        || current.keys().stream()
                                .anyMatch(key -> !current.get(key).isNull() && !modified.has(key)))) {
            builder.putList(
                    Directives.RETAIN_KEYS,
                    modified.keys().stream()
                            .filter(key -> !modified.get(key).isNull())
                            .toList());
        }
        return JsonObject.copyOf(builder.patch);
    }

    private void field(String key, Schema schema, Json original, Json modified, Json current) {
        if (modified instanceof JsonObject wanted && current instanceof JsonObject present && !schema.patchReplaces()) {
            JsonObject nested = diff(schema, schema.patchRetainsKeys(), original.asObject(), wanted, present);
            if (!nested.isEmpty()) {
                patch.put(key, nested);
            }
        } else if (modified instanceof JsonArray wanted
                && current instanceof JsonArray present
                && schema.patchMerges()) {
            if (schema.patchMergeKey().isEmpty()) {
                scalars(key, original.asArray(), wanted, present);
            } else {
                items(key, schema, original.asArray(), wanted, present);
            }
        } else if (!modified.equals(current)) {
            patch.put(key, modified);
        }
    }

    private void scalars(String key, JsonArray original, JsonArray modified, JsonArray current) {
        List<Json> deleted = without(original.items(), modified.items());
        putList(key, without(modified.items(), current.items()));
        putList(Directives.DELETE_FROM_LIST + key, deleted);
        if (!deleted.isEmpty() || !modified.equals(current)) {
            putList(Directives.SET_ORDER + key, modified.items());
        }
    }

    private void items(String key, Schema schema, JsonArray original, JsonArray modified, JsonArray current) {
        String mergeKey = schema.patchMergeKey();
        Map<Json, Deque<JsonObject>> originals = byIdentity(schema, original);
        Map<Json, Deque<JsonObject>> present = byIdentity(schema, current);
        List<Json> changes = new ArrayList<>();
        for (Json item : modified) {
            Json identity = Directives.identity(schema, item);
            JsonObject before = take(originals, identity).orElse(JsonObject.EMPTY);
            JsonObject change = take(present, identity)
                    .map(live -> diff(schema.element(), schema.patchRetainsKeys(), before, item.asObject(), live))
                    .orElse(item.asObject());
            if (!change.isEmpty()) {
                changes.add(change.with(mergeKey, identity));
            }
        }
        originals.entrySet().stream()
                .filter(left -> !left.getValue().isEmpty())
                .map(Map.Entry::getKey)
                .sorted(Comparator.comparing(Json::asText))
                .forEach(identity -> changes.add(JsonObject.of(mergeKey, identity, Directives.PATCH, "delete")));

        List<Json> order = Directives.identities(schema, modified);
        putList(key, changes);
        if (!changes.isEmpty() || !order.equals(Directives.identities(schema, current))) {
            putList(Directives.SET_ORDER + key, Lists.transform(order, identity -> JsonObject.of(mergeKey, identity)));
        }
    }

    /** Items that share a merge key, as two ports of one number do, are paired in their order. */
    private static Map<Json, Deque<JsonObject>> byIdentity(Schema schema, JsonArray items) {
        Map<Json, Deque<JsonObject>> grouped = new TreeMap<>(Json::compare);
        items.forEach(item -> grouped.computeIfAbsent(Directives.identity(schema, item), unused -> new ArrayDeque<>(1))
                .add(item.asObject()));
        return grouped;
    }

    private static Optional<JsonObject> take(Map<Json, Deque<JsonObject>> items, Json identity) {
        return Optional.ofNullable(items.get(identity)).map(Deque::poll);
    }

    private static List<Json> without(List<Json> items, List<Json> unwanted) {
        Set<Json> gone = ImmutableSortedSet.copyOf(Json::compare, unwanted);
        return items.stream().filter(item -> !gone.contains(item)).toList();
    }

    private void putList(String key, List<?> items) {
        if (!items.isEmpty()) {
            patch.put(key, JsonArray.copyOf(items));
        }
    }
}
