package dev.kubesim.engine.devices.allocation;

import dev.kubesim.engine.model.Json;
import dev.kubesim.engine.model.JsonObject;
import java.util.List;

/** The devices of some of a claim's requests must all have an attribute, with equal values or with distinct ones. */
record Constraint(String attribute, boolean distinct, List<String> requests) {
    static Constraint of(JsonObject json) {
        boolean distinct = !json.has("matchAttribute");
        return new Constraint(
                json.string(distinct ? "distinctAttribute" : "matchAttribute"), distinct, json.strings("requests"));
    }

    boolean covers(String request) {
        return Request.isCovered(request, requests);
    }

    /** Values of different types differ, and versions are compared as text. */
    boolean allows(Json value, Json other) {
        return value.equals(other) != distinct;
    }
}
