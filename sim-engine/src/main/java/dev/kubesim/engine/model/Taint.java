package dev.kubesim.engine.model;

/** One of a Node's taints. */
public record Taint(JsonObject json) implements View {
    public static Taint of(String key, String effect) {
        return new Taint(JsonObject.of("key", key, "effect", effect));
    }

    public String key() {
        return json.string("key");
    }

    public String value() {
        return json.string("value");
    }

    public String effect() {
        return json.string("effect");
    }

    public boolean isSoft() {
        return effect().equals("PreferNoSchedule");
    }

    public boolean isHard() {
        return !isSoft();
    }

    public boolean evicts() {
        return effect().equals("NoExecute");
    }

    @Override
    public String toString() {
        return key() + (value().isEmpty() ? "" : "=" + value()) + (effect().isEmpty() ? "" : ":" + effect());
    }
}
