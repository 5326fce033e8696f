package dev.kubesim.engine.model.template;

/** An integer with its Go type, since a function that takes an {@code int} refuses an {@code int64}. */
public record GoInteger(long value, String type) {
    public static GoInteger of(long value) {
        return new GoInteger(value, "int");
    }

    public static GoInteger int64(long value) {
        return new GoInteger(value, "int64");
    }
}
