package dev.kubesim.service.upkeep;

import dev.kubesim.service.storage.BulkDeletion;
import dev.kubesim.service.storage.BulkDeletion.Table;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Repository;

/**
 * Drops the old end of a simulation's history. Events go first, and then the checkpoints and inputs that only they
 * needed, so every event that is left can still be rewound to. Snapshots and progress are not touched.
 */
@Repository
class HistoryTrimmer {
    /** Short transactions leave room for the journal's. */
    private static final int BATCHES_PER_DELETE = 500;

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

    private record End(Position position, long lastEventId) {}

    HistoryTrimmer(JdbcClient jdbc, BulkDeletion deletion) {
        this.jdbc = jdbc;
        this.deletion = deletion;
    }

    void trim(UUID simulation, RetentionProperties keep) {
        jdbc.sql("SELECT timeline, steps, last_event_id FROM head WHERE simulation_id = ?")
                .param(simulation)
                .query((row, number) -> new End(new Position(row.getInt(1), row.getLong(2)), row.getLong(3)))
                .optional()
                .ifPresent(end -> trim(simulation, end, keep));
    }

    private void trim(UUID simulation, End end, RetentionProperties keep) {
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
        deleteEvents(simulation, firstKeptId, horizon);
        Position start = anchorFor(simulation, horizon).orElse(new Position(horizon.timeline(), 0));
        for (Table table : List.of(Table.CHECKPOINT_PART, Table.CHECKPOINT, Table.JOURNAL)) {
            deletion.delete(table, "simulation_id = ? AND timeline < ?", simulation, start.timeline());
            deletion.delete(
                    table,
                    "simulation_id = ? AND timeline = ? AND steps < ?",
                    simulation,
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

    private void deleteEvents(UUID simulation, long firstKeptId, Position horizon) {
        int deleted;
        do {
            long boundary = jdbc.sql("""
                            SELECT last_id FROM event_batch WHERE simulation_id = ?
                            ORDER BY simulation_id, last_id LIMIT 1 OFFSET ?""")
                    .params(simulation, BATCHES_PER_DELETE)
                    .query((row, number) -> row.getLong(1))
                    .optional()
                    .orElse(Long.MAX_VALUE);
            deleted = jdbc.sql("""
                            DELETE FROM event_batch WHERE simulation_id = ? AND last_id < ?
                            AND (last_id < ? OR timeline < ? OR (timeline = ? AND steps < ?))""")
                    .params(simulation, boundary, firstKeptId)
                    .params(horizon.timeline(), horizon.timeline(), horizon.steps())
                    .update();
        } while (deleted == BATCHES_PER_DELETE);
    }
}
