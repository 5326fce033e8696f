package dev.kubesim.service.classroom;

import dev.kubesim.engine.text.Bytes;
import dev.kubesim.service.problem.Problem;
import dev.kubesim.service.replay.Replay;
import dev.kubesim.service.simulation.SimulationEnding;
import dev.kubesim.service.storage.Account;
import dev.kubesim.service.storage.BulkDeletion;
import dev.kubesim.service.storage.Checksums;
import dev.kubesim.service.storage.Heads;
import dev.kubesim.service.storage.SimulationKey;
import dev.kubesim.service.storage.Standing;
import dev.kubesim.service.storage.StateParts;
import dev.kubesim.service.storage.StoredBytes;
import dev.kubesim.service.storage.StoredJson;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.context.event.EventListener;
import org.springframework.dao.DuplicateKeyException;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Repository;
import org.springframework.transaction.support.TransactionTemplate;

/** What students achieved: in a lab that is still there, or in one that has expired or been deleted. It waits for the database. */
@Repository
class Results {
    private final JdbcClient jdbc;
    private final StateParts parts;
    private final TransactionTemplate transactions;
    private final Heads heads;
    private final Replay replay;
    private final StoredBytes stored;
    private final BulkDeletion deletion;

    /** @param endedMillis null while the lab is there */
    record Result(Standing standing, @Nullable Long endedMillis) {}

    Results(
            JdbcClient jdbc,
            TransactionTemplate transactions,
            Heads heads,
            Replay replay,
            StoredBytes stored,
            BulkDeletion deletion) {
        this.jdbc = jdbc;
        this.parts = new StateParts(jdbc, "result_part", "simulation_id");
        this.transactions = transactions;
        this.heads = heads;
        this.replay = replay;
        this.stored = stored;
        this.deletion = deletion;
    }

    /** By simulation id. */
    Map<UUID, Result> of(ClassRecord group) {
        Map<UUID, Result> results = new HashMap<>();
        long now = System.currentTimeMillis();
        // The labs first: one that is deleted meanwhile then has its result in the second list.
        for (String select :
                List.of("""
                SELECT id, body, expires_millis FROM student JOIN simulation ON id = student.simulation_id
                JOIN standing ON standing.simulation_id = id WHERE class_id = ?""", "SELECT simulation_id, standing, ended_millis FROM result WHERE class_id = ?")) {
            jdbc.sql(select).param(group.id()).query(row -> {
                Long ends = row.getObject(3, Long.class);
                results.put(
                        row.getObject(1, UUID.class),
                        new Result(
                                StoredJson.read(row.getString(2), Standing.class),
                                ends == null || ends > now ? null : ends));
            });
        }
        return results;
    }

    /** The cluster and the files as they were when the lab ended. Empty until they have been kept. */
    Optional<Bytes> stateOf(Seat seat) {
        return checksumOf(seat.lab()).map(checksum -> {
            Bytes state = parts.all(seat.lab().id());
            if (state.isEmpty() || !Checksums.of(state).equals(checksum)) {
                throw Problem.conflict("the lab of \"" + seat.subject() + "\" left no sound state; its score stands");
            }
            return state;
        });
    }

    @EventListener
    void keep(SimulationEnding ending) {
        SimulationKey lab = ending.key();
        boolean isSeated = jdbc.sql("SELECT COUNT(*) FROM student WHERE simulation_id = ?")
                        .param(lab.id())
                        .query(Long.class)
                        .single()
                > 0;
        if (!isSeated || checksumOf(lab).isPresent()) {
            return;
        }
        Bytes state = heads.last(lab)
                .flatMap(head -> replay.lastState(lab, head.moment()))
                .orElse(Bytes.EMPTY);
        try {
            transactions.executeWithoutResult(transaction -> {
                int kept = jdbc.sql("""
                        INSERT INTO result (simulation_id, class_id, subject, ended_millis, standing, checksum)
                        SELECT id, class_id, subject, expires_millis, body, ?
                        FROM student JOIN simulation ON id = student.simulation_id
                        JOIN standing ON standing.simulation_id = id WHERE id = ?""").params(Checksums.of(state), lab.id()).update();
                if (kept > 0 && !state.isEmpty()) {
                    parts.insertAll(state, lab.id());
                    stored.charge(Account.ofTenant(lab.tenant()), StateParts.chargeFor(state));
                }
            });
        } catch (DuplicateKeyException anotherCallWasFirst) {
            // It kept the same.
        }
    }

    void delete(Seat seat) {
        SimulationKey lab = seat.lab();
        deletion.delete(Account.ofTenant(lab.tenant()), BulkDeletion.Table.RESULT_PART, "simulation_id = ?", lab.id());
        jdbc.sql("DELETE FROM result WHERE simulation_id = ?").param(lab.id()).update();
    }

    private Optional<String> checksumOf(SimulationKey lab) {
        return jdbc.sql("SELECT checksum FROM result WHERE simulation_id = ?")
                .param(lab.id())
                .query((row, number) -> row.getString(1))
                .optional();
    }
}
