package dev.kubesim.service.webhook;

import com.google.common.base.Splitter;
import com.google.common.collect.Lists;
import dev.kubesim.engine.kernel.EventType;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.service.contract.Webhook;
import dev.kubesim.service.contract.WebhookEventType;
import dev.kubesim.service.problem.Problem;
import dev.kubesim.service.storage.Assignment;
import dev.kubesim.service.storage.Catalogue;
import dev.kubesim.service.storage.Commit;
import dev.kubesim.service.storage.CommitListener;
import dev.kubesim.service.storage.SimulationKey;
import dev.kubesim.service.storage.SimulationRecord;
import dev.kubesim.service.storage.StoredEvent;
import java.net.URI;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Repository;

/** Webhooks, and the deliveries that they are owed. It waits for the database. */
@Repository
class WebhookStore implements CommitListener {
    private static final Map<String, WebhookEventType> TYPES_BY_KIND =
            Map.of("objective", WebhookEventType.OBJECTIVE_COMPLETED, "complete", WebhookEventType.SCENARIO_COMPLETED);

    private final JdbcClient jdbc;
    private final Catalogue catalogue;

    record Delivery(String id, String webhookId, URI url, String body, int attempts) {}

    WebhookStore(JdbcClient jdbc, Catalogue catalogue) {
        this.jdbc = jdbc;
        this.catalogue = catalogue;
    }

    void insert(String tenant, Webhook webhook) {
        jdbc.sql("INSERT INTO webhook (id, tenant, url, events) VALUES (?, ?, ?, ?)")
                .params(webhook.getId(), tenant, webhook.getUrl())
                .param(String.join(",", Lists.transform(webhook.getEvents(), WebhookEventType::getValue)))
                .update();
    }

    List<Webhook> list(String tenant) {
        return jdbc.sql("""
                        SELECT webhook.*, (SELECT COUNT(*) FROM webhook_delivery WHERE webhook_id = webhook.id) AS pending
                        FROM webhook WHERE tenant = ? ORDER BY id""")
                .param(tenant)
                .query((row, number) -> new Webhook(
                                row.getString("id"),
                                row.getString("url"),
                                Splitter.on(',')
                                        .splitToStream(row.getString("events"))
                                        .map(WebhookEventType::fromValue)
                                        .toList(),
                                row.getInt("pending"))
                        .lastError(row.getString("last_error")))
                .list();
    }

    void delete(String tenant, String id) {
        if (jdbc.sql("DELETE FROM webhook WHERE tenant = ? AND id = ?")
                        .params(tenant, id)
                        .update()
                == 0) {
            throw Problem.notFound("webhook", id);
        }
    }

    /** A delivery is stored with its event, so neither is ever there without the other. */
    @Override
    public void onCommit(Commit commit) {
        for (StoredEvent stored : scenarioEventsOf(commit)) {
            WebhookEventType type = TYPES_BY_KIND.get(stored.event().data().string("kind"));
            if (type != null) {
                list(commit.key().tenant()).stream()
                        .filter(webhook -> webhook.getEvents().contains(type))
                        .forEach(webhook -> jdbc.sql(
                                        "INSERT INTO webhook_delivery (id, webhook_id, body, attempts, due_millis) VALUES (?, ?, ?, 0, ?)")
                                .params(
                                        UUID.randomUUID().toString(),
                                        webhook.getId(),
                                        payload(type, commit.key(), stored).toString())
                                .param(stored.recordedMillis())
                                .update());
            }
        }
    }

    private static List<StoredEvent> scenarioEventsOf(Commit commit) {
        return commit.events().stream()
                .filter(batch -> batch.types().contains(EventType.SCENARIO))
                .flatMap(batch -> batch.unpack(stored -> stored.event().type() == EventType.SCENARIO).stream())
                .toList();
    }

    private JsonObject payload(WebhookEventType type, SimulationKey key, StoredEvent stored) {
        SimulationRecord lab = catalogue.find(key.tenant(), key.name()).orElseThrow();
        Assignment assignment = lab.assignment();
        JsonObject data = stored.event()
                .data()
                .without("kind")
                .withAll(JsonObject.of(
                        "tenant",
                        key.tenant(),
                        "simulation",
                        key.name(),
                        "simulationId",
                        key.id().toString()))
                .with("subject", lab.owner())
                .with("scenario", assignment == null ? null : assignment.scenario())
                .with("class", lab.className())
                .with("eventId", stored.id());
        return JsonObject.of(
                "type",
                type.getValue(),
                "timestamp",
                Instant.ofEpochMilli(stored.recordedMillis()).toString(),
                "data",
                data);
    }

    List<Delivery> due(int limit) {
        return jdbc.sql("""
                        SELECT webhook_delivery.*, url FROM webhook_delivery JOIN webhook ON webhook.id = webhook_id
                        WHERE due_millis <= ? ORDER BY due_millis LIMIT ?""")
                .params(System.currentTimeMillis(), limit)
                .query((row, number) -> new Delivery(
                        row.getString("id"),
                        row.getString("webhook_id"),
                        URI.create(row.getString("url")),
                        row.getString("body"),
                        row.getInt("attempts")))
                .list();
    }

    /** Counts an attempt and says when the next is due. False if another replica has done so first. */
    boolean postpone(Delivery delivery, int attemptsSoFar, Duration wait) {
        return jdbc.sql("UPDATE webhook_delivery SET attempts = ?, due_millis = ? WHERE id = ? AND attempts = ?")
                        .params(
                                delivery.attempts() + 1,
                                System.currentTimeMillis() + wait.toMillis(),
                                delivery.id(),
                                attemptsSoFar)
                        .update()
                == 1;
    }

    void finish(Delivery delivery) {
        jdbc.sql("DELETE FROM webhook_delivery WHERE id = ?")
                .param(delivery.id())
                .update();
    }

    void setLastError(String webhookId, @Nullable String error) {
        jdbc.sql("UPDATE webhook SET last_error = ? WHERE id = ?")
                .param(error)
                .param(webhookId)
                .update();
    }
}
