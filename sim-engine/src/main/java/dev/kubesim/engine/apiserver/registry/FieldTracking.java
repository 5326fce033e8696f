package dev.kubesim.engine.apiserver.registry;

import dev.kubesim.engine.apiserver.fields.FieldManager;
import dev.kubesim.engine.model.JsonObject;

/** The step of a write that brings {@code metadata.managedFields} up to date. */
@FunctionalInterface
interface FieldTracking {
    /** For server-side apply, which has worked out the owners before the write begins. */
    FieldTracking ALREADY_DONE = (old, object, subresource) -> object;

    /** @param old the empty object on creation */
    JsonObject track(JsonObject old, JsonObject object, String subresource);

    static FieldTracking byUpdate(ResourceType type, Caller caller, long nowMillis) {
        return (old, object, subresource) -> new FieldManager(
                        type.schema(), caller.fieldManager(), subresource, nowMillis)
                .recordUpdate(old, object);
    }
}
