package dev.kubesim.service.storage;

import dev.kubesim.engine.model.Json;
import dev.kubesim.engine.model.JsonText;
import dev.kubesim.service.problem.Problem;
import java.util.Optional;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Repository;
import org.springframework.transaction.support.TransactionTemplate;

/** Each simulation's head, and the epoch that says who may write it. */
@Repository
public class Heads {
    /** The epoch of a simulation that is being deleted. Nobody can claim it. */
    static final long RETIRED = 0;

    private final JdbcClient jdbc;
    private final TransactionTemplate transactions;

    public record Claim(long epoch, Head head) {}

    Heads(JdbcClient jdbc, TransactionTemplate transactions) {
        this.jdbc = jdbc;
        this.transactions = transactions;
    }

    /** Takes the right to write. From now on, every earlier holder's commits are refused. */
    public Claim claim(SimulationKey key) {
        return transactions.execute(transaction -> {
            fence(key);
            return read(key);
        });
    }

    /** Takes the right to write away from whoever has it. */
    public void fence(SimulationKey key) {
        jdbc.sql("UPDATE head SET epoch = epoch + 1 WHERE simulation_id = ? AND epoch > ?")
                .params(key.id(), RETIRED)
                .update();
    }

    public Head get(SimulationKey key) {
        return read(key).head();
    }

    /** Of a retired simulation too. */
    public Optional<Head> last(SimulationKey key) {
        return find(key).map(Claim::head);
    }

    void insert(SimulationKey key, long epoch, Head head) {
        write("""
                INSERT INTO head (timeline, steps, now_millis, last_event_id, clock_mode, clock_speed, revision, clock_is_held,
                    floor_timeline, floor_steps, failure, simulation_id, epoch)
                VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)""", key, epoch, head);
    }

    /** False if the simulation is gone or has been claimed since. */
    boolean update(SimulationKey key, long epoch, Head head) {
        return write("""
                UPDATE head SET timeline = ?, steps = ?, now_millis = ?, last_event_id = ?, clock_mode = ?,
                    clock_speed = ?, revision = ?,
                    clock_is_held = ?, floor_timeline = ?, floor_steps = ?, failure = ?
                WHERE simulation_id = ? AND epoch = ?""", key, epoch, head) == 1;
    }

    private int write(String sql, SimulationKey key, long epoch, Head head) {
        return jdbc.sql(sql)
                .params(
                        head.moment().timeline(),
                        head.moment().steps(),
                        head.moment().nowMillis())
                .params(
                        head.lastEventId(),
                        head.clock().mode().getValue(),
                        head.clock().speed())
                .param(head.revision())
                .params(
                        head.oversight().clockIsHeld(),
                        head.oversight().floorTimeline(),
                        head.oversight().floorSteps())
                .param(head.failure() == null ? null : JsonText.compact(Json.of(head.failure())))
                .params(key.id(), epoch)
                .update();
    }

    private Claim read(SimulationKey key) {
        return find(key)
                .filter(claim -> claim.epoch() != RETIRED)
                .orElseThrow(() -> Problem.notFound("simulation", key.name()));
    }

    private Optional<Claim> find(SimulationKey key) {
        return jdbc.sql("SELECT * FROM head WHERE simulation_id = ?")
                .param(key.id())
                .query((row, number) -> new Claim(row.getLong("epoch"), Head.in(row)))
                .optional();
    }
}
