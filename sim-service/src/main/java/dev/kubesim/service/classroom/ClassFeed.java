package dev.kubesim.service.classroom;

import com.github.benmanes.caffeine.cache.Cache;
import dev.kubesim.service.problem.Problem;
import dev.kubesim.service.storage.Commit;
import dev.kubesim.service.storage.CommitListener;
import dev.kubesim.service.storage.EventBatch;
import dev.kubesim.service.storage.StoredEvent;
import dev.kubesim.service.threads.Caches;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Repository;

/**
 * Puts the events of a class's labs in one order as they are committed. The class's row stays locked until then, so
 * even across replicas no lower number appears after a higher one has been read.
 */
@Repository
class ClassFeed implements CommitListener {
    /** A lab is an attempt from before its first event, or never. */
    private final Cache<UUID, Boolean> outsideClasses =
            Caches.keptByReaders().maximumSize(10_000).build();

    private final JdbcClient jdbc;

    record Item(long sequence, String subject, String simulation, StoredEvent event) {}

    ClassFeed(JdbcClient jdbc) {
        this.jdbc = jdbc;
    }

    @Override
    public void onCommit(Commit commit) {
        UUID lab = commit.key().id();
        if (!commit.events().isEmpty() && outsideClasses.getIfPresent(lab) == null) {
            jdbc.sql("SELECT class_id FROM attempt WHERE simulation_id = ?")
                    .param(lab)
                    .query((row, number) -> row.getObject("class_id", UUID.class))
                    .optional()
                    .ifPresentOrElse(classId -> append(classId, commit), () -> outsideClasses.put(lab, true));
        }
    }

    private void append(UUID classId, Commit commit) {
        long lastEventId = commit.head().lastEventId();
        long firstEventId = commit.events().get(0).firstId();
        jdbc.sql("UPDATE classroom SET last_sequence = last_sequence + ? WHERE id = ?")
                .params(lastEventId - firstEventId + 1, classId)
                .update();
        jdbc.sql("""
                        INSERT INTO classroom_batch (class_id, last_sequence, simulation_id, last_id)
                        SELECT classroom.id, last_sequence + last_id - ?, simulation_id, last_id
                        FROM classroom, event_batch WHERE classroom.id = ? AND simulation_id = ? AND last_id >= ?""")
                .params(lastEventId, classId, commit.key().id(), firstEventId)
                .update();
    }

    long lastSequence(ClassRecord group) {
        return jdbc.sql("SELECT last_sequence FROM classroom WHERE id = ?")
                .param(group.id())
                .query((row, number) -> row.getLong(1))
                .optional()
                .orElseThrow(() -> Problem.notFound("class", group.name()));
    }

    List<Item> between(ClassRecord group, long after, long through) {
        // The batch that holds the last wanted event may end later than it, by less than a batch's length.
        return jdbc
                .sql("""
                        SELECT last_sequence, subject, simulation_name, event_batch.* FROM classroom_batch
                        JOIN event_batch ON event_batch.simulation_id = classroom_batch.simulation_id
                            AND event_batch.last_id = classroom_batch.last_id
                        JOIN attempt ON attempt.simulation_id = classroom_batch.simulation_id
                        WHERE classroom_batch.class_id = :class AND last_sequence > :after AND last_sequence < :end
                            AND last_sequence - (event_batch.last_id - first_id) <= :through
                        ORDER BY last_sequence""")
                .params(Map.of(
                        "class",
                        group.id(),
                        "after",
                        after,
                        "through",
                        through,
                        "end",
                        through + EventBatch.MAX_EVENTS))
                .query((row, number) -> itemsIn(row, after, through))
                .list()
                .stream()
                .flatMap(List::stream)
                .toList();
    }

    private static List<Item> itemsIn(ResultSet row, long after, long through) throws SQLException {
        EventBatch batch = EventBatch.in(row);
        long offset = row.getLong("last_sequence") - batch.lastId();
        String subject = row.getString("subject");
        String simulation = row.getString("simulation_name");
        return batch.unpack(event -> event.id() + offset > after && event.id() + offset <= through).stream()
                .map(event -> new Item(event.id() + offset, subject, simulation, event))
                .toList();
    }
}
