package dev.kubesim.service.history;

import dev.kubesim.service.contract.EventPage;
import dev.kubesim.service.contract.HistoryApi;
import dev.kubesim.service.database.Blocking;
import dev.kubesim.service.http.Frames;
import dev.kubesim.service.http.Page;
import dev.kubesim.service.simulation.Sessions;
import dev.kubesim.service.storage.EventStore;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.http.codec.ServerSentEvent;
import org.springframework.web.bind.annotation.RestController;
import org.springframework.web.server.ServerWebExchange;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

@RestController
class HistoryController implements HistoryApi {
    private final Sessions sessions;
    private final EventStore store;

    HistoryController(Sessions sessions, EventStore store) {
        this.sessions = sessions;
        this.store = store;
    }

    @Override
    public Mono<EventPage> listEvents(
            String name,
            Integer limit,
            @Nullable Long after,
            @Nullable List<String> types,
            @Nullable String object,
            @Nullable String namespace,
            @Nullable Instant since,
            @Nullable Instant until,
            ServerWebExchange exchange) {
        return sessions.open(exchange, name)
                .flatMap(session -> Blocking.call(() -> store
                        .list(
                                session.key(),
                                EventFilters.of(types, object, namespace, since, until),
                                session.sight()::sees,
                                after == null ? 0 : after,
                                limit + 1)
                        .stream()
                        .map(session.sight()::event)
                        .toList()))
                .map(events -> Page.of(events, limit, event -> Long.toString(event.id())))
                .map(page ->
                        new EventPage(page.items().stream().map(EventViews::of).toList(), page.next()));
    }

    @Override
    public Flux<ServerSentEvent<Object>> streamEvents(
            String name,
            @Nullable Long lastEventId,
            @Nullable Long after,
            @Nullable List<String> types,
            ServerWebExchange exchange) {
        return Frames.endingQuietly(sessions.open(exchange, name)
                .flatMapMany(session -> new EventStream(session, store, EventFilters.types(types))
                        .frames(lastEventId != null ? lastEventId : after)));
    }
}
