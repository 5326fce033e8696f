package dev.kubesim.engine.model;

/** JSON's null, which is also what an absent field reads as. */
public final class JsonNull extends Json {
    public static final JsonNull NULL = new JsonNull();

    private JsonNull() {}

    @Override
    public String toString() {
        return "null";
    }
}
