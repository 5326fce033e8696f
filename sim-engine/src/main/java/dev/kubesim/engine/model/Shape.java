package dev.kubesim.engine.model;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The sorted keys of a {@link JsonObject}. Objects of one type have few shapes among them, and share those. */
final class Shape {
    private static final int MAX_SHARED_KEYS = 32;
    private static final int MAX_SHARED_CHARACTERS = 1024;
    private static final Memo<Shape, Shape> SHARED = new Memo<>(8191, Shape::withInternedKeys);

    final String[] keys;
    private final int hash;

    /** One bit for each key, chosen by its hash. Most fields that are asked for and absent fail this test. */
    private final long filter;

    private Shape(String[] keys) {
        long bits = 0;
        for (String key : keys) {
            bits |= 1L << key.hashCode();
        }
        this.keys = keys;
        this.hash = Arrays.hashCode(keys);
        this.filter = bits;
    }

    /** Keeps the array, which must be sorted. */
    static Shape of(String[] keys) {
        Shape shape = new Shape(keys);
        return shape.isSmall() ? SHARED.apply(shape) : shape;
    }

    private boolean isSmall() {
        if (keys.length > MAX_SHARED_KEYS) {
            return false;
        }
        long characters = 0;
        for (String key : keys) {
            characters += key.length();
        }
        return characters <= MAX_SHARED_CHARACTERS;
    }

    private Shape withInternedKeys() {
        return new Shape(Arrays.stream(keys).map(String::intern).toArray(String[]::new));
    }

    /** Negative when absent. Literals are interned too, so a scan by identity finds most keys without reading them. */
    @SuppressWarnings("ReferenceEquality")
    int indexOf(String key) {
        if ((filter & (1L << key.hashCode())) == 0) {
            return -1;
        }
        if (keys.length <= MAX_SHARED_KEYS) {
            for (int index = 0; index < keys.length; index++) {
                if (keys[index] == key) {
                    return index;
                }
            }
        }
        return Arrays.binarySearch(keys, key);
    }

    /** Where a key that is absent belongs. */
    int placeFor(String key) {
        return -Arrays.binarySearch(keys, key) - 1;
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
