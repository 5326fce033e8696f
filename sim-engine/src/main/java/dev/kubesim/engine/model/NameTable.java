package dev.kubesim.engine.model;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** An immutable map for a struct's few field names, which it finds as fast as a {@link JsonObject} finds its keys. */
public final class NameTable<V> {
    private final Shape names;
    private final List<V> values = new ArrayList<>();

    public NameTable(Map<String, V> entries) {
        SortedMap<String, V> sorted = new TreeMap<>(entries);
        names = Shape.of(sorted.keySet().toArray(new String[0]));
        values.addAll(sorted.values());
    }

    public @Nullable V get(String name) {
        int index = names.indexOf(name);
        return index < 0 ? null : values.get(index);
    }
}
