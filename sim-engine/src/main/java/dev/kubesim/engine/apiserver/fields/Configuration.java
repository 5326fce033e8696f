package dev.kubesim.engine.apiserver.fields;

import dev.kubesim.engine.apiserver.schema.Schema;
import dev.kubesim.engine.model.Json;
import dev.kubesim.engine.model.JsonArray;
import dev.kubesim.engine.model.JsonNull;
import dev.kubesim.engine.model.JsonObject;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** What is done with the partial object that a client applies: listing its fields, merging it in, taking them out. */
final class Configuration {
    private Configuration() {}

    /** The paths that applying this value claims. A struct is claimed through its fields, not as itself. */
    static @Nullable JsonObject fieldsOf(Schema schema, Json value, boolean isMember) {
        if (!Steps.isDivisible(schema, value)) {
            return FieldSet.MEMBER;
        }
        Map<String, JsonObject> children = new LinkedHashMap<>();
        BiConsumer<String, @Nullable JsonObject> claim = (step, set) -> {
            if (set != null) {
                children.put(step, set);
            }
        };
        value.asObject()
                .forEach((name, part) -> claim.accept(
                        Steps.toField(name),
                        fieldsOf(
                                schema.child(name), part, !isDeclared(schema, name) || part.equals(JsonObject.EMPTY))));
        Steps.items(schema, value).forEach((step, item) -> claim.accept(step, fieldsOf(schema.element(), item, true)));
        return FieldSet.of(isMember, children);
    }

    static Json merge(Schema schema, Json live, Json applied) {
        if (applied.isNull() && Steps.isDivisible(schema, live) && !live.equals(JsonObject.EMPTY)) {
            return live;
        } else if (!Steps.isDivisible(schema, applied)) {
            return applied;
        } else if (applied instanceof JsonArray) {
            return mergeItems(schema, live, applied);
        }
        return live.asObject()
                .withAll(applied.asObject()
                        .mapValues((name, part) ->
                                merge(schema.child(name), live.asObject().get(name), part)));
    }

    /** Applied items come in the applied order. Other managers' items keep their place among those that were there. */
    private static Json mergeItems(Schema list, Json live, Json applied) {
        Map<String, Json> wanted = Steps.items(list, applied);
        Map<String, Json> present = Steps.items(list, live);
        Deque<Json> unplaced = new ArrayDeque<>(live.asArray().items());
        Deque<String> shared =
                wanted.keySet().stream().filter(present::containsKey).collect(Collectors.toCollection(ArrayDeque::new));
        List<Json> merged = new ArrayList<>();
        wanted.forEach((step, item) -> {
            while (!unplaced.isEmpty()
                    && !Steps.toItem(list, unplaced.getFirst()).equals(shared.peek())) {
                keepIfForeign(list, unplaced.removeFirst(), wanted, merged);
            }
            if (step.equals(shared.peek())) {
                shared.removeFirst();
                unplaced.poll();
            }
            merged.add(merge(list.element(), present.getOrDefault(step, JsonNull.NULL), item));
        });
        unplaced.forEach(item -> keepIfForeign(list, item, wanted, merged));
        return JsonArray.copyOf(merged);
    }

    private static void keepIfForeign(Schema list, Json item, Map<String, Json> wanted, List<Json> merged) {
        if (!wanted.containsKey(Steps.toItem(list, item))) {
            merged.add(item);
        }
    }

    /** Removes what a manager applied last time and nobody owns now. */
    static Json prune(Schema schema, Json value, @Nullable JsonObject last, @Nullable JsonObject owned) {
        if (last == null || !Steps.isDivisible(schema, value)) {
            return value;
        } else if (value instanceof JsonArray items) {
            List<Json> kept = new ArrayList<>();
            for (Json item : items) {
                String step = Steps.toItem(schema, item);
                if (!isAbandoned(FieldSet.child(last, step), FieldSet.child(owned, step), false)) {
                    kept.add(prune(schema.element(), item, FieldSet.child(last, step), FieldSet.child(owned, step)));
                }
            }
            return JsonArray.copyOf(kept);
        }
        Map<String, Json> kept = new TreeMap<>();
        value.asObject().forEach((name, part) -> {
            JsonObject lastPart = FieldSet.child(last, Steps.toField(name));
            JsonObject ownedPart = FieldSet.child(owned, Steps.toField(name));
            if (!isAbandoned(lastPart, ownedPart, isDeclared(schema, name))) {
                kept.put(name, prune(schema.child(name), part, lastPart, ownedPart));
            }
        });
        return JsonObject.copyOf(kept);
    }

    /** Owning anything inside a declared field keeps the field. A list item or a map entry must be owned itself. */
    private static boolean isAbandoned(@Nullable JsonObject last, @Nullable JsonObject owned, boolean isDeclared) {
        return isDeclared ? last != null && owned == null : FieldSet.isMember(last) && !FieldSet.isMember(owned);
    }

    private static boolean isDeclared(Schema schema, String name) {
        return schema.struct().field(name) != null;
    }
}
