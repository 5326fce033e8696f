package dev.kubesim.engine.program.sprig;

import static dev.kubesim.engine.model.template.GoNil.NIL;

import dev.kubesim.engine.model.template.GoList;
import dev.kubesim.engine.model.template.GoMap;
import dev.kubesim.engine.model.template.GoTypes;
import dev.kubesim.engine.model.template.TemplateBudget;
import dev.kubesim.engine.model.template.TemplateCall;
import dev.kubesim.engine.text.BadInputException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Sprig's maps. Where Go gives keys in no order, a lab gives them sorted. */
final class DictionaryFunctions {
    private DictionaryFunctions() {}

    static void addTo(FunctionTable table) {
        table.add("dict", "any...", DictionaryFunctions::dictionary);
        table.add(
                "get",
                "map string",
                call -> has(call.map(0), call.string(1), call) ? call.map(0).get(call.string(1)) : "");
        table.add("hasKey", "map string", call -> has(call.map(0), call.string(1), call));
        table.add("set", "map string any", call -> put(call.map(0), call.string(1), call.any(2), call.budget()));
        table.add("unset", "map string", call -> without(call.map(0), call));
        table.add("omit", "map string...", call -> {
            call.budget().allocateEntries(call.map(0).size());
            GoMap copy = GoMap.empty();
            copy.entries().putAll(call.map(0).entries());
            return without(copy, call);
        });
        table.add("pick", "map string...", DictionaryFunctions::pick);
        table.add(
                "pluck",
                "string map...",
                call -> GoList.of(maps(call, 1)
                        .filter(map -> has(map, call.string(0), call))
                        .map(map -> map.get(call.string(0)))
                        .toList()));
        table.add("keys", "map...", DictionaryFunctions::keys);
        table.add(
                "values",
                "map",
                call -> GoList.of(new ArrayList<>(call.map(0).entries().values())));
        table.add("merge mustMerge", "map map...", call -> mergeAll(call, false));
        table.add("mergeOverwrite mustMergeOverwrite", "map map...", call -> mergeAll(call, true));
        table.add("dig", "any...", DictionaryFunctions::dig);
    }

    private static Stream<GoMap> maps(TemplateCall call, int first) {
        return call.from(first).stream().map(GoMap.class::cast);
    }

    private static boolean has(GoMap map, String key, TemplateCall call) {
        call.budget().charge(2 * map.nanosToFind(key));
        return map.has(key);
    }

    private static GoMap put(GoMap map, String key, Object value, TemplateBudget budget) {
        budget.charge(map.nanosToFind(key));
        budget.allocateEntries(1);
        return map.put(key, value);
    }

    private static GoMap dictionary(TemplateCall call) {
        call.budget().allocateEntries(2);
        GoMap map = GoMap.empty();
        for (int position = 0; position < call.count(); position += 2) {
            Object value = position + 1 < call.count() ? call.any(position + 1) : "";
            put(map, Conversions.toText(call.any(position), call.budget()), value, call.budget());
        }
        return map;
    }

    private static GoMap without(GoMap map, TemplateCall call) {
        for (int position = 1; position < call.count(); position++) {
            if (has(map, call.string(position), call)) {
                map.entries().remove(call.string(position));
            }
        }
        return map;
    }

    private static GoMap pick(TemplateCall call) {
        GoMap picked = GoMap.empty();
        for (int position = 1; position < call.count(); position++) {
            String key = call.string(position);
            if (has(call.map(0), key, call)) {
                put(picked, key, call.map(0).get(key), call.budget());
            }
        }
        return picked;
    }

    private static GoList keys(TemplateCall call) {
        call.budget().allocateItems(maps(call, 0).mapToLong(GoMap::size).sum());
        return GoList.ofStrings(
                maps(call, 0).flatMap(map -> map.entries().keySet().stream()).toList());
    }

    private static GoMap mergeAll(TemplateCall call, boolean overwrites) {
        GoMap target = call.map(0).isNil() && !maps(call, 1).allMatch(GoMap::isNil) ? GoMap.empty() : call.map(0);
        maps(call, 1).forEach(source -> merge(target, source, overwrites, call.budget(), 0));
        return target;
    }

    /** Even without overwriting, what is empty gives way: {@code false}, 0 and "" too. Maps are shared, not copied. */
    private static void merge(GoMap target, GoMap source, boolean overwrites, TemplateBudget budget, int depth) {
        GoTypes.checkDepth(depth);
        for (String key : List.copyOf(source.entries().keySet())) {
            budget.charge(2 * target.nanosToFind(key) + source.nanosToFind(key));
            Object value = source.get(key);
            if (value instanceof GoMap inner && target.get(key) instanceof GoMap existing && !existing.isNil()) {
                merge(existing, inner, overwrites, budget, depth + 1);
                if (existing.size() > 0) {
                    continue;
                }
            }
            if (overwrites || (value != NIL && !GoTypes.isTrue(target.get(key)))) {
                put(target, key, value, budget);
            }
        }
    }

    private static Object dig(TemplateCall call) {
        if (call.count() < 3) {
            throw new BadInputException("dig needs at least three arguments");
        }
        Object value = call.any(call.count() - 1);
        for (Object key : call.from(0).subList(0, call.count() - 2)) {
            if (!(value instanceof GoMap map) || !map.type().equals(GoMap.OF_ANY)) {
                throw Conversions.notOfType(value, GoMap.OF_ANY);
            } else if (!(key instanceof String name)) {
                throw Conversions.notOfType(key, "string");
            } else if (!has(map, name, call)) {
                return call.any(call.count() - 2);
            } else {
                value = map.get(name);
            }
        }
        return value;
    }
}
