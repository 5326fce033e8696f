package dev.kubesim.engine.node.kubelet;

import dev.kubesim.engine.model.JsonObject;

/**
 * What the drivers did for a Pod.
 *
 * @param problem why the claims could not be prepared, or ""
 * @param nodeFiles text by absolute path, such as a CDI file; each stays on the node while a Pod needs it
 * @param variables by container, an object of names and values
 */
public record PreparedClaims(String problem, JsonObject nodeFiles, JsonObject variables) {
    public static PreparedClaims failed(String problem) {
        return new PreparedClaims(problem, JsonObject.EMPTY, JsonObject.EMPTY);
    }
}
