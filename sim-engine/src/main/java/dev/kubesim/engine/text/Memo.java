package dev.kubesim.engine.text;

import java.util.function.BiPredicate;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Recent results of a pure function, which every simulation may share. A key has one slot and pushes out whatever was
 * there, so the size is fixed and no thread waits for another. Keys and results must be immutable.
 */
public final class Memo<K, V> {

    /** Its fields are final, so a thread that sees an entry sees all of it. */
    private record Entry<K, V>(int hash, K key, V result) {}

    private final @Nullable Entry<K, V>[] slots;
    private final Function<K, V> function;
    private final BiPredicate<K, V> isWorthKeeping;

    public Memo(int size, Function<K, V> function) {
        this(size, function, (key, result) -> true);
    }

    /** @param isWorthKeeping refuses what is large, where users choose the size */
    @SuppressWarnings({"unchecked", "rawtypes"})
    public Memo(int size, Function<K, V> function, BiPredicate<K, V> isWorthKeeping) {
        this.slots = new Entry[size];
        this.function = function;
        this.isWorthKeeping = isWorthKeeping;
    }

    public V apply(K key) {
        int hash = key.hashCode();
        Entry<K, V> entry = slots[Math.floorMod(hash, slots.length)];
        return entry != null && entry.hash == hash && key.equals(entry.key) ? entry.result : compute(hash, key);
    }

    private V compute(int hash, K key) {
        V result = function.apply(key);
        if (isWorthKeeping.test(key, result)) {
            slots[Math.floorMod(hash, slots.length)] = new Entry<>(hash, key, result);
        }
        return result;
    }
}
