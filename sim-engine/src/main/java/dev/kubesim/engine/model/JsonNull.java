package dev.kubesim.engine.model;

/** JSON's null, which is also what an absent field reads as. */
public enum JsonNull implements Json {
    NULL;

    @Override
    public String toString() {
        return "null";
    }
}
