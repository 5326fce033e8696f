package dev.kubesim.service.classroom;

import com.google.common.collect.ImmutableMap;
import dev.kubesim.engine.text.Bytes;
import dev.kubesim.service.problem.Problem;
import dev.kubesim.service.storage.Checkpoint;
import dev.kubesim.service.storage.Moment;
import dev.kubesim.service.storage.SimulationKey;
import dev.kubesim.service.storage.StoredJson;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Repository;
import org.springframework.transaction.annotation.Transactional;

/** The rows of classes and their students. It waits for the database. */
@Repository
class ClassStore {
    private final JdbcClient jdbc;

    ClassStore(JdbcClient jdbc) {
        this.jdbc = jdbc;
    }

    void insert(ClassRecord group, Checkpoint start) {
        jdbc.sql("""
                        INSERT INTO classroom (id, tenant, name, scenario_hash, plan, created_millis, last_sequence)
                        VALUES (?, ?, ?, ?, ?, ?, 0)""")
                .params(
                        group.id(),
                        group.tenant(),
                        group.name(),
                        group.plan().assignment().hash())
                .params(StoredJson.write(group.plan()), group.createdMillis())
                .update();
        Moment moment = start.moment();
        jdbc.sql("""
                        INSERT INTO classroom_start (class_id, timeline, steps, now_millis, engine_version, state)
                        VALUES (?, ?, ?, ?, ?, ?)""")
                .params(group.id(), moment.timeline(), moment.steps(), moment.nowMillis())
                .params(start.engineVersion(), start.state().toArray())
                .update();
    }

    Optional<ClassRecord> find(String tenant, String name) {
        return jdbc.sql("SELECT * FROM classroom WHERE tenant = ? AND name = ?")
                .params(tenant, name)
                .query((row, number) -> recordIn(row))
                .optional();
    }

    List<ClassRecord> list(String tenant, String afterName, int limit) {
        return jdbc.sql("SELECT * FROM classroom WHERE tenant = ? AND name > ? ORDER BY tenant, name LIMIT ?")
                .params(tenant, afterName, limit)
                .query((row, number) -> recordIn(row))
                .list();
    }

    Checkpoint start(ClassRecord group) {
        return jdbc.sql("SELECT * FROM classroom_start WHERE class_id = ?")
                .param(group.id())
                .query((row, number) -> new Checkpoint(
                        Moment.in(row), row.getString("engine_version"), Bytes.copyOf(row.getBytes("state"))))
                .optional()
                .orElseThrow(() -> Problem.notFound("class", group.name()));
    }

    void delete(ClassRecord group) {
        jdbc.sql("DELETE FROM classroom WHERE id = ?").param(group.id()).update();
    }

    /** By subject. */
    List<Seat> seats(ClassRecord group) {
        return jdbc.sql("SELECT * FROM student WHERE class_id = ? ORDER BY subject")
                .param(group.id())
                .query((row, number) -> new Seat(
                        row.getString("subject"),
                        new SimulationKey(
                                group.tenant(),
                                row.getString("simulation_name"),
                                row.getObject("simulation_id", UUID.class))))
                .list();
    }

    int size(ClassRecord group) {
        return jdbc.sql("SELECT COUNT(*) FROM student WHERE class_id = ?")
                .param(group.id())
                .query(Integer.class)
                .single();
    }

    Optional<String> subjectOf(SimulationKey lab) {
        return jdbc.sql("SELECT subject FROM student WHERE simulation_id = ?")
                .param(lab.id())
                .query((row, number) -> row.getString(1))
                .optional();
    }

    /** When each subject that was once removed last was. */
    Map<String, Long> removals(ClassRecord group) {
        return ImmutableMap.copyOf(jdbc.sql("SELECT subject, removed_millis FROM removed_student WHERE class_id = ?")
                .param(group.id())
                .query((row, number) -> Map.entry(row.getString(1), row.getLong(2)))
                .list());
    }

    void insert(ClassRecord group, Seat seat) {
        jdbc.sql("INSERT INTO student (class_id, subject, simulation_id, simulation_name) VALUES (?, ?, ?, ?)")
                .params(group.id(), seat.subject(), seat.lab().id(), seat.lab().name())
                .update();
    }

    @Transactional
    void delete(ClassRecord group, Seat seat) {
        jdbc.sql("DELETE FROM removed_student WHERE class_id = ? AND subject = ?")
                .params(group.id(), seat.subject())
                .update();
        jdbc.sql("INSERT INTO removed_student (class_id, subject, removed_millis) VALUES (?, ?, ?)")
                .params(group.id(), seat.subject(), System.currentTimeMillis())
                .update();
        jdbc.sql("DELETE FROM student WHERE simulation_id = ?")
                .param(seat.lab().id())
                .update();
    }

    private static ClassRecord recordIn(ResultSet row) throws SQLException {
        return new ClassRecord(
                row.getObject("id", UUID.class),
                row.getString("tenant"),
                row.getString("name"),
                row.getLong("created_millis"),
                StoredJson.read(row.getString("plan"), ClassRecord.Plan.class));
    }
}
