package dev.kubesim.engine.devices;

import dev.kubesim.engine.model.JsonObject;

/**
 * What a node's drivers do for a Pod.
 *
 * @param problem why they cannot, or ""
 * @param nodeFiles text by absolute path
 * @param variables by container, an object of names and values
 */
public record Preparation(String problem, JsonObject nodeFiles, JsonObject variables) {
    static Preparation failed(String problem) {
        return new Preparation(problem, JsonObject.EMPTY, JsonObject.EMPTY);
    }
}
