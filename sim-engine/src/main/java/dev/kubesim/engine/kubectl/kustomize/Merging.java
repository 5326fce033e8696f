package dev.kubesim.engine.kubectl.kustomize;

import com.google.common.collect.Iterables;
import dev.kubesim.engine.apiserver.schema.BuiltInApi;
import dev.kubesim.engine.apiserver.schema.Schema;
import dev.kubesim.engine.model.Json;
import dev.kubesim.engine.model.JsonArray;
import dev.kubesim.engine.model.JsonNull;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.Trees;
import dev.kubesim.engine.text.BadInputException;
import dev.kubesim.engine.text.Work;
import java.util.ArrayList;
import java.util.List;
import java.util.SortedMap;
import java.util.stream.Stream;

/**
 * Kustomize's strategic merge, which is not the API server's. What a patch names in a list goes first, ports are known by
 * number and protocol, and a custom resource takes directives too.
 */
final class Merging {
    private static final String DIRECTIVE = "$patch";

    private final Work work;

    private Merging(Work work) {
        this.work = work;
    }

    /** An object that the patch deletes comes back empty. */
    static JsonObject apply(JsonObject object, JsonObject patch, Work work) {
        Trees.charge(work, JsonArray.of(object, patch), 300, 1);
        return new Merging(work)
                .merge(BuiltInApi.schemaOf(object).orElse(Schema.ANY), object, patch)
                .asObject();
    }

    private Json merge(Schema schema, Json present, Json patch) {
        if (patch instanceof JsonArray items && schema.patchMerges()) {
            return mergeList(schema, present.asArray(), items);
        }
        return patch instanceof JsonObject fields ? mergeObject(schema, present, fields) : patch;
    }

    private Json mergeObject(Schema schema, Json present, JsonObject fields) {
        JsonObject merged = switch (directive(fields)) {
            case "", "merge" -> present.asObject();
            case "replace", "delete" -> JsonObject.EMPTY;
            default -> throw new BadInputException("unknown patch strategy '" + directive(fields) + "'");
        };
        SortedMap<String, Json> result = merged.toMap();
        fields.without(DIRECTIVE)
                .forEach((key, value) -> result.put(key, merge(schema.child(key), merged.get(key), value)));
        result.values().removeIf(Json::isNull);
        return directive(fields).equals("delete") ? JsonNull.NULL : JsonObject.copyOf(result);
    }

    private static String directive(Json patch) {
        return patch.asObject().string(DIRECTIVE);
    }

    private Json mergeList(Schema schema, JsonArray present, JsonArray patch) {
        long count = (long) present.size() + patch.size();
        work.charge(400 * count * count);
        List<Json> items = new ArrayList<>(present.items());
        List<Json> changes = new ArrayList<>();
        for (Json item : patch) {
            boolean isForList = item.asObject().size() == 1 && !directive(item).isEmpty();
            if (!isForList) {
                changes.add(item);
            } else if (directive(item).equals("delete")) {
                return JsonNull.NULL;
            } else if (directive(item).equals("replace")) {
                items.clear();
            }
        }
        return JsonArray.copyOf(
                schema.patchMergeKey().isEmpty()
                        ? Stream.concat(changes.stream(), items.stream())
                                .distinct()
                                .toList()
                        : mergeByKeys(schema, items, changes));
    }

    private List<Json> mergeByKeys(Schema schema, List<Json> items, List<Json> changes) {
        List<String> keys = schema.listKeys().size() > 1 ? schema.listKeys() : List.of(schema.patchMergeKey());
        List<JsonObject> identities = identities(keys, Iterables.concat(changes, items));
        List<Json> merged = new ArrayList<>();
        for (JsonObject identity : identities) {
            if (identity.isEmpty()) {
                // An item without its key is taken for all of them, and they are lost.
                items.clear();
                continue;
            }
            int index = Iterables.indexOf(items, item -> has(item, identity));
            Json present = index < 0 ? JsonNull.NULL : items.get(index);
            Json item = changes.stream()
                    .filter(change -> has(change, identity))
                    .findFirst()
                    // An item that is there outlives its replacement.
                    .filter(change -> index < 0 || !directive(change).equals("replace"))
                    .map(change -> merge(schema.element(), present, change))
                    .orElse(present);
            if (item.isNull()) {
                items.removeIf(other -> has(other, identity));
            } else if (index < 0) {
                merged.add(item);
            } else {
                items.set(index, item);
                merged.add(item);
            }
        }
        if (identities.stream().anyMatch(identity -> identity.size() > 1)) {
            // Where a second key is in use, the items that were there go last, and displace those that they resemble.
            for (Json item : items) {
                merged.removeIf(other -> has(other, identity(keys, item)));
                merged.add(item);
            }
        }
        return merged;
    }

    /** A port without a protocol counts as the same port with one, though it is then not found by it. */
    private static List<JsonObject> identities(List<String> keys, Iterable<Json> items) {
        List<JsonObject> all = new ArrayList<>();
        items.forEach(item -> all.add(identity(keys, item)));
        return all.stream()
                .map(identity -> all.stream()
                        .filter(fuller ->
                                !identity.isEmpty() && fuller.size() > identity.size() && has(fuller, identity))
                        .findFirst()
                        .orElse(identity))
                .distinct()
                .toList();
    }

    private static JsonObject identity(List<String> keys, Json item) {
        JsonObject identity = JsonObject.EMPTY;
        for (String key : keys) {
            identity = identity.withUnlessEmpty(key, item.asObject().get(key).asText());
        }
        return identity;
    }

    private static boolean has(Json item, JsonObject identity) {
        return identity.keys().stream()
                .allMatch(key -> item.asObject().get(key).asText().equals(identity.string(key)));
    }
}
