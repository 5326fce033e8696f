package dev.kubesim.service.review;

import dev.kubesim.engine.text.Bytes;
import dev.kubesim.service.classroom.Attempt;
import dev.kubesim.service.classroom.Attempts;
import dev.kubesim.service.replay.Recording;
import dev.kubesim.service.replay.Recordings;
import dev.kubesim.service.simulation.SimulationEnding;
import dev.kubesim.service.storage.Account;
import dev.kubesim.service.storage.Checksums;
import dev.kubesim.service.storage.Packing;
import dev.kubesim.service.storage.SimulationKey;
import dev.kubesim.service.storage.StateParts;
import dev.kubesim.service.storage.StoredBytes;
import dev.kubesim.service.storage.StoredJson;
import java.util.List;
import java.util.Optional;
import org.springframework.context.event.EventListener;
import org.springframework.dao.DuplicateKeyException;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Repository;
import org.springframework.transaction.support.TransactionTemplate;

/** What happened in each attempt: from its lab, or from what was kept when that ended. It waits for the database. */
@Repository
public class AttemptRecordings {
    private final JdbcClient jdbc;
    private final StateParts parts;
    private final TransactionTemplate transactions;
    private final Recordings recordings;
    private final Attempts attempts;
    private final StoredBytes stored;

    AttemptRecordings(
            JdbcClient jdbc,
            TransactionTemplate transactions,
            Recordings recordings,
            Attempts attempts,
            StoredBytes stored) {
        this.jdbc = jdbc;
        this.parts = new StateParts(jdbc, "recording_part", "simulation_id");
        this.transactions = transactions;
        this.recordings = recordings;
        this.attempts = attempts;
        this.stored = stored;
    }

    /** What was kept comes first, since a lab's rows are deleted a few at a time after that. */
    public Recording of(Attempt attempt) {
        SimulationKey lab = attempt.lab();
        return kept(lab)
                .or(() -> recordings.of(lab))
                .orElseGet(() -> Recording.impossible("its journal was not kept", List.of()));
    }

    private Optional<Recording> kept(SimulationKey lab) {
        return checksumOf(lab).map(checksum -> {
            Bytes packed = parts.all(lab.id());
            return Checksums.of(packed).equals(checksum)
                    ? StoredJson.read(Packing.unpack(packed.toArray()).text(), Recording.class)
                    : Recording.impossible(Recordings.DAMAGED, List.of());
        });
    }

    @EventListener
    void keep(SimulationEnding ending) {
        SimulationKey lab = ending.key();
        if (attempts.find(lab).isEmpty() || checksumOf(lab).isPresent()) {
            return;
        }
        recordings.of(lab).ifPresent(recording -> {
            Bytes packed = Bytes.copyOf(Packing.pack(Bytes.utf8(StoredJson.write(recording))));
            try {
                transactions.executeWithoutResult(transaction -> {
                    int kept = jdbc.sql(
                                    "INSERT INTO recording SELECT simulation_id, ? FROM attempt WHERE simulation_id = ?")
                            .params(Checksums.of(packed), lab.id())
                            .update();
                    if (kept > 0) {
                        parts.insertAll(packed, lab.id());
                        stored.charge(Account.ofTenant(lab.tenant()), StateParts.chargeFor(packed));
                    }
                });
            } catch (DuplicateKeyException anotherCallWasFirst) {
                // It kept the same.
            }
        });
    }

    private Optional<String> checksumOf(SimulationKey lab) {
        return jdbc.sql("SELECT checksum FROM recording WHERE simulation_id = ?")
                .param(lab.id())
                .query((row, number) -> row.getString(1))
                .optional();
    }
}
