package dev.kubesim.service.storage;

import dev.kubesim.engine.text.Bytes;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Repository;

/**
 * Stored states. A timeline keeps its latest two, so that one damaged checkpoint loses nothing, and its anchors: the
 * first, each engine's first, and one every so many steps, which bound the replay to any past event. An anchor that no event follows
 * gives way to the next, so a quiet simulation's storage does not grow.
 */
@Repository
public class Checkpoints {
    private static final Logger LOG = LoggerFactory.getLogger(Checkpoints.class);
    private static final long STEPS_BETWEEN_ANCHORS = 100_000;
    private static final String AT_MOMENT = "simulation_id = ? AND timeline = ? AND steps = ? AND now_millis = ?";

    private final JdbcClient jdbc;
    private final StateParts parts;
    private final BulkDeletion deletion;
    private final StoredBytes stored;

    private record Row(String engineVersion, String checksum, Bytes firstPart) {}

    /** A checkpoint without its state. */
    public record Listed(Moment moment, boolean anchor, String engineVersion) {}

    Checkpoints(JdbcClient jdbc, BulkDeletion deletion, StoredBytes stored) {
        this.deletion = deletion;
        this.stored = stored;
        this.jdbc = jdbc;
        this.parts = new StateParts(jdbc, "checkpoint_part", "simulation_id", "timeline", "steps", "now_millis");
    }

    /**
     * The latest sound checkpoint at or before a moment. For a moment before its timeline's first checkpoint, which
     * is one of the events of a new cluster's start, it is that first one.
     */
    public Optional<Checkpoint> latestFor(SimulationKey key, Moment moment) {
        List<Listed> latestFirst = list(key, moment.timeline());
        for (int index = 0; index < latestFirst.size(); index++) {
            Moment candidate = latestFirst.get(index).moment();
            boolean isEarlier = candidate.steps() <= moment.steps() && candidate.nowMillis() <= moment.nowMillis();
            Optional<Checkpoint> found =
                    isEarlier || index == latestFirst.size() - 1 ? read(key, candidate) : Optional.empty();
            if (found.isPresent()) {
                return found;
            }
        }
        return Optional.empty();
    }

    /** Whether the latest is larger than this, give or take a part. */
    public boolean latestExceeds(SimulationKey key, int bytes) {
        return jdbc.sql("""
                SELECT EXISTS (SELECT 1 FROM checkpoint_part p WHERE p.simulation_id = c.simulation_id
                    AND p.timeline = c.timeline AND p.steps = c.steps AND p.now_millis = c.now_millis AND p.start_byte >= ?)
                FROM checkpoint c WHERE c.simulation_id = ? ORDER BY c.timeline DESC, c.steps DESC, c.now_millis DESC LIMIT 1""")
                .params(bytes, key.id())
                .query(Boolean.class)
                .optional()
                .orElse(false);
    }

    /** The events before it must be stored already. */
    void insert(SimulationKey key, Checkpoint checkpoint) {
        Moment moment = checkpoint.moment();
        List<Listed> latestFirst = list(key, moment.timeline());
        List<Listed> anchors = new ArrayList<>();
        for (int index = 0; index < latestFirst.size(); index++) {
            Listed earlier = latestFirst.get(index);
            // One at the same moment was found damaged, or is another engine's, and is being written again.
            if (earlier.moment().equals(moment) || (index > 0 && !earlier.anchor())) {
                delete(key, earlier.moment());
            } else if (earlier.anchor()) {
                anchors.add(earlier);
            }
        }
        // The latest anchor may be the last checkpoint but one, and the earliest is the timeline's start.
        if (anchors.size() > 2
                && anchors.get(1).engineVersion().equals(anchors.get(2).engineVersion())
                && !hasEventsBetween(
                        key, anchors.get(1).moment(), anchors.get(0).moment())) {
            delete(key, anchors.get(1).moment());
        }
        boolean isAnchor = anchors.isEmpty()
                || moment.steps() - anchors.get(0).moment().steps() >= STEPS_BETWEEN_ANCHORS
                || !anchors.get(0).engineVersion().equals(checkpoint.engineVersion());
        insert(key, checkpoint, isAnchor);
    }

