package dev.kubesim.engine.keys;

import dev.kubesim.engine.apiserver.schema.Field;
import dev.kubesim.engine.apiserver.schema.Schema;
import dev.kubesim.engine.apiserver.schema.Struct;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What a variable may hold. A list, an Optional, a stream, a function and a view each count as what they yield. */
sealed interface Value {
    record Literal(String text) implements Value {}

    /** An object of a type in the schema. */
    record Typed(Struct struct) implements Value {}

    /** An object whose keys are the user's, such as labels. */
    record MapOf(Schema element) implements Value {}

    /** An object that the code is building, by one of its keys, the step that names it, and what makes its value. */
    record Built(String key, TracedStep step, List<TracedStep> value, Flow.@Nullable Context context)
            implements Value {}

    enum Other implements Value {
        /** A tree of which nothing is known. */
        UNKNOWN,
        /** A string, number or boolean of the schema, which has no keys. */
        SCALAR,
        /** A text that is worked out at run time. */
        COMPUTED
    }

    static Value of(Schema schema) {
        return switch (schema.shape()) {
            case LIST -> of(schema.element());
            case STRUCT -> new Typed(schema.struct());
            case MAP -> new MapOf(schema.element());
            case ANY -> Other.UNKNOWN;
            default -> Other.SCALAR;
        };
    }

    /** The schema of what stands under a key of this, if it has that key. */
    default Optional<Schema> schemaAt(String key) {
        if (this instanceof Typed typed) {
            return Optional.ofNullable(typed.struct().field(key)).map(Field::schema);
        }
        return this instanceof MapOf map ? Optional.of(map.element()) : Optional.empty();
    }
}
