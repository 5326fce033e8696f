package dev.kubesim.engine.model;

/** A JSON boolean. */
public enum JsonBoolean implements Json {
    FALSE,
    TRUE;

    public boolean value() {
        return this == TRUE;
    }

    @Override
    public String toString() {
        return String.valueOf(value());
    }
}
