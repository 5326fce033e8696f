package dev.kubesim.engine.model.cel;

import com.google.common.collect.ImmutableMap;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * The fields that a value can have. Unlike a type, it says nothing of what may be done with the value, so it finds a
 * misspelling in an expression over dynamic variables and refuses nothing else.
 */
public interface Fields {
    /** Nothing is known. */
    Fields ANY = new Fields() {
        @Override
        public Optional<Fields> field(String name) {
            return Optional.of(this);
        }
    };

    /** A text, a number or a flag. */
    Fields NONE = name -> Optional.empty();

    /** Empty if no such value has this field or key. */
    Optional<Fields> field(String name);

    /** For suggesting the one that was meant. */
    default Collection<String> names() {
        return List.of();
    }

    /** What stands at an index or a key that is known only at run time. */
    default Fields element() {
        return ANY;
    }

    /** What a macro's one variable takes: a list's items, but a map's keys. */
    default Fields item() {
        return ANY;
    }

    static Fields listOf(Fields items) {
        return new Fields() {
            @Override
            public Optional<Fields> field(String name) {
                return Optional.empty();
            }

            @Override
            public Fields element() {
                return items;
            }

            @Override
            public Fields item() {
                return items;
            }
        };
    }

    static Fields mapOf(Fields values) {
        return new Fields() {
            @Override
            public Optional<Fields> field(String name) {
                return Optional.of(values);
            }

            @Override
            public Fields element() {
                return values;
            }
        };
    }

    /** An object with these fields, whose values are not looked into, and those others. */
    static Fields of(List<String> plain, Map<String, Fields> others) {
        ImmutableMap.Builder<String, Fields> builder = ImmutableMap.builder();
        plain.forEach(name -> builder.put(name, ANY));
        ImmutableMap<String, Fields> all = builder.putAll(others).buildOrThrow();
        return new Fields() {
            @Override
            public Optional<Fields> field(String name) {
                return Optional.ofNullable(all.get(name));
            }

            @Override
            public Collection<String> names() {
                return all.keySet();
            }
        };
    }

    static Fields of(String... plain) {
        return of(List.of(plain), ImmutableMap.of());
    }
}
