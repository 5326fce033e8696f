package dev.kubesim.engine.apiserver.patch;

import com.google.common.collect.ImmutableSortedSet;
import com.google.common.collect.Iterables;
import com.google.common.collect.Iterators;
import dev.kubesim.engine.apiserver.schema.Schema;
import dev.kubesim.engine.model.GoValues;
import dev.kubesim.engine.model.Json;
import dev.kubesim.engine.model.JsonArray;
import dev.kubesim.engine.model.JsonNull;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.text.BadInputException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.BiConsumer;
import java.util.function.ToIntFunction;

/** Applies a merge patch in which the schema says which lists merge, and by what key. */
public final class StrategicMergePatch {
    private StrategicMergePatch() {}

    /** @throws BadInputException if a directive is malformed, or an item lacks its merge key */
    public static JsonObject apply(Schema schema, JsonObject document, JsonObject patch) {
        if (patch.has(Directives.PATCH)) {
            return switch (patch.string(Directives.PATCH)) {
                case "replace" -> patch.without(Directives.PATCH);
                case "delete" -> JsonObject.EMPTY;
                default -> throw unknownDirective(patch);
            };
        }
        SortedMap<String, Json> fields = retained(document, patch);
        patch.forEach((key, value) -> {
            Json merged = Directives.isDirective(key) ? null : merge(schema.child(key), document.get(key), value);
            if (merged != null && merged.isNull()) {
                fields.remove(key);
            } else if (merged != null) {
                fields.put(key, merged);
            }
        });
        forEachListDirective(
                patch,
                Directives.DELETE_FROM_LIST,
                (key, unwanted) -> fields.computeIfPresent(key, (unused, list) -> {
                    Set<Json> gone = ImmutableSortedSet.copyOf(Json::compare, unwanted.items());
                    return JsonArray.copyOf(Iterables.filter(list.asArray(), item -> !gone.contains(item)));
                }));
        forEachListDirective(patch, Directives.SET_ORDER, (key, order) -> {
            requireConsistentOrder(schema.child(key), patch.array(key), order);
            fields.computeIfPresent(
                    key,
                    (unused, list) -> ordered(schema.child(key), list.asArray().items(), order, document.array(key)));
        });
        return JsonObject.copyOf(fields);
    }

    private static SortedMap<String, Json> retained(JsonObject document, JsonObject patch) {
        SortedMap<String, Json> fields = document.toMap();
        if (patch.has(Directives.RETAIN_KEYS)) {
            Set<String> kept = new TreeSet<>(patch.strings(Directives.RETAIN_KEYS));
            boolean isComplete = patch.keys().stream()
                    .allMatch(key -> kept.contains(key)
                            || Directives.isDirective(key)
                            || patch.get(key).isNull());
            if (!isComplete || !(patch.get(Directives.RETAIN_KEYS) instanceof JsonArray)) {
                throw new BadInputException("invalid patch format of retainKeys");
            }
            fields.keySet().retainAll(kept);
        }
        return fields;
    }

    private static void forEachListDirective(JsonObject patch, String prefix, BiConsumer<String, JsonArray> action) {
        patch.forEach((key, value) -> {
            if (key.startsWith(prefix)) {
                if (!(value instanceof JsonArray list)) {
                    throw new BadInputException("invalid patch format of " + prefix.substring(1, prefix.length() - 1));
                }
                action.accept(key.substring(prefix.length()), list);
            }
        });
    }

    private static Json merge(Schema schema, Json present, Json patch) {
        if (present instanceof JsonObject object && patch instanceof JsonObject nested && !schema.patchReplaces()) {
            return apply(schema, object, nested);
        } else if (present instanceof JsonArray list && patch instanceof JsonArray items && schema.patchMerges()) {
            return mergeList(schema, list, items);
        }
        return plain(patch);
    }

