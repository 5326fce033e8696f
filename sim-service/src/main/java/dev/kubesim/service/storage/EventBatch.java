package dev.kubesim.service.storage;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Splitter;
import dev.kubesim.engine.kernel.EventType;
import dev.kubesim.engine.kernel.ObjectRef;
import dev.kubesim.engine.kernel.SimulationEvent;
import dev.kubesim.engine.model.Bytes;
import dev.kubesim.engine.model.JsonArray;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.JsonText;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/**
 * Consecutive events of one commit, stored as one row. A rollout's events say much the same, so together they shrink
 * to a small part of their size.
 *
 * @param start the moment of the first event
 * @param body gzipped text with two lines of JSON for each event: what filters look at, and then the rest
 */
public record EventBatch(long firstId, long lastId, Moment start, long lastMillis, Set<EventType> types, Bytes body) {
    public static final int MAX_EVENTS = 200;
    private static final int FULL_CHARACTERS = 256 << 10;

    /** @param events with consecutive ids, in one timeline */
    public static List<EventBatch> pack(List<StoredEvent> events) {
        List<EventBatch> batches = new ArrayList<>();
        StringBuilder lines = new StringBuilder();
        int first = 0;
        for (int next = 1; next <= events.size(); next++) {
            append(events.get(next - 1), lines);
            if (next == events.size() || next - first == MAX_EVENTS || lines.length() >= FULL_CHARACTERS) {
                batches.add(of(events.subList(first, next), lines.toString()));
                lines.setLength(0);
                first = next;
            }
        }
        return batches;
    }

    public static EventBatch in(ResultSet row) throws SQLException {
        Set<EventType> types = EnumSet.noneOf(EventType.class);
        Splitter.on(',').split(row.getString("types")).forEach(type -> types.add(EventType.valueOf(type)));
        return new EventBatch(
                row.getLong("first_id"),
                row.getLong("last_id"),
                Moment.in(row),
                row.getLong("last_millis"),
                types,
                Bytes.copyOf(row.getBytes("body")));
    }

    /** @param wanted sees each event before its message and data are read */
    public List<StoredEvent> unpack(Predicate<StoredEvent> wanted) {
        List<StoredEvent> events = new ArrayList<>();
        Iterator<String> lines =
                new String(Packing.expand(body.toArray()), UTF_8).lines().iterator();
        for (long id = firstId; id <= lastId; id++) {
            JsonObject heading = JsonText.parse(lines.next()).asObject();
            String content = lines.next();
            if (wanted.test(event(id, heading, JsonObject.EMPTY))) {
                events.add(event(id, heading, JsonText.parse(content).asObject()));
            }
        }
        return events;
    }

    String typeNames() {
        return types.stream().map(EventType::name).collect(Collectors.joining(","));
    }

    private static EventBatch of(List<StoredEvent> events, String lines) {
        StoredEvent first = events.get(0);
        StoredEvent last = events.get(events.size() - 1);
        Set<EventType> types = EnumSet.noneOf(EventType.class);
        events.forEach(stored -> types.add(stored.event().type()));
        return new EventBatch(
                first.id(),
                last.id(),
                first.moment(),
                last.event().timeMillis(),
                types,
                Bytes.copyOf(Packing.compress(lines.getBytes(UTF_8))));
    }

    private static void append(StoredEvent stored, StringBuilder lines) {
        SimulationEvent event = stored.event();
        ObjectRef object = event.object();
        JsonObject heading = JsonObject.of(
                "step",
                event.step(),
                "time",
                event.timeMillis(),
                "recorded",
                stored.recordedMillis(),
                "type",
                event.type().name());
        if (object != null) {
            heading = heading.with("object", JsonArray.of(object.kind(), object.namespace(), object.name()));
        }
        lines.append(JsonText.compact(heading)).append('\n');
        lines.append(JsonText.compact(JsonObject.of("message", event.message(), "data", event.data())))
                .append('\n');
    }

    private StoredEvent event(long id, JsonObject heading, JsonObject content) {
        JsonArray about = heading.array("object");
        return new StoredEvent(
                id,
                start.timeline(),
                heading.longInteger("recorded", 0),
                new SimulationEvent(
                        heading.longInteger("step", 0),
                        heading.longInteger("time", 0),
                        EventType.valueOf(heading.string("type")),
                        about.isEmpty()
                                ? null
                                : new ObjectRef(
                                        about.get(0).asText(),
                                        about.get(1).asText(),
                                        about.get(2).asText()),
                        content.string("message"),
                        content.object("data")));
    }
}
