package dev.kubesim.engine.model.cel;

import com.google.common.collect.ForwardingMap;
import dev.cel.common.types.CelType;
import dev.cel.common.types.SimpleType;
import dev.cel.common.values.StructValue;
import dev.kubesim.engine.text.BadInputException;
import dev.kubesim.engine.text.Work;
import java.util.AbstractList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.RandomAccess;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Maps and lists that are converted as they are read, and charge for each reading. The interpreter goes through the
 * whole of a variable each time that an expression mentions it, which no listener sees.
 */
final class TreeViews {
    private static final int NANOS_PER_ITEM = 30;
    private static final int NANOS_TO_CONVERT = 100;

    private TreeViews() {}

    static Map<Object, Object> map(Supplier<Map<Object, Object>> convert, Work work) {
        return new MapView(convert, work);
    }

    static List<Object> list(int size, IntFunction<Object> convert, Work work) {
        return new ListView(size, convert, work);
    }

    static boolean isView(Object value) {
        return value instanceof MapView || value instanceof ListView;
    }

    /** The interpreter does not look into a value of its own kind, and takes out what it holds only at the end. */
    static Object shielded(Object value) {
        return isView(value) ? new Shield(value) : value;
    }

    private static final class MapView extends ForwardingMap<Object, Object> {
        private final Supplier<Map<Object, Object>> convert;
        private final Work work;
        private @Nullable Map<Object, Object> fields;

        MapView(Supplier<Map<Object, Object>> convert, Work work) {
            this.convert = convert;
            this.work = work;
        }

        @Override
        protected Map<Object, Object> delegate() {
            if (fields == null) {
                fields = convert.get();
                work.charge((long) NANOS_TO_CONVERT * (1 + fields.size()));
            }
            return fields;
        }

        @Override
        public Set<Entry<Object, Object>> entrySet() {
            work.charge((long) NANOS_PER_ITEM * (1 + size()));
            return super.entrySet();
        }
    }

    private static final class ListView extends AbstractList<Object> implements RandomAccess {
        private final @Nullable Object[] items;
        private final IntFunction<Object> convert;
        private final Work work;

        ListView(int size, IntFunction<Object> convert, Work work) {
            work.charge(size);
            this.items = new Object[size];
            this.convert = convert;
            this.work = work;
        }

        @Override
        public Object get(int index) {
            Object item = items[index];
            work.charge(item == null ? NANOS_TO_CONVERT : NANOS_PER_ITEM);
            if (item == null) {
                item = convert.apply(index);
                items[index] = item;
            }
            return item;
        }

        @Override
        public int size() {
            return items.length;
        }
    }

    @SuppressWarnings("Immutable") // A view only remembers what it has converted, within one evaluation.
    private static final class Shield extends StructValue<String, Object> {
        private final Object view;

        Shield(Object view) {
            this.view = view;
        }

        @Override
        public Object select(String field) {
            return find(field).orElseThrow(() -> new BadInputException("no such key: " + field));
        }

        @Override
        public Optional<Object> find(String field) {
            return Optional.ofNullable(view instanceof MapView map ? map.get(field) : null)
                    .map(TreeViews::shielded);
        }

        @Override
        public Object value() {
            return view;
        }

        @Override
        public boolean isZeroValue() {
            return view instanceof MapView map ? map.isEmpty() : ((ListView) view).isEmpty();
        }

        @Override
        public CelType celType() {
            return SimpleType.DYN;
        }
    }
}
