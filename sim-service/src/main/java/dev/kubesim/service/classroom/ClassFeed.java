package dev.kubesim.service.classroom;

import dev.kubesim.service.problem.Problem;
import dev.kubesim.service.storage.Commit;
import dev.kubesim.service.storage.CommitListener;
import dev.kubesim.service.storage.EventStore;
import dev.kubesim.service.storage.StoredEvent;
import java.util.List;
import java.util.UUID;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Repository;

/**
 * Puts the events of a class's labs in one order as they are committed. The class's row stays locked until then, so
 * even across replicas no lower number appears after a higher one has been read.
 */
@Repository
class ClassFeed implements CommitListener {
    private final JdbcClient jdbc;

    record Item(long sequence, String subject, String simulation, StoredEvent event) {}

    ClassFeed(JdbcClient jdbc) {
        this.jdbc = jdbc;
    }

    @Override
    public void onCommit(Commit commit) {
        if (!commit.events().isEmpty()) {
            jdbc.sql("SELECT class_id FROM student WHERE simulation_id = ?")
                    .param(commit.key().id())
                    .query((row, number) -> row.getObject("class_id", UUID.class))
                    .optional()
                    .ifPresent(classId -> append(classId, commit));
        }
    }

    private void append(UUID classId, Commit commit) {
        long lastEventId = commit.head().lastEventId();
        jdbc.sql("UPDATE classroom SET last_sequence = last_sequence + ? WHERE id = ?")
                .params(commit.events().size(), classId)
                .update();
        jdbc.sql("""
                        INSERT INTO classroom_event (class_id, sequence, simulation_id, event_id)
                        SELECT classroom.id, last_sequence + event.id - ?, simulation_id, event.id FROM classroom, event
                        WHERE classroom.id = ? AND simulation_id = ? AND event.id > ?""")
                .params(
                        lastEventId,
                        classId,
                        commit.key().id(),
                        lastEventId - commit.events().size())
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
        return jdbc.sql("""
                        SELECT sequence, subject, simulation_name, event.* FROM classroom_event
                        JOIN event ON event.simulation_id = classroom_event.simulation_id AND event.id = event_id
                        JOIN student ON student.simulation_id = classroom_event.simulation_id
                        WHERE classroom_event.class_id = ? AND sequence > ? AND sequence <= ? ORDER BY sequence""")
                .params(group.id(), after, through)
                .query((row, number) -> new Item(
                        row.getLong("sequence"),
                        row.getString("subject"),
                        row.getString("simulation_name"),
                        EventStore.eventIn(row)))
                .list();
    }
}
