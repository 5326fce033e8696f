package dev.kubesim.engine.apiserver.fields;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Maps;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.Trees;
import dev.kubesim.engine.text.Memo;
import dev.kubesim.engine.text.Texts;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Sets of field paths, held as the trees that {@code fieldsV1} shows, so that nothing is converted on a write.
 *
 * <p>A key is a step: "f:name" for a field, "k:{...}" for the list item with those keys, "v:..." for a member of a set.
 * The empty object is a path that is in the set; a path that also has paths below it says so with the key ".". Null is
 * the empty set.
 */
final class FieldSet {
    static final JsonObject MEMBER = JsonObject.EMPTY;
    private static final String SELF = ".";
    private static final int MAX_SHOWN_PREFIX = 500;

    /** Every replica of a template has the same sets, in every simulation. Which instance is kept cannot be seen. */
    private static final Memo<JsonObject, JsonObject> SHARED =
            new Memo<>(8191, set -> set, (set, same) -> Trees.isSmall(set));

    private FieldSet() {}

    /** The set of the children's paths and, if asked for, of the path that leads here. */
    static @Nullable JsonObject of(boolean isMember, Map<String, JsonObject> children) {
        if (children.isEmpty()) {
            return isMember ? MEMBER : null;
        }
        JsonObject set = JsonObject.copyOf(children);
        return SHARED.apply(isMember ? set.with(SELF, MEMBER) : set);
    }

    static boolean isMember(@Nullable JsonObject set) {
        return set != null && (set.isEmpty() || set.has(SELF));
    }

    static @Nullable JsonObject child(@Nullable JsonObject set, String step) {
        return set != null && set.get(step) instanceof JsonObject child ? child : null;
    }

    /** Whether the first set has every path of the second. */
    static boolean containsAll(@Nullable JsonObject set, @Nullable JsonObject other) {
        if (other == null || Objects.equals(set, other)) {
            return true;
        } else if (set == null || (isMember(other) && !isMember(set))) {
            return false;
        }
        for (int index = 0; index < other.size(); index++) {
            String step = other.keyAt(index);
            if (!step.equals(SELF)
                    && !containsAll(child(set, step), other.valueAt(index).asObject())) {
                return false;
            }
        }
        return true;
    }

    static @Nullable JsonObject union(@Nullable JsonObject first, @Nullable JsonObject second) {
        if (first == null || second == null || containsAll(first, second)) {
            return first == null ? second : first;
        }
        Map<String, JsonObject> children = children(first);
        children(second).forEach((step, child) -> children.merge(step, child, FieldSet::union));
        return of(isMember(first) || isMember(second), children);
    }

    /** One pass over them all, where a union of each in turn would copy the sum so far. */
    static @Nullable JsonObject unionOf(List<JsonObject> sets) {
        if (sets.size() == 1) {
            return sets.get(0);
        }
        Map<String, List<JsonObject>> alike = new LinkedHashMap<>();
        sets.forEach(set -> children(set)
                .forEach((step, child) ->
                        alike.computeIfAbsent(step, unused -> new ArrayList<>()).add(child)));
        return of(
                sets.stream().anyMatch(FieldSet::isMember),
                new LinkedHashMap<>(Maps.transformValues(alike, children -> requireNonNull(unionOf(children)))));
    }

    static @Nullable JsonObject minus(@Nullable JsonObject set, @Nullable JsonObject removed) {
        if (set == null || removed == null || !overlaps(set, removed)) {
            return set;
        }
        Map<String, JsonObject> children = new LinkedHashMap<>();
        children(set)
                .forEach((step, child) -> children.compute(step, (unused, none) -> minus(child, child(removed, step))));
        return of(isMember(set) && !isMember(removed), children);
    }

    static @Nullable JsonObject intersection(@Nullable JsonObject first, @Nullable JsonObject second) {
        return minus(first, minus(first, second));
    }

    private static boolean overlaps(JsonObject set, JsonObject other) {
        if (isMember(set) && isMember(other)) {
            return true;
        } else if (other.size() > set.size()) {
            return overlaps(other, set);
        }
        for (int index = 0; index < other.size(); index++) {
            JsonObject child = child(set, other.keyAt(index));
            if (child != null && overlaps(child, other.valueAt(index).asObject())) {
                return true;
            }
        }
        return false;
    }

    static Map<String, JsonObject> children(JsonObject set) {
        Map<String, JsonObject> children = new LinkedHashMap<>();
        set.forEach((step, child) -> {
            if (!step.equals(SELF)) {
                children.put(step, child.asObject());
            }
        });
        return children;
    }

    /** Each path as a conflict shows it: {@code .spec.containers[name="web"].image}. A level's leaves come first. */
    static List<String> paths(JsonObject set) {
        List<String> paths = new ArrayList<>();
        collect(set, "", paths);
        return paths;
    }

    private static void collect(JsonObject set, String prefix, List<String> paths) {
        Map<String, JsonObject> children = children(set);
        children.forEach((step, child) -> {
            if (isMember(child)) {
                paths.add(prefix + Steps.show(step));
            }
        });
        children.forEach((step, child) ->
                collect(child, Texts.truncate(prefix + Steps.show(step), MAX_SHOWN_PREFIX, "..."), paths));
    }
}
