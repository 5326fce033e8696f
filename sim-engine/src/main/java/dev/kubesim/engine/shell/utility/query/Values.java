package dev.kubesim.engine.shell.utility.query;

import dev.kubesim.engine.model.JsonNull;
import dev.kubesim.engine.shell.process.Context;
import dev.kubesim.engine.shell.process.Text;
import dev.kubesim.engine.shell.utility.query.Filter.Item;
import dev.kubesim.engine.text.BadInputException;
import dev.kubesim.engine.text.Texts;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.yaml.snakeyaml.nodes.Node;

/** What can be done with a value: {@link #NULL}, a Boolean, a Double, a String, a List or {@link Fields}. None is ever changed. */
final class Values {
    static final Object NULL = JsonNull.NULL;

    /** What unwinding a few levels takes. */
    static final int THROW_NANOS = 1000;

    private static final int MAX_DEPTH = 600;
    private static final int MAX_INDEX = 1_000_000;
    private static final List<String> TYPE_ORDER = List.of("null", "boolean", "number", "string", "array", "object");

    /** An object. One that was read from YAML remembers its node, and so its comments and quoting. */
    record Fields(Map<String, Object> entries, @Nullable Node origin) {
        Fields() {
            this(new LinkedHashMap<>(), null);
        }

        Fields copy() {
            return new Fields(new LinkedHashMap<>(entries), origin);
        }
    }

    private final Context context;
    private final boolean isYq;
    private int depth;

    Values(Context context, boolean isYq) {
        this.context = context;
        this.isYq = isYq;
    }

    Context context() {
        return context;
    }

    boolean isYq() {
        return isYq;
    }

    void enter() {
        context.spendOnBytes(16);
        context.charge(30);
        if (++depth > MAX_DEPTH) {
            throw new BadInputException("nested deeper than the limit of " + MAX_DEPTH + " levels");
        }
    }

    void leave() {
        depth--;
    }

    <T> T nested(Supplier<T> work) {
        enter();
        try {
            return work.get();
        } finally {
            leave();
        }
    }

    /** Charges for a value that has just been built. */
    <T> T charged(T value) {
        long size = value instanceof String text
                ? text.length()
                : value instanceof List<?> list
                        ? 4L * list.size()
                        : value instanceof Fields fields ? 8L * fields.entries().size() : 0;
        Text.checkLength(size);
        context.spendOnBytes(size);
        context.charge(value instanceof String ? 3 * size : value instanceof Fields ? 4 * size : 0);
        return value;
    }

    static String type(Object value) {
        return value instanceof Boolean
                ? "boolean"
                : value instanceof Double
                        ? "number"
                        : value instanceof String
                                ? "string"
                                : value instanceof List ? "array" : value instanceof Fields ? "object" : "null";
    }

    static boolean isTrue(Object value) {
        return !value.equals(NULL) && !value.equals(false);
    }

    /** A string's content, and JSON for anything else. */
    String text(Object value) {
        return value instanceof String text ? text : new JsonWriter(this, "", false).write(value);
    }

    QueryException error(Object value, String complaint) {
        return new QueryException(describe(value) + " " + complaint);
    }

    String describe(Object value) {
        return type(value) + " (" + Texts.truncate(new JsonWriter(this, "", false).write(value), 14, "...") + ")";
    }

    double number(Object value) {
        if (value instanceof Double number) {
            return number;
        }
        throw error(value, "is not a number");
    }

    String string(Object value) {
        if (value instanceof String text) {
            return charged(text);
        }
        throw error(value, "is not a string");
    }

    List<Object> list(Object value) {
        if (value instanceof List<?> items) {
            return charged(Collections.unmodifiableList(items));
        }
        throw error(value, "is not an array");
    }

    Fields fields(Object value) {
        if (value instanceof Fields fields) {
            return charged(fields);
        }
        throw error(value, "has no keys");
    }

    List<String> sortedKeys(Fields fields) {
        fields.entries().keySet().forEach(key -> context.charge(200L + key.length()));
        return fields.entries().keySet().stream().sorted().toList();
    }

    /** The elements of an array or the values of an object. */
    List<Item> children(Item item) {
        if (item.value() instanceof List<?> items) {
            context.charge(30L * items.size());
            return charged(IntStream.range(0, items.size())
                    .mapToObj(index -> item.child((double) index, items.get(index)))
                    .toList());
        } else if (item.value() instanceof Fields fields) {
            return charged(fields.entries().entrySet().stream()
                    .map(entry -> item.child(entry.getKey(), entry.getValue()))
                    .toList());
        } else if (isYq) {
            return List.of();
        }
        throw new QueryException("Cannot iterate over " + describe(item.value()));
    }

