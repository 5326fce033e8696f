package dev.kubesim.engine.model;

import com.google.common.collect.Lists;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** An immutable JSON array. */
public final class JsonArray extends Json implements Iterable<Json> {
    public static final JsonArray EMPTY = new JsonArray(new Json[0]);

    private final Json[] items;
    private int hash;

    private JsonArray(Json[] items) {
        this.items = items;
    }

    /** An array of one item. Without this, such a call would find {@link Json#of}. */
    public static JsonArray of(Object item) {
        return new JsonArray(new Json[] {Json.of(item)});
    }

    /** Items are converted by {@link Json#of}. */
    public static JsonArray of(Object... items) {
        Json[] converted = new Json[items.length];
        for (int index = 0; index < items.length; index++) {
            converted[index] = Json.of(items[index]);
        }
        return items.length == 0 ? EMPTY : new JsonArray(converted);
    }

    public static JsonArray copyOf(Iterable<?> items) {
        return of(
                items instanceof Collection<?> known
                        ? known.toArray()
                        : Lists.newArrayList(items).toArray());
    }

    public int size() {
        return items.length;
    }

    public boolean isEmpty() {
        return items.length == 0;
    }

    public Json get(int index) {
        return items[index];
    }

    public List<Json> items() {
        return Collections.unmodifiableList(Arrays.asList(items));
    }

    public <T> List<T> view(Function<JsonObject, T> view) {
        if (items.length == 0) {
            return List.of();
        }
        if (items.length == 1) {
            return Collections.singletonList(view.apply(items[0].asObject()));
        }
        List<T> views = new ArrayList<>(items.length);
        for (Json item : items) {
            views.add(view.apply(item.asObject()));
        }
        return Collections.unmodifiableList(views);
    }

    public JsonArray plus(Object item) {
        Json[] longer = Arrays.copyOf(items, items.length + 1);
        longer[items.length] = Json.of(item);
        return new JsonArray(longer);
    }

    /** Returns this same array when the item there is this same item. */
    public JsonArray with(int index, Json item) {
        if (items[index] == item) {
            return this;
        }
        Json[] changed = items.clone();
        changed[index] = item;
        return new JsonArray(changed);
    }

    /** Returns this same array when every item comes back as it was. */
    public JsonArray map(UnaryOperator<Json> change) {
        Json[] changed = items;
        for (int index = 0; index < items.length; index++) {
            Json item = change.apply(items[index]);
            if (item != items[index]) {
                changed = changed == items ? items.clone() : changed;
                changed[index] = item;
            }
        }
        return changed == items ? this : new JsonArray(changed);
    }

    @Override
    public Iterator<Json> iterator() {
        return Arrays.asList(items).iterator();
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return this == other || (other instanceof JsonArray array && areEqual(items, array.items));
    }

    @Override
    public int hashCode() {
        if (hash == 0) {
            hash = hashOf(items);
        }
        return hash;
    }

    @Override
    public String toString() {
        return JsonText.compact(this);
    }
}
