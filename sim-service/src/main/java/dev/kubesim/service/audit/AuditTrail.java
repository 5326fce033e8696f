package dev.kubesim.service.audit;

import dev.kubesim.engine.kernel.StateCodec;
import dev.kubesim.engine.kernel.Stored;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.service.contract.AuditEntry;
import dev.kubesim.service.storage.StoredJson;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Repository;

/** Administrative calls that succeeded, by the tenant of the token that made them. It waits for the database. */
@Repository
class AuditTrail {
    @Stored("audited-call")
    private record Call(
            String tenant,
            String subject,
            @Nullable String tokenId,
            String method,
            String path,
            int status,
            String requestId,
            @Nullable String created) {}

    private final JdbcClient jdbc;

    AuditTrail(JdbcClient jdbc) {
        this.jdbc = jdbc;
    }

    void add(String tenant, JsonObject call) {
        jdbc.sql("INSERT INTO audit_entry (tenant, time_millis, body) VALUES (?, ?, ?)")
                .params(tenant, System.currentTimeMillis(), StoredJson.write(StateCodec.fromJson(call, Call.class)))
                .update();
    }

    List<AuditEntry> list(String tenant, long afterId, int limit) {
        return jdbc.sql("SELECT * FROM audit_entry WHERE tenant = ? AND id > ? ORDER BY tenant, id LIMIT ?")
                .params(tenant, afterId, limit)
                .query((row, number) -> entryIn(row))
                .list();
    }

    private static AuditEntry entryIn(ResultSet row) throws SQLException {
        Call call = StoredJson.read(row.getString("body"), Call.class);
        return new AuditEntry(
                        row.getLong("id"),
                        Instant.ofEpochMilli(row.getLong("time_millis")),
                        call.subject(),
                        call.method(),
                        call.path(),
                        call.status(),
                        call.requestId())
                .tokenId(call.tokenId())
                .created(call.created());
    }
}