    List<Object> elements(Object value) {
        return children(Item.of(value)).stream().map(Item::value).toList();
    }

    Object index(Object container, Object key) {
        context.charge(10L + (key instanceof String name ? name.length() : 0));
        if (container instanceof Fields fields && (key instanceof String || isYq)) {
            return fields.entries().getOrDefault(text(key), NULL);
        } else if (container instanceof List<?> items && key instanceof Double number) {
            long index = (long) Math.floor(number < 0 ? number + items.size() : number);
            return index >= 0 && index < items.size() ? items.get((int) index) : NULL;
        } else if (container.equals(NULL) || (isYq && !(container instanceof List))) {
            return NULL;
        }
        throw new QueryException("Cannot index " + type(container) + " with "
                + (key instanceof String name ? "string \"" + name + "\"" : type(key)));
    }

    Object slice(Object value, Object from, Object to) {
        if (value.equals(NULL)) {
            return NULL;
        }
        int size =
                value instanceof String text ? Texts.length(text) : list(value).size();
        int start = from.equals(NULL) ? 0 : clamp(number(from), size);
        int end = Math.max(start, to.equals(NULL) ? size : clamp(number(to), size));
        return value instanceof String text
                ? charged(Texts.slice(text, start, end))
                : List.copyOf(list(value).subList(start, end));
    }

    Object at(Object root, List<Object> path) {
        Object value = root;
        for (Object key : path) {
            value = index(value, key);
        }
        return value;
    }

    /** A copy with another value at the path, or with none there if the value is null. */
    Object with(Object root, List<Object> path, @Nullable Object value) {
        if (path.isEmpty() || (value == null && root.equals(NULL))) {
            return value == null ? NULL : value;
        }
        Object key = path.get(0);
        Object old = index(root, key);
        Object child = path.size() == 1 ? value : nested(() -> with(old, path.subList(1, path.size()), value));
        if (value == null && path.size() > 1 && old.equals(NULL)) {
            return root;
        } else if (key instanceof Double number && !(root instanceof Fields)) {
            return withElement(root.equals(NULL) ? List.of() : list(root), number, child);
        }
        Fields copy = root instanceof Fields fields ? charged(fields).copy() : new Fields();
        copy.entries().compute(text(key), (unused, previous) -> child);
        return copy;
    }

    Object without(Object root, List<List<Object>> paths) {
        Object result = root;
        // From the last to the first, so that removing one element does not renumber the others.
        SortedSet<List<Object>> ordered = new TreeSet<>(Collections.<List<Object>>reverseOrder(this::compare));
        ordered.addAll(paths);
        for (List<Object> path : ordered) {
            result = with(result, path, null);
        }
        return result;
    }

    int compare(Object left, Object right) {
        context.charge(40);
        int byType = TYPE_ORDER.indexOf(type(left)) - TYPE_ORDER.indexOf(type(right));
        if (byType != 0) {
            return byType;
        } else if (left instanceof List) {
            return nested(() -> com.google.common.collect.Comparators.lexicographical(this::compare)
                    .compare(list(left), list(right)));
        } else if (left instanceof Fields one && right instanceof Fields other) {
            List<String> keys = sortedKeys(one);
            int byKeys = compare(keys, sortedKeys(other));
            return byKeys != 0
                    ? byKeys
                    : compare(
                            keys.stream().map(key -> index(one, key)).toList(),
                            keys.stream().map(key -> index(other, key)).toList());
        }
        return left instanceof Double number
                ? Double.compare(number + 0.0, number(right) + 0.0)
                : charged(left.toString()).compareTo(right.toString());
    }

    private List<Object> withElement(List<Object> items, double position, @Nullable Object element) {
        int index = (int) (position < 0 ? position + items.size() : position);
        if (index < 0 || index > MAX_INDEX) {
            throw new QueryException("Array index out of bounds");
        }
        List<Object> copy = new ArrayList<>(items);
        if (element != null) {
            copy.addAll(Collections.nCopies(Math.max(0, index + 1 - copy.size()), NULL));
            copy.set(index, element);
        } else if (index < copy.size()) {
            copy.remove(index);
        }
        return charged(copy);
    }

    private static int clamp(double index, int size) {
        return (int) Math.max(0, Math.min(size, index < 0 ? index + size : index));
    }
}
