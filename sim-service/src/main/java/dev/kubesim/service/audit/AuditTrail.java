package dev.kubesim.service.audit;

import com.google.common.base.Strings;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.JsonText;
import dev.kubesim.service.contract.AuditEntry;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.List;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Repository;

/** Administrative calls that succeeded, by the tenant of the token that made them. It waits for the database. */
@Repository
class AuditTrail {
    private final JdbcClient jdbc;

    AuditTrail(JdbcClient jdbc) {
        this.jdbc = jdbc;
    }

    void add(String tenant, JsonObject call) {
        jdbc.sql("INSERT INTO audit_entry (tenant, time_millis, body) VALUES (?, ?, ?)")
                .params(tenant, System.currentTimeMillis(), JsonText.compact(call))
                .update();
    }

    List<AuditEntry> list(String tenant, long afterId, int limit) {
        return jdbc.sql("SELECT * FROM audit_entry WHERE tenant = ? AND id > ? ORDER BY tenant, id LIMIT ?")
                .params(tenant, afterId, limit)
                .query((row, number) -> entryIn(row))
                .list();
    }

    private static AuditEntry entryIn(ResultSet row) throws SQLException {
        JsonObject call = JsonText.parse(row.getString("body")).asObject();
        return new AuditEntry(
                        row.getLong("id"),
                        Instant.ofEpochMilli(row.getLong("time_millis")),
                        call.string("subject"),
                        call.string("method"),
                        call.string("path"),
                        call.integer("status"),
                        call.string("requestId"))
                .tokenId(Strings.emptyToNull(call.string("tokenId")))
                .created(Strings.emptyToNull(call.string("created")));
    }
}
