package dev.kubesim.engine.model;

import java.util.OptionalLong;

/** An Event, in its core form. Older reporters write the two timestamps and a count; newer ones a time and a series. */
public record Event(JsonObject json) implements KubeObject {
    public static final Kind<Event> KIND = Kinds.EVENT.as(Event::new);

    public String type() {
        return json.string("type");
    }

    public String reason() {
        return json.string("reason");
    }

    public String message() {
        return json.string("message");
    }

    public JsonObject involvedObject() {
        return json.object("involvedObject");
    }

    public String component() {
        String older = json.object("source").string("component");
        return older.isEmpty() ? json.string("reportingComponent") : older;
    }

    public String host() {
        String older = json.object("source").string("host");
        return older.isEmpty() ? json.string("reportingInstance") : older;
    }

    public boolean isSeries() {
        return !json.object("series").isEmpty();
    }

    public int count() {
        return json.object("series").integer("count", Math.max(1, json.integer("count")));
    }

    public OptionalLong firstSeenMillis() {
        return either(json.time("eventTime"), json.time("firstTimestamp"));
    }

    public OptionalLong lastSeenMillis() {
        return isSeries()
                ? json.object("series").time("lastObservedTime")
                : either(json.time("lastTimestamp"), firstSeenMillis());
    }

    private static OptionalLong either(OptionalLong preferred, OptionalLong otherwise) {
        return preferred.isPresent() ? preferred : otherwise;
    }
}
