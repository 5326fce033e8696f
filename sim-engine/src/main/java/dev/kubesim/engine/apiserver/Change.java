package dev.kubesim.engine.apiserver;

import static java.util.Objects.requireNonNull;

import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.Kind;
import dev.kubesim.engine.model.ObjectKey;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * One write to the store. A deletion has no {@code after}, and a creation no {@code before}.
 *
 * @param writer the name of the user who made it
 */
public record Change(
        Kind<?> kind,
        ObjectKey key,
        long revision,
        @Nullable JsonObject before,
        @Nullable JsonObject after,
        String writer) {
    /** The object as it now is, or as it last was. */
    public JsonObject latest() {
        return requireNonNull(after != null ? after : before);
    }

    public boolean isCreation() {
        return before == null;
    }

    public boolean isDeletion() {
        return after == null;
    }

    /** Whichever of the old and the new object exist, in that order. */
    public List<JsonObject> versions() {
        return before == null || after == null ? List.of(latest()) : List.of(before, after);
    }

    /** Whether this part of the object differs. A creation or a deletion changes every part. */
    public boolean changed(Function<JsonObject, ?> part) {
        return before == null || after == null || !Objects.equals(part.apply(before), part.apply(after));
    }
}
