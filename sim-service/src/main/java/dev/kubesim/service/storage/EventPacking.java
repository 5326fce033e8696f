package dev.kubesim.service.storage;

import dev.kubesim.engine.kernel.EventType;
import dev.kubesim.engine.kernel.ObjectRef;
import dev.kubesim.engine.kernel.SimulationEvent;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.JsonText;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.UUID;
import org.flywaydb.core.api.MigrationVersion;
import org.flywaydb.core.api.migration.Context;
import org.flywaydb.core.api.migration.JavaMigration;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.datasource.SingleConnectionDataSource;
import org.springframework.stereotype.Component;

/** The migration that turns each event stored as a row of its own into a batch of one. */
@Component
final class EventPacking implements JavaMigration {
    private static final int ROWS_PER_FETCH = 500;

    @Override
    public MigrationVersion getVersion() {
        return MigrationVersion.fromVersion("5");
    }

    @Override
    public String getDescription() {
        return "pack events";
    }

    @Override
    public @Nullable Integer getChecksum() {
        return null;
    }

    @Override
    public boolean canExecuteInTransaction() {
        return true;
    }

    @Override
    public void migrate(Context context) {
        JdbcTemplate jdbc = new JdbcTemplate(new SingleConnectionDataSource(context.getConnection(), true));
        jdbc.setFetchSize(ROWS_PER_FETCH);
        jdbc.query("SELECT * FROM event", row -> {
            EventBatch batch = EventBatch.pack(List.of(eventIn(row))).get(0);
            jdbc.update(
                    EventStore.INSERT,
                    EventStore.rowOf(row.getObject("simulation_id", UUID.class), batch)
                            .toArray());
        });
        jdbc.update("""
                INSERT INTO classroom_batch (class_id, last_sequence, simulation_id, last_id)
                SELECT class_id, sequence, simulation_id, event_id FROM classroom_event""");
    }

    private static StoredEvent eventIn(ResultSet row) throws SQLException {
        String kind = row.getString("object_kind");
        JsonObject body = JsonText.parse(row.getString("body")).asObject();
        return new StoredEvent(
                row.getLong("id"),
                row.getInt("timeline"),
                row.getLong("recorded_millis"),
                new SimulationEvent(
                        row.getLong("step"),
                        row.getLong("time_millis"),
                        EventType.valueOf(row.getString("type")),
                        kind == null
                                ? null
                                : new ObjectRef(kind, row.getString("object_namespace"), row.getString("object_name")),
                        body.string("message"),
                        body.object("data")));
    }
}
