package dev.kubesim.engine.model;

/** A JSON boolean. There are only these two instances. */
public final class JsonBoolean extends Json {
    public static final JsonBoolean FALSE = new JsonBoolean(false);
    public static final JsonBoolean TRUE = new JsonBoolean(true);

    private final boolean value;

    private JsonBoolean(boolean value) {
        this.value = value;
    }

    public boolean value() {
        return value;
    }

    @Override
    public String toString() {
        return String.valueOf(value);
    }
}
