package dev.kubesim.engine.model;

import static java.util.Objects.requireNonNull;

import dev.kubesim.engine.text.Memo;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Where each of a series of keys belongs in an object. Code builds its objects from the same few series, so recent ones
 * are remembered for every simulation, as in a {@link Memo}, and need no sorting.
 */
final class Layout {
    private static final @Nullable Layout[] RECENT = new Layout[4096];

    final Shape shape;

    /** For each key in the order given, its index in the shape. */
    final int[] places;

    private final String[] given;

    private Layout(String[] given) {
        String[] sorted = given.clone();
        Arrays.sort(sorted);
        int distinct = 0;
        for (String key : sorted) {
            if (distinct == 0 || !key.equals(sorted[distinct - 1])) {
                sorted[distinct++] = key;
            }
        }
        this.shape = Shape.of(Arrays.copyOf(sorted, distinct));
        this.places = new int[given.length];
        for (int index = 0; index < given.length; index++) {
            places[index] = shape.indexOf(given[index]);
        }
        this.given = given;
    }

    static Layout of(@Nullable Object[] keysAndValues) {
        int hash = 0;
        for (int index = 0; index < keysAndValues.length; index += 2) {
            hash = 31 * hash + keyAt(keysAndValues, index).hashCode();
        }
        int slot = (hash ^ (hash >>> 16)) & (RECENT.length - 1);
        Layout recent = RECENT[slot];
        return recent != null && recent.fits(keysAndValues) ? recent : remember(keysAndValues, slot);
    }

    private static Layout remember(@Nullable Object[] keysAndValues, int slot) {
        String[] given = new String[keysAndValues.length / 2];
        Arrays.setAll(given, index -> keyAt(keysAndValues, 2 * index));
        Layout layout = new Layout(given);
        if (Shape.isSmall(given)) {
            RECENT[slot] = layout;
        }
        return layout;
    }

    private boolean fits(@Nullable Object[] keysAndValues) {
        if (2 * given.length != keysAndValues.length) {
            return false;
        }
        for (int index = 0; index < given.length; index++) {
            if (!given[index].equals(keysAndValues[2 * index])) {
                return false;
            }
        }
        return true;
    }

    private static String keyAt(@Nullable Object[] keysAndValues, int index) {
        return (String) requireNonNull(keysAndValues[index]);
    }
}
