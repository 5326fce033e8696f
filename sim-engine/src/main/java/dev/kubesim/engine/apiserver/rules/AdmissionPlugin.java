package dev.kubesim.engine.apiserver.rules;

import dev.kubesim.engine.model.JsonObject;

/** One admission plugin. It refuses by throwing an {@code ApiException}. On deletion the object is the stored one. */
public interface AdmissionPlugin {
    boolean handles(Write write);

    default JsonObject mutate(JsonObject object, Write write) {
        return object;
    }

    default void validate(JsonObject object, Write write) {}
}
