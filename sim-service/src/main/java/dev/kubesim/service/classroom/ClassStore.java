package dev.kubesim.service.classroom;

import com.google.common.collect.ImmutableMap;
import dev.kubesim.engine.model.Bytes;
import dev.kubesim.service.problem.Problem;
import dev.kubesim.service.storage.Checkpoint;
import dev.kubesim.service.storage.Moment;
import dev.kubesim.service.storage.SimulationKey;
import dev.kubesim.service.storage.Standing;
import dev.kubesim.service.storage.StoredJson;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Repository;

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
                                row.getObject("simulation_id", UUID.class)),
                        row.getString("token_id")))
                .list();
    }

    int size(ClassRecord group) {
        return jdbc.sql("SELECT COUNT(*) FROM student WHERE class_id = ?")
                .param(group.id())
                .query(Integer.class)
                .single();
    }

    /** By simulation id, for the labs that still exist. */
    Map<UUID, Standing> standings(ClassRecord group) {
        return ImmutableMap.copyOf(jdbc.sql("""
                        SELECT student.simulation_id, body FROM student
                        JOIN standing ON standing.simulation_id = student.simulation_id WHERE class_id = ?""")
                .param(group.id())
                .query((row, number) -> Map.entry(
                        row.getObject("simulation_id", UUID.class),
                        StoredJson.read(row.getString("body"), Standing.class)))
                .list());
    }

    void insert(ClassRecord group, Seat seat) {
        jdbc.sql(
                        "INSERT INTO student (class_id, subject, simulation_id, simulation_name, token_id) VALUES (?, ?, ?, ?, ?)")
                .params(group.id(), seat.subject(), seat.lab().id(), seat.lab().name(), seat.tokenId())
                .update();
    }

    void setToken(Seat seat, String tokenId) {
        jdbc.sql("UPDATE student SET token_id = ? WHERE simulation_id = ?")
                .params(tokenId, seat.lab().id())
                .update();
    }

    void delete(Seat seat) {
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
