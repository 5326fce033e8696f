package dev.kubesim.service.storage;

import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import com.google.common.math.LongMath;
import dev.kubesim.engine.kernel.EventType;
import dev.kubesim.engine.kernel.ObjectRef;
import dev.kubesim.engine.kernel.SimulationEvent;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Repository;

/** Each simulation's history. */
@Repository
public class EventStore {
    static final String INSERT = """
            INSERT INTO event_batch (simulation_id, first_id, last_id, timeline, steps, now_millis, last_millis, types,
                body) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)""";
    private static final int BATCHES_PER_READ = 32;

    private final JdbcClient jdbc;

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

        boolean passes(SimulationEvent event) {
            return (types.isEmpty() || types.contains(event.type()))
                    && (sinceMillis == null || event.timeMillis() >= sinceMillis)
                    && (untilMillis == null || event.timeMillis() <= untilMillis)
                    && passes(event.object());
        }

        private boolean passes(@Nullable ObjectRef object) {
            if (object == null) {
                return kinds.isEmpty() && namespace == null && name == null;
            }
            return (kinds.isEmpty() || kinds.contains(object.kind().toLowerCase(Locale.ROOT)))
                    && (namespace == null || namespace.equals(object.namespace()))
                    && (name == null || name.equals(object.name()));
        }
    }

    EventStore(JdbcClient jdbc) {
        this.jdbc = jdbc;
    }

    /** Oldest first. */
    public List<StoredEvent> list(SimulationKey key, Filter filter, long afterId, int limit) {
        return list(key, filter, event -> true, afterId, limit);
    }

    /** @param visible is given whole events, and those that it leaves out do not count toward the limit */
    public List<StoredEvent> list(
            SimulationKey key, Filter filter, Predicate<SimulationEvent> visible, long afterId, int limit) {
        List<StoredEvent> found = new ArrayList<>();
        long readThrough = afterId;
        List<EventBatch> batches;
        do {
            batches = batchesAfter(key, filter, readThrough, Math.min(limit, BATCHES_PER_READ));
            for (EventBatch batch : batches) {
                batch.unpack(stored -> stored.id() > afterId && filter.passes(stored.event())).stream()
                        .filter(stored -> visible.test(stored.event()))
                        .forEach(found::add);
                if (found.size() >= limit) {
                    return List.copyOf(found.subList(0, limit));
                }
                readThrough = batch.lastId();
            }
        } while (batches.size() == Math.min(limit, BATCHES_PER_READ));
        return found;
    }

    /** Newest first. Those that {@code wanted} leaves out do not count toward the limit. */
    public List<StoredEvent> listBefore(
            SimulationKey key, Filter filter, Predicate<StoredEvent> wanted, long beforeId, int limit) {
        List<StoredEvent> found = new ArrayList<>();
        long readFrom = beforeId;
        List<EventBatch> batches;
        do {
            batches = batches(
                    new Conditions("simulation_id = ?", key.id())
                            .and("first_id < ?", readFrom)
                            // Only the last id has an index.
                            .and("last_id < ?", LongMath.saturatedAdd(readFrom, EventBatch.MAX_EVENTS)),
                    filter,
                    "simulation_id DESC, last_id DESC",
                    Math.min(limit, BATCHES_PER_READ));
            for (EventBatch batch : batches) {
                Lists.reverse(batch.unpack(stored -> stored.id() < beforeId && filter.passes(stored.event()))).stream()
                        .filter(wanted)
                        .forEach(found::add);
                if (found.size() >= limit) {
                    return List.copyOf(found.subList(0, limit));
                }
                readFrom = batch.firstId();
            }
        } while (batches.size() == Math.min(limit, BATCHES_PER_READ));
        return found;
    }

    public Optional<StoredEvent> find(SimulationKey key, long id) {
        return list(key, Filter.ofTypes(List.of()), id - 1, 1).stream()
                .filter(event -> event.id() == id)
                .findFirst();
    }

    /** That of a timeline's last event. */
    public Optional<Moment> lastMoment(SimulationKey key, int timeline) {
        return lastThrough(key, timeline, Long.MAX_VALUE).map(StoredEvent::moment);
    }

    /** A timeline's last event at or before a step. */
    public Optional<StoredEvent> lastThrough(SimulationKey key, int timeline, long steps) {
        return jdbc.sql("""
                SELECT * FROM event_batch WHERE simulation_id = ? AND timeline = ? AND steps <= ?
                ORDER BY simulation_id DESC, last_id DESC LIMIT 1""")
                .params(key.id(), timeline, steps)
                .query((row, number) -> EventBatch.in(row))
                .optional()
                .map(batch ->
                        Iterables.getLast(batch.unpack(stored -> stored.event().step() <= steps)));
    }

    /** The id of the last event at or before a step, be it in an earlier timeline; 0 if there is none. */
    public long lastIdThrough(SimulationKey key, int timeline, long steps) {
        return lastThrough(key, timeline, steps).map(StoredEvent::id).orElseGet(() -> lastIdBefore(key, timeline));
    }

    /** The id of the last event of the timelines before this one; 0 if there is none. */
    public long lastIdBefore(SimulationKey key, int timeline) {
        return jdbc.sql("SELECT COALESCE(MAX(last_id), 0) FROM event_batch WHERE simulation_id = ? AND timeline < ?")
                .params(key.id(), timeline)
                .query(Long.class)
                .single();
    }

    /** A timeline's first event after a step. */
    public Optional<StoredEvent> firstAfter(SimulationKey key, int timeline, long steps) {
        return list(key, Filter.ofTypes(List.of()), lastIdThrough(key, timeline, steps), 1).stream()
                .filter(event -> event.timeline() == timeline)
                .findFirst();
    }

    void insert(SimulationKey key, EventBatch batch) {
        jdbc.sql(INSERT).params(rowOf(key.id(), batch)).update();
    }

    static List<Object> rowOf(UUID simulation, EventBatch batch) {
        Moment start = batch.start();
        return List.of(
                simulation,
                batch.firstId(),
                batch.lastId(),
                start.timeline(),
                start.steps(),
                start.nowMillis(),
                batch.lastMillis(),
                batch.typeNames(),
                batch.body().toArray());
    }

    /** Those that may hold an event that passes. */
    private List<EventBatch> batchesAfter(SimulationKey key, Filter filter, long afterId, int limit) {
        return batches(
                new Conditions("simulation_id = ?", key.id()).and("last_id > ?", afterId),
                filter,
                "simulation_id, last_id",
                limit);
    }

    private List<EventBatch> batches(Conditions range, Filter filter, String order, int limit) {
        Conditions where = range.andAny(
                        "POSITION(? IN types) > 0",
                        filter.types().stream().map(EventType::name).toList())
                .and("last_millis >= ?", filter.sinceMillis())
                .and("now_millis <= ?", filter.untilMillis());
        return jdbc.sql("SELECT * FROM event_batch WHERE " + where.sql() + " ORDER BY " + order + " LIMIT ?")
                .params(where.values())
                .param(limit)
                .query((row, number) -> EventBatch.in(row))
                .list();
    }
}
