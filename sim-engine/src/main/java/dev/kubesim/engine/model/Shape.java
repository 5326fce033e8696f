package dev.kubesim.engine.model;

import dev.kubesim.engine.text.Memo;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The sorted keys of a {@link JsonObject}. Objects of one type have few shapes among them, and share those. */
final class Shape {
    private static final int MAX_SHARED_KEYS = 64;
    private static final int MAX_SHARED_CHARACTERS = 1024;
    private static final Memo<List<String>, Shape> SHARED = new Memo<>(4093, Shape::shared);
    private static final Memo<Toggle, Shape> TOGGLED = new Memo<>(4093, Toggle::result);
    private static final byte[] NOT_HASHED = {};

    /** Adds the key to a shape that lacks it, and takes it from one that has it. */
    private record Toggle(Shape shape, String key) {
        Shape result() {
            String[] keys = shape.keys;
            int index = Arrays.binarySearch(keys, key);
            if (index >= 0) {
                String[] fewer = Arrays.copyOf(keys, keys.length - 1);
                System.arraycopy(keys, index + 1, fewer, index, fewer.length - index);
                return of(fewer);
            }
            int place = -index - 1;
            String[] more = Arrays.copyOf(keys, keys.length + 1);
            System.arraycopy(keys, place, more, place + 1, keys.length - place);
            more[place] = key;
            return of(more);
        }

        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Toggle toggle && shape.equals(toggle.shape) && key.equals(toggle.key);
        }

        @Override
        public int hashCode() {
            return 127 * shape.hash + key.hashCode();
        }
    }

    final String[] keys;
    private final int hash;

    /** One bit for each key, chosen by its hash. Most fields that are asked for and absent fail this test. */
    private final long filter;

    /** An open hash table of each key's index plus one. Only a shared shape is used enough to be worth one. */
    private final byte[] slots;

    private Shape(String[] keys, byte[] slots) {
        long bits = 0;
        for (String key : keys) {
            bits |= 1L << key.hashCode();
        }
        this.keys = keys;
        this.hash = Arrays.hashCode(keys);
        this.filter = bits;
        this.slots = slots;
    }

    /** May keep the array, which must be sorted. */
    static Shape of(String[] keys) {
        return isSmall(keys) ? SHARED.apply(Arrays.asList(keys)) : new Shape(keys, NOT_HASHED);
    }

    static boolean isSmall(String[] keys) {
        if (keys.length > MAX_SHARED_KEYS) {
            return false;
        }
        long characters = 0;
        for (String key : keys) {
            characters += key.length();
        }
        return characters <= MAX_SHARED_CHARACTERS;
    }

    private static Shape shared(List<String> sorted) {
        String[] keys = new String[sorted.size()];
        byte[] slots = new byte[4 * Integer.highestOneBit(keys.length + 1)];
        for (int index = 0; index < keys.length; index++) {
            keys[index] = sorted.get(index).intern();
            int slot = spread(keys[index].hashCode());
            while (slots[slot & (slots.length - 1)] != 0) {
                slot++;
            }
            slots[slot & (slots.length - 1)] = (byte) (index + 1);
        }
        return new Shape(keys, slots);
    }

    private static int spread(int hash) {
        return (hash * 0x9E3779B9) >>> 24;
    }

    /** Negative when absent. */
    int indexOf(String key) {
        int keyHash = key.hashCode();
        if ((filter & (1L << keyHash)) == 0) {
            return -1;
        }
        return slots.length == 0 ? Arrays.binarySearch(keys, key) : probe(key, spread(keyHash));
    }

    /** Literals are interned too, so most keys are found without being read. */
    @SuppressWarnings("ReferenceEquality")
    private int probe(String key, int firstSlot) {
        int index = slots[firstSlot & (slots.length - 1)] - 1;
        return index < 0 || keys[index] == key ? index : probeByContent(key, firstSlot);
    }

    private int probeByContent(String key, int firstSlot) {
        for (int slot = firstSlot; ; slot++) {
            int index = slots[slot & (slots.length - 1)] - 1;
            if (index < 0 || (keys[index].hashCode() == key.hashCode() && keys[index].equals(key))) {
                return index;
            }
        }
    }

    /** This shape with the key if it lacks it, and without the key if it has it. */
    Shape toggle(String key) {
        Toggle toggle = new Toggle(this, key);
        return slots.length > 0 && key.length() <= MAX_SHARED_CHARACTERS ? TOGGLED.apply(toggle) : toggle.result();
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return this == other || (other instanceof Shape shape && hash == shape.hash && Arrays.equals(keys, shape.keys));
    }

    @Override
    public int hashCode() {
        return hash;
    }
}
