package dev.kubesim.engine.shell.interpreter;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.ImmutableSortedMap;
import com.google.common.collect.Streams;
import dev.kubesim.engine.shell.text.Quotes;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A variable's value and attributes. A scalar is an indexed array's element 0, as in bash.
 *
 * @param flags as {@code declare} writes them: {@code a}, {@code A}, {@code i}, {@code l}, {@code r}, {@code u}, {@code x}
 */
record Variable(
        @Nullable String scalar,
        @Nullable SortedMap<Long, String> indexed,
        @Nullable SortedMap<String, String> keyed,
        String flags) {
    static final Variable UNSET = new Variable(null, null, null, "");

    private static final int ELEMENT_OVERHEAD = 16;

    static Variable exported(String value) {
        return new Variable(value, null, null, "x");
    }

    boolean has(char flag) {
        return flags.indexOf(flag) >= 0;
    }

    boolean isArray() {
        return indexed != null || keyed != null;
    }

    @Nullable
    String value() {
        return indexed != null ? indexed.get(0L) : keyed != null ? keyed.get("0") : scalar;
    }

    SortedMap<Long, String> asIndexed() {
        return indexed != null ? indexed : scalar != null ? ImmutableSortedMap.of(0L, scalar) : ImmutableSortedMap.of();
    }

    List<String> values() {
        return List.copyOf((keyed != null ? keyed : asIndexed()).values());
    }

    List<String> keys() {
        return (keyed != null ? keyed : asIndexed())
                .keySet().stream().map(String::valueOf).toList();
    }

    Variable withValue(String value) {
        return keyed != null
                ? withKey("0", value)
                : indexed != null ? withIndex(0, value) : new Variable(value, null, null, flags);
    }

    Variable withValues(List<String> values) {
        SortedMap<Long, String> elements = new TreeMap<>();
        values.forEach(value -> elements.put((long) elements.size(), value));
        return withIndexed(elements);
    }

    Variable withIndexed(SortedMap<Long, String> elements) {
        return new Variable(null, elements, null, flags);
    }

    Variable withKeyed(SortedMap<String, String> elements) {
        return new Variable(null, null, elements, flags);
    }

    /** Null removes the element. */
    Variable withIndex(long index, @Nullable String value) {
        SortedMap<Long, String> elements = new TreeMap<>(asIndexed());
        elements.compute(index, (unused, old) -> value);
        return withIndexed(elements);
    }

    Variable withKey(String key, @Nullable String value) {
        SortedMap<String, String> elements = keyed == null ? new TreeMap<>() : new TreeMap<>(keyed);
        elements.compute(key, (unused, old) -> value);
        return withKeyed(elements);
    }

    Variable withFlag(char flag, boolean on) {
        StringBuilder sorted = new StringBuilder();
        "ilrux".chars().filter(c -> c == flag ? on : has((char) c)).forEach(c -> sorted.append((char) c));
        return new Variable(scalar, indexed, keyed, sorted.toString());
    }

    /** How many elements it has as an array. */
    int count() {
        return keyed != null ? keyed.size() : indexed != null ? indexed.size() : 0;
    }

    long size() {
        long size = scalar == null ? 0 : scalar.length();
        for (Map.Entry<?, String> element :
                (keyed != null ? keyed : indexed != null ? indexed : ImmutableMap.<Long, String>of()).entrySet()) {
            size += ELEMENT_OVERHEAD
                    + element.getValue().length()
                    + (element.getKey() instanceof String key ? key.length() : 0);
        }
        return size;
    }

    /** As {@code declare -p} prints it. */
    String declaration(String name) {
        String letters = (keyed != null ? "A" : indexed != null ? "a" : "") + flags;
        String head = "declare -" + (letters.isEmpty() ? "-" : letters) + " " + name;
        if (!isArray()) {
            return scalar == null ? head : head + "=" + Quotes.doubled(scalar);
        }
        String elements = Streams.zip(
                        keys().stream(), values().stream(), (key, value) -> "[" + key + "]=" + Quotes.doubled(value))
                .collect(Collectors.joining(" "));
        return head + "=(" + elements + (keyed != null && !keyed.isEmpty() ? " )" : ")");
    }
}
