package dev.kubesim.engine.apiserver.rules;

import dev.kubesim.engine.model.JsonObject;

/**
 * The rules of one kind. One instance serves every simulation, so it holds no state.
 *
 * <p>The pipeline is: decode, {@link #defaults}, mutating admission, system metadata and the generated name, {@link
 * #prepare}, {@link #validate}, validating admission, store. Between them it keeps the status out of writes to the
 * object and all but the status out of writes to "status", and raises the generation.
 */
public interface Strategy {
    /** Returns the same tree wherever nothing is missing. */
    default JsonObject defaults(JsonObject object) {
        return object;
    }

    /** Sets what the server owns: an initial status, a Job's selector, a Service's addresses. May refuse. */
    default JsonObject prepare(JsonObject object, Write write) {
        return object;
    }

    /** Checks the whole object, metadata included, and on an update what may not change. */
    void validate(JsonObject object, Write write, FieldErrors errors);

    /** Whether objects of this kind have a {@code metadata.generation}. */
    default boolean hasGeneration() {
        return false;
    }

    default boolean raisesGeneration(JsonObject old, JsonObject updated) {
        return !old.get("spec").equals(updated.get("spec"));
    }

    /** Whether a PUT of an object that does not exist creates it. */
    default boolean createsOnUpdate() {
        return false;
    }
}
