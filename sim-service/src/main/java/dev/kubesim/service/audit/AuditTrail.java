package dev.kubesim.service.audit;

import com.google.common.collect.Lists;
import dev.kubesim.engine.kernel.StateCodec;
import dev.kubesim.engine.kernel.Stored;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.service.contract.AuditEntry;
import dev.kubesim.service.http.RequestIds;
import dev.kubesim.service.storage.StoredJson;
import dev.kubesim.service.tenant.Caller;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Repository;
import org.springframework.web.server.ServerWebExchange;

/** Administrative calls that succeeded, by the tenant of the token that made them. It waits for the database. */
@Repository
public class AuditTrail {
    private static final String NOTED = AuditTrail.class.getName();

    @Stored("audited-changes")
    private record Changes(List<Change> items) {}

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

    /**
     * Enters the call with what it has changed. It is for the transaction that makes the changes, so that there is never
     * one without the other.
     *
     * @param status with which the call is about to be answered
     */
    public void note(ServerWebExchange exchange, int status, List<Change> changes) {
        add(Caller.of(exchange).tenant(), describe(exchange, status), changes);
        exchange.getAttributes().put(NOTED, true);
    }

    static boolean isNoted(ServerWebExchange exchange) {
        return exchange.getAttributes().containsKey(NOTED);
    }

    static JsonObject describe(ServerWebExchange exchange, int status) {
        Caller caller = Caller.of(exchange);
        return JsonObject.of("tenant", caller.tenant(), "subject", caller.subject())
                .with("tokenId", caller.isFromProvider() ? null : caller.tokenId())
                .with("method", exchange.getRequest().getMethod().name())
                .with("path", exchange.getRequest().getPath().value())
                .with("status", status)
                .with("requestId", RequestIds.of(exchange));
    }

    void add(String tenant, JsonObject call, List<Change> changes) {
        jdbc.sql("INSERT INTO audit_entry (tenant, time_millis, body, changes) VALUES (?, ?, ?, ?)")
                .params(tenant, System.currentTimeMillis(), StoredJson.write(StateCodec.fromJson(call, Call.class)))
                .param(changes.isEmpty() ? null : StoredJson.write(new Changes(changes)))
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
        String changes = row.getString("changes");
        return new AuditEntry(
                        row.getLong("id"),
                        Instant.ofEpochMilli(row.getLong("time_millis")),
                        call.subject(),
                        call.method(),
                        call.path(),
                        call.status(),
                        call.requestId())
                .tokenId(call.tokenId())
                .created(call.created())
                .changes(
                        changes == null
                                ? null
                                : Lists.transform(
                                        StoredJson.read(changes, Changes.class).items(), Change::view));
    }
}
