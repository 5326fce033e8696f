package dev.kubesim.engine.program.sprig;

import static dev.kubesim.engine.model.template.GoNil.NIL;

import com.google.common.base.Ascii;
import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import com.google.common.primitives.Ints;
import dev.kubesim.engine.model.template.GoList;
import dev.kubesim.engine.model.template.GoTypes;
import dev.kubesim.engine.model.template.TemplateCall;
import dev.kubesim.engine.text.BadInputException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;

/** Sprig's lists. Each function returns a new one. */
final class ListFunctions {
    private interface Body {
        Object call(List<Object> items, TemplateCall call);
    }

    private ListFunctions() {}

    static void addTo(FunctionTable table) {
        table.add("list tuple", "any...", call -> GoList.of(call.from(0)));
        table.add(
                "append push mustAppend mustPush",
                "any any",
                call -> joined(items(call.any(0), "Cannot push on type %s"), call.from(1)));
        table.add(
                "prepend mustPrepend",
                "any any",
                call -> joined(call.from(1), items(call.any(0), "Cannot prepend on type %s")));
        add(table, "first", "any", (items, call) -> items.isEmpty() ? NIL : items.get(0));
        add(table, "last", "any", (items, call) -> items.isEmpty() ? NIL : items.get(items.size() - 1));
        add(
                table,
                "rest",
                "any",
                (items, call) -> items.isEmpty() ? GoList.NIL_OF_ANY : copy(items.subList(1, items.size())));
        add(
                table,
                "initial",
                "any",
                (items, call) -> items.isEmpty() ? GoList.NIL_OF_ANY : copy(items.subList(0, items.size() - 1)));
        add(table, "reverse", "any", (items, call) -> copy(Lists.reverse(items)));
        add(table, "uniq", "any", ListFunctions::unique);
        add(
                table,
                "without",
                "any any...",
                (items, call) -> filter(items, item -> !has(call.from(1), item, call), call));
        table.add(
                "compact mustCompact",
                "any",
                call -> filter(items(call.any(0), "Cannot compact on type %s"), GoTypes::isTrue, call));
        table.add(
                "has mustHas",
                "any any",
                call -> call.any(1) != NIL && has(items(call.any(1), "Cannot find has on type %s"), call.any(0), call));
        table.add("slice mustSlice", "any any...", ListFunctions::slice);
        table.add("concat", "any...", ListFunctions::concat);
        table.add("chunk mustChunk", "int any", ListFunctions::chunk);
        table.add("toStrings", "any", call -> GoList.ofStrings(Conversions.toTexts(call.any(0), call.budget())));
        table.add("sortAlpha", "any", ListFunctions::sorted);
    }

    private static void add(FunctionTable table, String name, String signature, Body body) {
        String names = name + " must" + Ascii.toUpperCase(name.charAt(0)) + name.substring(1);
        String refusal = "Cannot find " + name + " on type %s";
        table.add(names, signature, call -> body.call(items(call.any(0), refusal), call));
    }

    private static List<Object> items(Object value, String refusal) {
        if (value instanceof GoList list) {
            return list.items();
        }
        throw new BadInputException(
                value == NIL
                        ? "runtime error: invalid memory address or nil pointer dereference"
                        : refusal.replace("%s", GoTypes.kindOf(value)));
    }

    private static GoList copy(List<Object> items) {
        return GoList.of(new ArrayList<>(items));
    }

    private static GoList joined(List<Object> first, List<Object> second) {
        List<Object> items = new ArrayList<>(first.size() + second.size());
        items.addAll(first);
        items.addAll(second);
        return GoList.of(items);
    }

    private static GoList filter(List<Object> items, Predicate<Object> isKept, TemplateCall call) {
        call.budget().charge(20L * items.size());
        return GoList.of(items.stream().filter(isKept).toList());
    }

    private static boolean has(List<Object> items, Object wanted, TemplateCall call) {
        return Iterables.any(items, item -> GoTypes.areEqual(wanted, item, call.budget()));
    }

    private static GoList unique(List<Object> items, TemplateCall call) {
        List<Object> kept = new ArrayList<>();
        for (Object item : items) {
            if (!has(kept, item, call)) {
                kept.add(item);
            }
        }
        return GoList.of(kept);
    }

    private static Object slice(TemplateCall call) {
        List<Object> items = items(call.any(0), "list should be type of slice or array but %s");
        if (items.isEmpty()) {
            return NIL;
        }
        long start = call.count() > 1 ? Conversions.toInteger(call.any(1), call.budget()) : 0;
        long end = call.count() > 2 ? Conversions.toInteger(call.any(2), call.budget()) : items.size();
        if (start < 0 || end < start || end > items.size()) {
            throw new BadInputException("reflect.Value.Slice: slice index out of bounds");
        }
        return GoList.of(new ArrayList<>(items.subList((int) start, (int) end)), GoTypes.typeOf(call.any(0)));
    }

    private static GoList concat(TemplateCall call) {
        List<Object> all = new ArrayList<>();
        for (Object list : call.from(0)) {
            List<Object> items = items(list, "Cannot concat type %s as list");
            call.budget().allocateItems(items.size());
            all.addAll(items);
        }
        return all.isEmpty() ? GoList.NIL_OF_ANY : GoList.of(all);
    }

    private static GoList chunk(TemplateCall call) {
        List<Object> items = items(call.any(1), "Cannot chunk type %s");
        if (call.integer(0) < 1) {
            throw new BadInputException("runtime error: makeslice: len out of range");
        }
        call.budget().allocateEntries(2L * items.size());
        List<List<Object>> chunks = Lists.partition(items, Ints.saturatedCast(call.integer(0)));
        return GoList.of(chunks.stream().map(ListFunctions::copy).toList(), "[]" + GoList.OF_ANY);
    }

    private static GoList sorted(TemplateCall call) {
        List<String> texts = Conversions.toTexts(call.any(0) == NIL ? "<nil>" : call.any(0), call.budget());
        texts.sort((left, right) -> {
            call.budget().charge(20 + Math.min(left.length(), right.length()) / 2);
            return left.compareTo(right);
        });
        return GoList.ofStrings(texts);
    }
}
