package dev.kubesim.engine.model.cel;

import static dev.kubesim.engine.model.cel.Library.ANY;
import static dev.kubesim.engine.model.cel.Library.BOOL;
import static dev.kubesim.engine.model.cel.Library.INT;
import static dev.kubesim.engine.model.cel.Library.LIST;

import dev.cel.common.types.SimpleType;
import dev.kubesim.engine.text.BadInputException;
import dev.kubesim.engine.text.Work;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.stream.Collectors;
import java.util.stream.LongStream;

/** Kubernetes' functions on lists. */
final class ListLibrary {
    private static final int MAX_RANGE = 10_000;

    private ListLibrary() {}

    static void declare(Library library) {
        library.method(
                "isSorted",
                LIST,
                BOOL,
                items -> com.google.common.collect.Comparators.isInOrder(items, ListLibrary::compare));
        library.method(
                "min",
                LIST,
                ANY,
                items -> items.stream().min(ListLibrary::compare).orElseThrow(() -> empty("min")));
        library.method(
                "max",
                LIST,
                ANY,
                items -> items.stream().max(ListLibrary::compare).orElseThrow(() -> empty("max")));
        library.method(
                "sum",
                LIST,
                ANY,
                items -> items.stream()
                        .map(Object.class::cast)
                        .reduce(ListLibrary::add)
                        .orElse(0L));
        library.method("indexOf", LIST, ANY, INT, (items, item) -> (long) items.indexOf(item));
        library.method("lastIndexOf", LIST, ANY, INT, (items, item) -> (long) items.lastIndexOf(item));
        setFunction(library, "sets.contains", Set::containsAll);
        setFunction(library, "sets.equivalent", Set::equals);
        setFunction(library, "sets.intersects", (first, second) -> !Collections.disjoint(first, second));
        library.function("lists.range", INT, Library.listOf(SimpleType.INT), ListLibrary::range);
    }

    /** By hashing: the library's own versions compare every pair, in one step that no limit can interrupt. */
    private static void setFunction(Library library, String name, BiPredicate<Set<Object>, Set<Object>> test) {
        library.add(name, false, List.of(LIST, LIST), BOOL, values -> test.test(asSet(values[0]), asSet(values[1])));
    }

    private static Set<Object> asSet(Object list) {
        return LIST.from(list).stream()
                .map(item -> item instanceof Number ? CelValues.toJson(item, Work.UNCOUNTED) : item)
                .collect(Collectors.toCollection(LinkedHashSet::new));
    }

    /** Numbers are equal by value, whatever their types. */
    static boolean contains(Collection<?> items, Object wanted) {
        return items.contains(wanted)
                || (wanted instanceof Number
                        && items.stream().anyMatch(item -> item instanceof Number && compare(item, wanted) == 0));
    }

    static boolean hasKey(Map<?, ?> map, Object key) {
        return key instanceof String ? map.containsKey(key) : contains(new ArrayList<>(map.keySet()), key);
    }

    private static BadInputException empty(String function) {
        return new BadInputException(function + " called on empty list");
    }

    private static List<?> range(long end) {
        if (end > MAX_RANGE) {
            throw new BadInputException("lists.range makes at most " + MAX_RANGE + " items");
        }
        return LongStream.range(0, end).boxed().toList();
    }

    @SuppressWarnings("unchecked") // Both are of one class.
    private static int compare(Object left, Object right) {
        if (left instanceof Comparable<?> && left.getClass().equals(right.getClass())) {
            return ((Comparable<Object>) left).compareTo(right);
        } else if (left instanceof Number first && right instanceof Number second) {
            return Double.compare(first.doubleValue(), second.doubleValue());
        }
        throw new BadInputException("no such overload");
    }

    private static Object add(Object left, Object right) {
        if (left instanceof Long first && right instanceof Long second) {
            return Math.addExact(first, second);
        } else if (left instanceof Number first && right instanceof Number second) {
            return first.doubleValue() + second.doubleValue();
        } else if (left instanceof Duration first && right instanceof Duration second) {
            return first.plus(second);
        }
        throw new BadInputException("no such overload");
    }
}
