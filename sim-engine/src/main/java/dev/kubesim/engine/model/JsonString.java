package dev.kubesim.engine.model;

/** A JSON string. */
public record JsonString(String value) implements Json {
    @Override
    public String toString() {
        return JsonText.compact(this);
    }
}
