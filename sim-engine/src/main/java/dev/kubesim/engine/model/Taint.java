package dev.kubesim.engine.model;

/** One of a Node's taints. */
public record Taint(JsonObject json) implements View {
    public static final String NOT_READY = "node.kubernetes.io/not-ready";
    public static final String UNREACHABLE = "node.kubernetes.io/unreachable";
    public static final String UNSCHEDULABLE = "node.kubernetes.io/unschedulable";
    public static final String OUT_OF_SERVICE = "node.kubernetes.io/out-of-service";
    public static final String MEMORY_PRESSURE = "node.kubernetes.io/memory-pressure";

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

    /** A node has at most one taint of each key and effect. */
    public boolean matches(Taint other) {
        return key().equals(other.key()) && effect().equals(other.effect());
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
