package dev.kubesim.engine.model;

import dev.kubesim.engine.text.Timestamps;
import java.util.Optional;

/** One entry of {@code status.conditions}. */
public record Condition(JsonObject json) implements View {
    public static Condition of(String type, String status, String reason, String message) {
        return new Condition(JsonObject.of("type", type, "status", status)
                .withUnlessEmpty("reason", reason)
                .withUnlessEmpty("message", message));
    }

    public static Condition of(String type, boolean holds, String reason, String message) {
        return of(type, holds ? "True" : "False", reason, message);
    }

    static Optional<Condition> find(JsonObject objectStatus, String type) {
        JsonArray conditions = objectStatus.array("conditions");
        for (int index = 0; index < conditions.size(); index++) {
            JsonObject condition = conditions.get(index).asObject();
            if (condition.string("type").equals(type)) {
                return Optional.of(new Condition(condition));
            }
        }
        return Optional.empty();
    }

    public String type() {
        return json.string("type");
    }

    public String status() {
        return json.string("status");
    }

    public boolean isTrue() {
        return status().equals("True");
    }

    public String reason() {
        return json.string("reason");
    }

    public String message() {
        return json.string("message");
    }

    public long lastTransitionMillis() {
        return json.time("lastTransitionTime").orElse(0);
    }

    /** Puts this in place of the condition of its type. The transition time moves only if the status does. */
    public JsonObject setIn(JsonObject objectStatus, long nowMillis) {
        JsonArray conditions = objectStatus.array("conditions");
        for (int index = 0; index < conditions.size(); index++) {
            Condition old = new Condition(conditions.get(index).asObject());
            if (old.type().equals(type())) {
                boolean steady = old.status().equals(status()) && old.json.has("lastTransitionTime");
                Object since = steady ? old.json.get("lastTransitionTime") : Timestamps.format(nowMillis);
                return objectStatus.with("conditions", conditions.with(index, json.with("lastTransitionTime", since)));
            }
        }
        return objectStatus.with(
                "conditions", conditions.plus(json.with("lastTransitionTime", Timestamps.format(nowMillis))));
    }

    public static JsonObject removeFrom(JsonObject objectStatus, String type) {
        return objectStatus.withUnlessEmpty(
                "conditions",
                objectStatus.objects("conditions").stream()
                        .filter(old -> !old.string("type").equals(type))
                        .toList());
    }
}
