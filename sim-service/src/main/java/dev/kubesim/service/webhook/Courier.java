package dev.kubesim.service.webhook;

import com.google.common.base.Strings;
import com.google.common.math.LongMath;
import dev.kubesim.service.database.Blocking;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Mono;

/** Sends the deliveries that are due. Each arrives at least once, and not always in order. */
@Component
final class Courier {
    private static final int MAX_ATTEMPTS = 10;
    private static final int MAX_UNDER_WAY = 32;
    private static final Duration TIMEOUT = Duration.ofSeconds(10);

    /** It follows no redirect, which could lead anywhere. */
    private final HttpClient http = HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .connectTimeout(TIMEOUT)
            .build();

    private final Semaphore slots = new Semaphore(MAX_UNDER_WAY);
    private final WebhookStore store;
    private final Signatures signatures;
    private final WebhookProperties properties;

    Courier(WebhookStore store, Signatures signatures, WebhookProperties properties) {
        this.store = store;
        this.signatures = signatures;
        this.properties = properties;
    }

    @Scheduled(fixedDelay = 500, timeUnit = TimeUnit.MILLISECONDS)
    void sendWhatIsDue() {
        for (WebhookStore.Delivery delivery : store.due(slots.availablePermits())) {
            // If this replica dies, the delivery is due again once the attempt would have timed out.
            if (store.postpone(delivery, delivery.attempts(), TIMEOUT.multipliedBy(2))) {
                slots.acquireUninterruptibly();
                send(delivery)
                        .flatMap(error -> Blocking.run(() -> record(delivery, error)))
                        .onErrorComplete()
                        .doFinally(signal -> slots.release())
                        .subscribe();
            }
        }
    }

    /** Gives what went wrong, or "". */
    private Mono<String> send(WebhookStore.Delivery delivery) {
        if (!properties.allows(delivery.url())) {
            return Mono.just("the operator no longer allows this address");
        }
        long now = Instant.now().getEpochSecond();
        return Mono.fromFuture(() -> http.sendAsync(
                        HttpRequest.newBuilder(delivery.url())
                                .header("Content-Type", "application/json")
                                .header("webhook-id", delivery.id())
                                .header("webhook-timestamp", Long.toString(now))
                                .header(
                                        "webhook-signature",
                                        signatures.sign(delivery.webhookId(), delivery.id(), now, delivery.body()))
                                .POST(HttpRequest.BodyPublishers.ofString(delivery.body()))
                                .build(),
                        HttpResponse.BodyHandlers.discarding()))
                .map(response -> response.statusCode() / 100 == 2 ? "" : "the answer was " + response.statusCode())
                .timeout(TIMEOUT, Mono.just("there was no answer within " + TIMEOUT.toSeconds() + " s"))
                .onErrorReturn("the connection failed");
    }

    private void record(WebhookStore.Delivery delivery, String error) {
        int attempts = delivery.attempts() + 1;
        boolean givesUp = !error.isEmpty() && attempts >= MAX_ATTEMPTS;
        store.setLastError(
                delivery.webhookId(),
                givesUp ? "gave up after " + attempts + " attempts: " + error : Strings.emptyToNull(error));
        if (error.isEmpty() || givesUp) {
            store.finish(delivery);
        } else {
            store.postpone(
                    delivery, attempts, properties.firstRetry().multipliedBy(LongMath.pow(3, delivery.attempts())));
        }
    }
}