    /** What a patch adds where there is nothing to merge with: no nulls, and nothing that carries a directive. */
    private static Json plain(Json value) {
        if (value instanceof JsonArray list) {
            return JsonArray.copyOf(Iterables.transform(
                    Iterables.filter(list, item -> !item.asObject().has(Directives.PATCH)),
                    StrategicMergePatch::plain));
        }
        if (!(value instanceof JsonObject object)) {
            return value;
        }
        if (object.has(Directives.PATCH)) {
            return JsonNull.NULL;
        }
        SortedMap<String, Json> fields =
                object.mapValues((key, part) -> plain(part)).toMap();
        fields.entrySet().removeIf(field -> field.getValue().isNull() || Directives.isDirective(field.getKey()));
        return JsonObject.copyOf(fields);
    }

    private static JsonArray mergeList(Schema schema, JsonArray present, JsonArray patch) {
        List<Json> changes = new ArrayList<>();
        Set<Json> deleted = new TreeSet<>(Json::compare);
        boolean replaces = false;
        for (Json item : patch) {
            switch (item.asObject().get(Directives.PATCH).asText()) {
                case "" -> changes.add(item);
                case "delete" -> deleted.add(Directives.identity(schema, item));
                case "replace" -> replaces = true;
                default -> throw unknownDirective(item);
            }
        }
        if (replaces) {
            return JsonArray.copyOf(changes);
        }
        List<Json> merged = new ArrayList<>(present.items());
        merged.removeIf(item -> deleted.contains(Directives.identity(schema, item)));
        Map<Json, Integer> positions = positions(schema, merged);
        for (Json change : changes) {
            Integer position = positions.putIfAbsent(Directives.identity(schema, change), merged.size());
            if (position == null) {
                merged.add(change);
            } else {
                merged.set(position, merge(schema.element(), merged.get(position), change));
            }
        }
        return ordered(schema, merged, changes, present);
    }

    /**
     * Puts the items that the patch names in its order. Each of the others stays ahead of a named one only if it was
     * ahead of it before, so a new container goes first.
     */
    private static JsonArray ordered(Schema schema, List<Json> items, Iterable<Json> patchOrder, JsonArray before) {
        Map<Json, Integer> inPatch = positions(schema, patchOrder);
        Map<Json, Integer> inLive = positions(schema, before);
        ToIntFunction<Json> livePosition = item -> inLive.getOrDefault(Directives.identity(schema, item), -1);
        List<Json> named = new ArrayList<>();
        List<Json> others = new ArrayList<>();
        items.forEach(item -> (inPatch.containsKey(Directives.identity(schema, item)) ? named : others).add(item));
        named.sort(Comparator.comparing(item -> inPatch.getOrDefault(Directives.identity(schema, item), -1)));
        others.sort(Comparator.comparingInt(livePosition));

        List<Json> result = new ArrayList<>();
        int next = 0;
        for (Json item : named) {
            while (next < others.size() && livePosition.applyAsInt(others.get(next)) < livePosition.applyAsInt(item)) {
                result.add(others.get(next++));
            }
            result.add(item);
        }
        result.addAll(others.subList(next, others.size()));
        return JsonArray.copyOf(result);
    }

    private static Map<Json, Integer> positions(Schema schema, Iterable<Json> items) {
        Map<Json, Integer> positions = new TreeMap<>(Json::compare);
        List<Json> identities = Directives.identities(schema, items);
        for (int position = 0; position < identities.size(); position++) {
            positions.putIfAbsent(identities.get(position), position);
        }
        return positions;
    }

    private static void requireConsistentOrder(Schema schema, JsonArray changes, JsonArray order) {
        Iterator<Json> remaining = Directives.identities(schema, order).iterator();
        for (Json change : changes) {
            if (!order.isEmpty()
                    && !change.asObject().has(Directives.PATCH)
                    && !Iterators.contains(remaining, Directives.identity(schema, change))) {
                throw new BadInputException("The order in patch list:\n" + GoValues.format(changes)
                        + "\n doesn't match $setElementOrder list:\n" + GoValues.format(order) + "\n");
            }
        }
    }

    private static BadInputException unknownDirective(Json patch) {
        return new BadInputException("unknown patch type: "
                + patch.asObject().get(Directives.PATCH).asText() + " in map: " + GoValues.format(patch));
    }
}
