package dev.kubesim.service.upkeep;

import com.google.common.collect.Lists;
import dev.kubesim.engine.kernel.EventType;
import dev.kubesim.service.storage.Account;
import dev.kubesim.service.storage.BulkDeletion;
import dev.kubesim.service.storage.BulkDeletion.Table;
import dev.kubesim.service.storage.Head;
import dev.kubesim.service.storage.Moment;
import dev.kubesim.service.storage.SimulationKey;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Repository;

/**
 * Drops the old end of a simulation's history. Events go first, and then the checkpoints and inputs that only they
 * needed, so every event that is left can still be rewound to. Snapshots and progress are not touched.
 *
 * <p>A lab that has an owner loses only the cluster's own events. What people and its scenario did there stays, or a
 * student could push it out by doing enough else.
 */
@Repository
class HistoryTrimmer {
    private static final String OF_THE_CLUSTER_ALONE = Stream.of(EventType.COMMAND, EventType.CHAOS, EventType.SCENARIO)
            .map(type -> "POSITION('" + type.name() + "' IN types) = 0")
            .collect(Collectors.joining(" AND "));

    private final JdbcClient jdbc;
    private final BulkDeletion deletion;

    private record Position(int timeline, long steps) implements Comparable<Position> {
        @Override
        public int compareTo(Position other) {
            return Comparator.comparingInt(Position::timeline)
                    .thenComparingLong(Position::steps)
                    .compare(this, other);
        }
    }

    private record End(Position position, long lastEventId, boolean hasOwner) {}

    HistoryTrimmer(JdbcClient jdbc, BulkDeletion deletion) {
        this.jdbc = jdbc;
        this.deletion = deletion;
    }

    void trim(SimulationKey key, RetentionProperties keep) {
        endOf(key).ifPresent(end -> {
            if (end.hasOwner()) {
                deleteEvents(key, "last_id <= ? AND " + OF_THE_CLUSTER_ALONE, end.lastEventId() - keep.events());
            } else {
                trim(key, end, keep);
            }
        });
    }

    /** Deletes all that came before a checkpoint, which is then the timeline's first. */
    void clear(SimulationKey key, Head checkpointed) {
        Moment moment = checkpointed.moment();
        jdbc.sql("UPDATE checkpoint SET anchor = TRUE WHERE simulation_id = ? AND timeline = ? AND steps = ?")
                .params(key.id(), moment.timeline(), moment.steps())
                .update();
        deleteEvents(key, "last_id <= ?", checkpointed.lastEventId());
        deleteBefore(key, new Position(moment.timeline(), moment.steps()));
    }

    private Optional<End> endOf(SimulationKey key) {
        return jdbc.sql(
                        "SELECT timeline, steps, last_event_id, owner FROM head JOIN simulation ON id = simulation_id WHERE id = ?")
                .param(key.id())
                .query((row, number) ->
                        new End(new Position(row.getInt(1), row.getLong(2)), row.getLong(3), row.getString(4) != null))
                .optional();
    }

    private void trim(SimulationKey key, End end, RetentionProperties keep) {
        UUID simulation = key.id();
        int timeline = end.position().timeline();
        long firstKeptId = end.lastEventId() - keep.events() + 1;
        Position horizon = Stream.of(
                        Optional.of(new Position(timeline - keep.timelines() + 1, 0)),
                        positionOf(simulation, firstKeptId),
                        anchorFor(
                                simulation,
                                new Position(timeline, end.position().steps() - keep.steps())))
                .flatMap(Optional::stream)
                .max(Comparator.naturalOrder())
                .orElseThrow();
        deleteEvents(key, "last_id < ?", firstKeptId);
        deleteEvents(
                key,
                "(timeline < ? OR (timeline = ? AND steps < ?))",
                horizon.timeline(),
                horizon.timeline(),
                horizon.steps());
        deleteBefore(key, anchorFor(simulation, horizon).orElse(new Position(horizon.timeline(), 0)));
    }

    private void deleteBefore(SimulationKey key, Position start) {
        Account account = Account.of(key);
        for (Table table : List.of(Table.CHECKPOINT_PART, Table.CHECKPOINT, Table.JOURNAL)) {
            deletion.delete(account, table, "simulation_id = ? AND timeline < ?", key.id(), start.timeline());
            deletion.delete(
                    account,
                    table,
                    "simulation_id = ? AND timeline = ? AND steps < ?",
                    key.id(),
                    start.timeline(),
                    start.steps());
        }
    }

    /** Where the batch that holds an event begins. Empty if it is not stored. */
    private Optional<Position> positionOf(UUID simulation, long eventId) {
        return jdbc.sql("""
                        SELECT timeline, steps FROM (
                            SELECT timeline, steps, first_id FROM event_batch WHERE simulation_id = :id AND last_id >= :event
                            ORDER BY simulation_id, last_id LIMIT 1) AS next_batch
                        WHERE first_id <= :event""")
                .params(Map.of("id", simulation, "event", eventId))
                .query((row, number) -> new Position(row.getInt(1), row.getLong(2)))
                .optional();
    }

    /** The last anchor at or before a position. It is never the timeline's latest checkpoint, so two always remain. */
    private Optional<Position> anchorFor(UUID simulation, Position position) {
        return jdbc.sql("""
                        SELECT steps FROM checkpoint
                        WHERE simulation_id = :id AND timeline = :timeline AND anchor AND steps <= :steps AND steps <
                            (SELECT MAX(steps) FROM checkpoint WHERE simulation_id = :id AND timeline = :timeline)
                        ORDER BY steps DESC LIMIT 1""")
                .params(Map.of("id", simulation, "timeline", position.timeline(), "steps", position.steps()))
                .query((row, number) -> new Position(position.timeline(), row.getLong(1)))
                .optional();
    }

    private void deleteEvents(SimulationKey key, String condition, Object... values) {
        deletion.delete(
                Account.of(key),
                Table.EVENT_BATCH,
                "simulation_id = ? AND " + condition,
                Lists.asList(key.id(), values).toArray());
    }
}