    void insertFirst(SimulationKey key, Checkpoint checkpoint) {
        insert(key, checkpoint, true);
    }

    private void insert(SimulationKey key, Checkpoint checkpoint, boolean isAnchor) {
        Moment moment = checkpoint.moment();
        Bytes state = checkpoint.state();
        at("""
                INSERT INTO checkpoint (simulation_id, timeline, steps, now_millis, anchor, engine_version, checksum,
                    state) VALUES (?, ?, ?, ?, ?, ?, ?, ?)""", key, moment)
                .params(isAnchor, checkpoint.engineVersion())
                .params(Checksums.of(state), StateParts.first(state))
                .update();
        parts.insertRest(state, key.id(), moment.timeline(), moment.steps(), moment.nowMillis());
        stored.charge(Account.of(key), StateParts.chargeFor(state));
    }

    private void delete(SimulationKey key, Moment moment) {
        for (BulkDeletion.Table table : List.of(BulkDeletion.Table.CHECKPOINT_PART, BulkDeletion.Table.CHECKPOINT)) {
            deletion.delete(
                    Account.of(key), table, AT_MOMENT, key.id(), moment.timeline(), moment.steps(), moment.nowMillis());
        }
    }

    /** It reads the history from its end, and stops at the first batch that begins before the later moment. */
    private boolean hasEventsBetween(SimulationKey key, Moment from, Moment to) {
        return jdbc.sql("""
                        SELECT steps FROM event_batch WHERE simulation_id = ? AND timeline = ? AND steps <= ?
                        ORDER BY simulation_id DESC, last_id DESC LIMIT 1""")
                .params(key.id(), to.timeline(), to.steps())
                .query((row, number) -> row.getLong(1) >= from.steps())
                .optional()
                .orElse(false);
    }

    /** Of every timeline, the earliest first. */
    public List<Listed> listAll(SimulationKey key) {
        return jdbc.sql("""
                SELECT timeline, steps, now_millis, anchor, engine_version FROM checkpoint WHERE simulation_id = ?
                ORDER BY timeline, steps, now_millis""")
                .param(key.id())
                .query((row, number) -> listedIn(row))
                .list();
    }

    /** The latest first. */
    public List<Listed> list(SimulationKey key, int timeline) {
        return jdbc.sql("""
                        SELECT timeline, steps, now_millis, anchor, engine_version FROM checkpoint
                        WHERE simulation_id = ? AND timeline = ? ORDER BY steps DESC, now_millis DESC""")
                .params(key.id(), timeline)
                .query((row, number) -> listedIn(row))
                .list();
    }

    /** Empty if it is gone or damaged. */
    public Optional<Checkpoint> read(SimulationKey key, Moment moment) {
        return at("SELECT engine_version, checksum, state FROM checkpoint WHERE " + AT_MOMENT, key, moment)
                .query((row, number) -> new Row(row.getString(1), row.getString(2), Bytes.copyOf(row.getBytes(3))))
                .optional()
                .flatMap(row -> {
                    Bytes state = parts.whole(
                            row.firstPart().toArray(), key.id(), moment.timeline(), moment.steps(), moment.nowMillis());
                    if (!Checksums.of(state).equals(row.checksum())) {
                        LOG.warn("The checkpoint of {} at {} is damaged", key, moment);
                        return Optional.empty();
                    }
                    return Optional.of(new Checkpoint(moment, row.engineVersion(), state));
                });
    }

    private JdbcClient.StatementSpec at(String sql, SimulationKey key, Moment moment) {
        return jdbc.sql(sql).params(key.id(), moment.timeline(), moment.steps(), moment.nowMillis());
    }

    private static Listed listedIn(ResultSet row) throws SQLException {
        return new Listed(Moment.in(row), row.getBoolean("anchor"), row.getString("engine_version"));
    }
}
