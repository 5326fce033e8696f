package dev.kubesim.engine.model;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Recent results of a pure function, which every simulation may share. A key has one slot and pushes out whatever was
 * there, so the size is fixed and no thread waits for another. Keys and results must be immutable.
 */
public final class Memo<K, V> {
    /** Its fields are final, so a thread that sees an entry sees all of it. */
    private record Entry<K, V>(K key, V result) {}

    private final List<@Nullable Entry<K, V>> slots;
    private final Function<K, V> function;

    public Memo(int size, Function<K, V> function) {
        this.slots = new ArrayList<>(Collections.nCopies(size, null));
        this.function = function;
    }

    public V apply(K key) {
        int slot = Math.floorMod(key.hashCode(), slots.size());
        Entry<K, V> entry = slots.get(slot);
        if (entry == null || !entry.key().equals(key)) {
            entry = new Entry<>(key, function.apply(key));
            slots.set(slot, entry);
        }
        return entry.result();
    }
}
