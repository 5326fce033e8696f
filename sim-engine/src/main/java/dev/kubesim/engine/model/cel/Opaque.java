package dev.kubesim.engine.model.cel;

import dev.cel.common.types.OpaqueType;
import dev.cel.common.values.OpaqueValue;
import org.jspecify.annotations.Nullable;

/** A value of one of Kubernetes' own CEL types, such as a quantity. */
@SuppressWarnings("Immutable") // Every content is an immutable value.
final class Opaque extends OpaqueValue {
    private final OpaqueType type;
    private final Object content;

    Opaque(OpaqueType type, Object content) {
        this.type = type;
        this.content = content;
    }

    Object content() {
        return content;
    }

    /** About how many characters a function of it may have to read. */
    int size() {
        return content.toString().length();
    }

    @Override
    public Object value() {
        return this;
    }

    @Override
    public OpaqueType celType() {
        return type;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Opaque opaque && content.equals(opaque.content);
    }

    @Override
    public int hashCode() {
        return content.hashCode();
    }

    @Override
    public String toString() {
        return content.toString();
    }
}
