package dev.kubesim.service.webhook;

import dev.kubesim.service.contract.Webhook;
import dev.kubesim.service.contract.WebhookEventType;
import dev.kubesim.service.contract.WebhookPage;
import dev.kubesim.service.contract.WebhookRequest;
import dev.kubesim.service.contract.WebhooksApi;
import dev.kubesim.service.database.Blocking;
import dev.kubesim.service.http.Page;
import dev.kubesim.service.problem.Problem;
import dev.kubesim.service.tenant.Caller;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.web.bind.annotation.RestController;
import org.springframework.web.server.ServerWebExchange;
import reactor.core.publisher.Mono;

@RestController
class WebhookController implements WebhooksApi {
    private static final int MAX_PER_TENANT = 10;

    private final WebhookStore store;
    private final Signatures signatures;
    private final WebhookProperties properties;

    WebhookController(WebhookStore store, Signatures signatures, WebhookProperties properties) {
        this.store = store;
        this.signatures = signatures;
        this.properties = properties;
    }

    @Override
    public Mono<Webhook> createWebhook(
            Mono<WebhookRequest> request, @Nullable String idempotencyKey, ServerWebExchange exchange) {
        String tenant =
                Caller.of(exchange).requireInstructor("create a webhook").tenant();
        return request.flatMap(body -> Blocking.call(() -> create(tenant, body)));
    }

    private Webhook create(String tenant, WebhookRequest request) {
        requireAllowed(request.getUrl());
        List<WebhookEventType> wanted = request.getEvents();
        List<WebhookEventType> events = Stream.of(WebhookEventType.values())
                .filter(type -> wanted == null || wanted.isEmpty() || wanted.contains(type))
                .toList();
        if (events.isEmpty()) {
            throw Problem.badRequest("events: must name at least one");
        }
        if (store.list(tenant).size() >= MAX_PER_TENANT) {
            throw Problem.forbidden("a tenant may have " + MAX_PER_TENANT + " webhooks");
        }
        Webhook webhook = new Webhook(UUID.randomUUID().toString(), request.getUrl(), events, 0);
        store.insert(tenant, webhook);
        return webhook.secret(signatures.secretOf(webhook.getId()));
    }

    private void requireAllowed(String url) {
        try {
            if (!properties.allows(new URI(url))) {
                throw Problem.badRequest(
                        "url: its origin is not among those that the operator allows in KUBESIM_WEBHOOKS_ALLOWED_ORIGINS");
            }
        } catch (URISyntaxException malformed) {
            throw Problem.badRequest("url: " + malformed.getMessage());
        }
    }

    @Override
    public Mono<WebhookPage> listWebhooks(Integer limit, @Nullable String after, ServerWebExchange exchange) {
        String tenant = Caller.of(exchange).requireInstructor("list webhooks").tenant();
        return Blocking.call(() -> Page.within(store.list(tenant), after, limit, Webhook::getId))
                .map(page -> new WebhookPage(page.items(), page.next()));
    }

    @Override
    public Mono<Void> deleteWebhook(String id, ServerWebExchange exchange) {
        Caller caller = Caller.of(exchange);
        return caller.isInstructor()
                ? Blocking.run(() -> store.delete(caller.tenant(), id))
                : Mono.error(Problem.notFound("webhook", id));
    }
}
