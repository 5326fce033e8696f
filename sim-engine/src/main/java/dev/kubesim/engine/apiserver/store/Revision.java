package dev.kubesim.engine.apiserver.store;

import static java.util.Objects.requireNonNull;

import dev.kubesim.engine.model.JsonObject;
import org.jspecify.annotations.Nullable;

/**
 * One write that a watch can still be told of.
 *
 * @param bytes what keeping it costs: the parts of the old object that the new one does not share
 */
public record Revision(
        long number,
        long timeMillis,
        @Nullable JsonObject before,
        @Nullable JsonObject after,
        long bytes) {
    public JsonObject latest() {
        return requireNonNull(after != null ? after : before);
    }
}
