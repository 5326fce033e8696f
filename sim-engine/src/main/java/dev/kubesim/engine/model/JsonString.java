package dev.kubesim.engine.model;

import org.jspecify.annotations.Nullable;

/** A JSON string. */
public final class JsonString extends Json implements Comparable<JsonString> {
    private final String value;

    public JsonString(String value) {
        this.value = value;
    }

    public String value() {
        return value;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof JsonString string && value.equals(string.value);
    }

    /** A hash table falls back on this where many keys have one hash. */
    @Override
    public int compareTo(JsonString other) {
        return compare(this, other);
    }

    @Override
    public int hashCode() {
        return value.hashCode();
    }

    @Override
    public String toString() {
        return JsonText.compact(this);
    }
}
