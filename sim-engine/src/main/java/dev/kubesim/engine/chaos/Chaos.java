package dev.kubesim.engine.chaos;

import dev.kubesim.engine.model.JsonObject;
import java.util.List;

/** The faults of one simulation. */
public final class Chaos {
    public static List<JsonObject> types() {
        return List.of();
    }

    public JsonObject inject(String actor, JsonObject fault) {
        return fault;
    }

    public void heal(String actor, String id) {}

    public List<JsonObject> active() {
        return List.of();
    }
}
