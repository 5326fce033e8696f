package dev.kubesim.service.storage;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Splitter;
import dev.kubesim.engine.kernel.EventType;
import dev.kubesim.engine.kernel.ObjectRef;
import dev.kubesim.engine.kernel.SimulationEvent;
import dev.kubesim.engine.kernel.Stored;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.text.Bytes;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Consecutive events of one commit, stored as one row. A rollout's events say much the same, so together they shrink
 * to a small part of their size.
 *
 * @param start the moment of the first event
 * @param body two lines of JSON for each event: what filters look at, and then the rest; gzipped unless it is short
 */
public record EventBatch(long firstId, long lastId, Moment start, long lastMillis, Set<EventType> types, Bytes body) {
    public static final int MAX_EVENTS = 200;
    private static final int FULL_CHARACTERS = 256 << 10;

    /** A lone command's event is shorter, and zlib would take longer to start than it saves. */
    private static final int MIN_COMPRESSED_BYTES = 512;

    /** @param object its kind, namespace and name */
    @Stored("event-heading")
    private record Heading(
            long step,
            long time,
            long recorded,
            EventType type,
            @Nullable List<String> object) {}

    @Stored("event-content")
    private record Content(String message, JsonObject data) {
        static final Content UNREAD = new Content("", JsonObject.EMPTY);
    }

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
        Iterator<String> lines = Packing.unpack(body.toArray()).text().lines().iterator();
        for (long id = firstId; id <= lastId; id++) {
            Heading heading = StoredJson.read(lines.next(), Heading.class);
            String content = lines.next();
            if (wanted.test(event(id, heading, Content.UNREAD))) {
                events.add(event(id, heading, StoredJson.read(content, Content.class)));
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
                Bytes.copyOf(Packing.pack(lines.getBytes(UTF_8), MIN_COMPRESSED_BYTES)));
    }

    private static void append(StoredEvent stored, StringBuilder lines) {
        SimulationEvent event = stored.event();
        ObjectRef object = event.object();
        List<String> about = object == null ? null : List.of(object.kind(), object.namespace(), object.name());
        Heading heading = new Heading(event.step(), event.timeMillis(), stored.recordedMillis(), event.type(), about);
        lines.append(StoredJson.write(heading)).append('\n');
        lines.append(StoredJson.write(new Content(event.message(), event.data())))
                .append('\n');
    }

    private StoredEvent event(long id, Heading heading, Content content) {
        List<String> about = heading.object();
        return new StoredEvent(
                id,
                start.timeline(),
                heading.recorded(),
                new SimulationEvent(
                        heading.step(),
                        heading.time(),
                        heading.type(),
                        about == null ? null : new ObjectRef(about.get(0), about.get(1), about.get(2)),
                        content.message(),
                        content.data()));
    }
}
