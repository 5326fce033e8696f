package dev.kubesim.service.storage;

import dev.kubesim.engine.kernel.EventType;
import dev.kubesim.engine.kernel.ObjectRef;
import dev.kubesim.engine.kernel.SimulationEvent;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.JsonText;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.BatchPreparedStatementSetter;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Repository;

/** Each simulation's history. */
@Repository
public class EventStore {
    private final JdbcClient jdbc;
    private final JdbcTemplate batches;

    /**
     * A part that is null or empty lets everything through.
     *
     * @param kinds in lower case
     */
    public record Filter(
            List<EventType> types,
            List<String> kinds,
            @Nullable String namespace,
            @Nullable String name,
            @Nullable Long sinceMillis,
            @Nullable Long untilMillis) {
        public static Filter ofTypes(List<EventType> types) {
            return new Filter(types, List.of(), null, null, null, null);
        }
    }

    EventStore(JdbcClient jdbc, JdbcTemplate batches) {
        this.jdbc = jdbc;
        this.batches = batches;
    }

    /** Oldest first. */
    public List<StoredEvent> list(SimulationKey key, Filter filter, long afterId, int limit) {
        Conditions where = new Conditions("simulation_id = ?", key.id())
                .and("id > ?", afterId)
                .andIn("type", filter.types().stream().map(EventType::name).toList())
                .andIn("LOWER(object_kind)", filter.kinds())
                .and("object_namespace = ?", filter.namespace())
                .and("object_name = ?", filter.name())
                .and("time_millis >= ?", filter.sinceMillis())
                .and("time_millis <= ?", filter.untilMillis());
        return jdbc.sql("SELECT * FROM event WHERE " + where.sql() + " ORDER BY simulation_id, id LIMIT ?")
                .params(where.values())
                .param(limit)
                .query((row, number) -> eventIn(row))
                .list();
    }

    public Optional<StoredEvent> find(SimulationKey key, long id) {
        return jdbc.sql("SELECT * FROM event WHERE simulation_id = ? AND id = ?")
                .params(key.id(), id)
                .query((row, number) -> eventIn(row))
                .optional();
    }

    /** That of a timeline's last event. */
    public Optional<Moment> lastMoment(SimulationKey key, int timeline) {
        return jdbc.sql(
                        "SELECT * FROM event WHERE simulation_id = ? AND timeline = ? ORDER BY simulation_id DESC, id DESC LIMIT 1")
                .params(key.id(), timeline)
                .query((row, number) -> eventIn(row).moment())
                .optional();
    }

    void insert(SimulationKey key, List<StoredEvent> events) {
        batches.batchUpdate("""
                INSERT INTO event (simulation_id, id, timeline, step, time_millis, recorded_millis, type, object_kind,
                    object_namespace, object_name, body) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)""", new BatchPreparedStatementSetter() {
            @Override
            public void setValues(PreparedStatement row, int index) throws SQLException {
                fill(row, key, events.get(index));
            }

            @Override
            public int getBatchSize() {
                return events.size();
            }
        });
    }

    private static void fill(PreparedStatement row, SimulationKey key, StoredEvent stored) throws SQLException {
        SimulationEvent event = stored.event();
        ObjectRef object = event.object();
        row.setObject(1, key.id());
        row.setLong(2, stored.id());
        row.setInt(3, stored.timeline());
        row.setLong(4, event.step());
        row.setLong(5, event.timeMillis());
        row.setLong(6, stored.recordedMillis());
        row.setString(7, event.type().name());
        row.setString(8, object == null ? null : withoutNul(object.kind()));
        row.setString(9, object == null ? null : withoutNul(object.namespace()));
        row.setString(10, object == null ? null : withoutNul(object.name()));
        row.setString(11, JsonText.compact(JsonObject.of("message", event.message(), "data", event.data())));
    }

    /** An Event may be about an object of any name, and PostgreSQL's text cannot hold NUL. */
    private static String withoutNul(String text) {
        return text.replace('\0', '\uFFFD');
    }

    public static StoredEvent eventIn(ResultSet row) throws SQLException {
        String kind = row.getString("object_kind");
        JsonObject body = JsonText.parse(row.getString("body")).asObject();
        return new StoredEvent(
                row.getLong("id"),
                row.getInt("timeline"),
                row.getLong("recorded_millis"),
                new SimulationEvent(
                        row.getLong("step"),
                        row.getLong("time_millis"),
                        EventType.valueOf(row.getString("type")),
                        kind == null
                                ? null
                                : new ObjectRef(kind, row.getString("object_namespace"), row.getString("object_name")),
                        body.string("message"),
                        body.object("data")));
    }
}
