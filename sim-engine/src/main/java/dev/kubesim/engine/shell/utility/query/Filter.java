package dev.kubesim.engine.shell.utility.query;

import com.google.common.collect.Lists;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A parsed expression. It gives any number of results for one input. */
interface Filter {
    /** A value, and where it lies in the input if it is a part of that. Assignments and {@code del} need the place. */
    record Item(Object value, @Nullable Place place) {
        static Item of(Object value) {
            return new Item(value, null);
        }

        static Item root(Object value) {
            return new Item(value, Place.ROOT);
        }

        Item child(Object key, Object childValue) {
            return new Item(childValue, place == null ? null : new Place(place, key));
        }

        List<Object> path() {
            if (place == null) {
                throw new QueryException("Invalid path expression");
            }
            List<Object> keys = new ArrayList<>();
            for (Place step = place; step.parent() != null; step = step.parent()) {
                keys.add(step.key());
            }
            return Lists.reverse(keys);
        }
    }

    record Place(@Nullable Place parent, Object key) {
        static final Place ROOT = new Place(null, "");
    }

    Filter IDENTITY = (scope, input, out) -> out.accept(input);

    static Filter constant(Object value) {
        return (scope, input, out) -> out.accept(Item.of(value));
    }

    /** Call it through {@link Scope#run}, which counts. */
    void apply(Scope scope, Item input, Consumer<Item> out);
}
