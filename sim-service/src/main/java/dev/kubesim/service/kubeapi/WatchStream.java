package dev.kubesim.service.kubeapi;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.collect.Lists;
import com.google.common.primitives.Longs;
import dev.kubesim.engine.apiserver.WatchPage;
import dev.kubesim.engine.apiserver.schema.Encoder;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.service.budget.Lease;
import dev.kubesim.service.simulation.Pull;
import java.time.Duration;
import java.util.List;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/** Serves one watch, a page at a time. A page is asked for only when it is paid for and the last has been sent. */
record WatchStream(Passage passage) {
    /** kube-apiserver's --min-request-timeout. Like a client's own timeoutSeconds, it is real time. */
    private static final long DEFAULT_SECONDS = 1800;

    private static final long MAX_SECONDS = 86_400;
    private static final int PAGE_BYTES = 1 << 20;

    /** The first page comes before any upgrade, so that a refusal is still an HTTP answer. */
    Mono<Void> serve() {
        passage.lease().hold(0);
        return ask("", Lease.FREE_BYTES).flatMap(first -> {
            Flux<List<JsonObject>> events = events(first);
            return HttpRequests.asksForWebSocket(passage.request())
                    ? sendMessages(events)
                    : Responses.stream(
                            events.concatMap(WatchStream::lines, 0), Responses.JSON, first.warnings(), passage);
        });
    }

    /** A client takes a clean end to mean that it can resume. While the first objects are coming, it cannot. */
    private Flux<List<JsonObject>> events(WatchPage first) {
        long timeout =
                passage.asked().asAdministrator().number("timeoutSeconds").orElse(0);
        Duration time =
                Duration.ofSeconds(timeout == 0 ? DEFAULT_SECONDS : Longs.constrainToRange(timeout, 0, MAX_SECONDS));
        return Pull.repeatedly(Mono.just(first), page -> page.listing() ? next(page) : Mono.empty())
                .concatMap(
                        page -> page.listing()
                                ? Flux.just(page)
                                : changesAfter(page).take(time).startWith(page),
                        0)
                .map(WatchPage::events)
                .onErrorResume(failure -> Flux.just(List.of(JsonObject.of(
                        "type", "ERROR", "object", Statuses.of(failure).status()))));
    }

    /** After most failures it just ends, and its client learns the cause when it comes back. */
    private Flux<WatchPage> changesAfter(WatchPage listed) {
        return Pull.repeatedly(Mono.defer(() -> next(listed)), this::next)
                .onErrorComplete(failure -> Statuses.of(failure).code() != 429);
    }

    private Mono<WatchPage> next(WatchPage last) {
        if (last.hasEnded()) {
            return Mono.empty();
        }
        long needed = last.nextBytes() + last.nextBytes() / 8;
        long bytes = Math.max(needed, needed > 0 && !last.events().isEmpty() ? PAGE_BYTES : Lease.FREE_BYTES);
        return passage.lease().claimForPage(bytes).then(ask(last.cursor(), bytes));
    }

    private Mono<WatchPage> ask(String cursor, long paidBytes) {
        return passage.session().await(new KubernetesCalls.Watch(passage.asked(), cursor, paidBytes));
    }

    private static Flux<byte[]> lines(List<JsonObject> events) {
        return Responses.pieces(Lists.transform(events, event -> Encoder.compact(event) + "\n"));
    }

    /** One message for each event, as fabric8 watches. */
    private Mono<Void> sendMessages(Flux<List<JsonObject>> events) {
        Flux<String> messages = events.concatMap(Flux::fromIterable, 0).map(Encoder::compact);
        return passage.response()
                .sendWebsocket((in, out) -> out.sendString(passage.outlet().pace(messages, String::length), UTF_8)
                        .then()
                        .onErrorComplete()
                        .then(Mono.defer(() -> out.sendClose(1000, "")))
                        .takeUntilOther(in.receive().then()));
    }
}
