package dev.kubesim.service.history;

import dev.kubesim.engine.kernel.EventType;
import dev.kubesim.service.database.Blocking;
import dev.kubesim.service.http.Frames;
import dev.kubesim.service.simulation.Pull;
import dev.kubesim.service.simulation.Session;
import dev.kubesim.service.storage.EventStore;
import dev.kubesim.service.storage.StoredEvent;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.http.codec.ServerSentEvent;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/** One reader's stream of one simulation's events. */
final class EventStream {
    private static final int EVENTS_PER_READ = 200;
    private static final long MAX_SILENCE_NANOS = TimeUnit.SECONDS.toNanos(1);

    private final Session session;
    private final EventStore store;
    private final List<EventType> types;
    private long lastSentNanos;

    /** @param afterId the history has been read up to here */
    private record Batch(List<StoredEvent> events, long afterId, long messageCursor, boolean isFirst) {}

    /** @param types none for all that are stored */
    EventStream(Session session, EventStore store, List<EventType> types) {
        this.session = session;
        this.store = store;
        this.types = types;
    }

    /** @param afterId null to start from now */
    Flux<ServerSentEvent<Object>> frames(@Nullable Long afterId) {
        Mono<Batch> first = session.await(new AwaitEvents(null, wantsMessages(), null))
                .map(news -> new Batch(
                        List.of(),
                        afterId == null ? news.lastEventId() : Math.min(afterId, news.lastEventId()),
                        news.messageCursor(),
                        true));
        return Pull.repeatedly(first, this::next).concatMapIterable(this::framesOf, 1);
    }

    private Mono<Batch> next(Batch before) {
        return session.await(new AwaitEvents(before.afterId(), wantsMessages(), before.messageCursor()))
                .flatMap(news ->
                        news.lastEventId() > before.afterId() && news.events().isEmpty()
                                ? Blocking.call(() -> read(before.afterId(), news))
                                : Mono.just(handed(before.afterId(), news)));
    }

    private Batch handed(long afterId, AwaitEvents.News news) {
        List<StoredEvent> wanted = news.events().stream()
                .filter(stored ->
                        types.isEmpty() || types.contains(stored.event().type()))
                .filter(stored -> session.sight().sees(stored.event()))
                .toList();
        return new Batch(
                inOrderOfSteps(wanted, news.messages()), afterId + news.events().size(), news.messageCursor(), false);
    }

    private Batch read(long afterId, AwaitEvents.News news) {
        List<StoredEvent> stored = store.list(
                session.key(), EventStore.Filter.ofTypes(types), session.sight()::sees, afterId, EVENTS_PER_READ);
        long reached =
                stored.isEmpty() ? afterId : stored.get(stored.size() - 1).id();
        // Events that the filter left out need not be looked at again.
        long cursor = stored.size() < EVENTS_PER_READ ? Math.max(reached, news.lastEventId()) : reached;
        return new Batch(inOrderOfSteps(stored, news.messages()), cursor, news.messageCursor(), false);
    }

    private static List<StoredEvent> inOrderOfSteps(List<StoredEvent> stored, List<StoredEvent> messages) {
        return Stream.concat(messages.stream(), stored.stream())
                .sorted(Comparator.comparingInt(StoredEvent::timeline)
                        .thenComparingLong(event -> event.event().step()))
                .toList();
    }

    private List<ServerSentEvent<Object>> framesOf(Batch batch) {
        long now = System.nanoTime();
        if (batch.events().isEmpty() && !batch.isFirst() && now - lastSentNanos < MAX_SILENCE_NANOS) {
            return List.of();
        }
        lastSentNanos = now;
        return batch.events().isEmpty()
                ? List.of(Frames.heartbeat(batch.afterId()))
                : batch.events().stream()
                        .map(session.sight()::event)
                        .map(EventViews::of)
                        .map(event -> Frames.of(event.getId(), event.getType(), event))
                        .toList();
    }

    private boolean wantsMessages() {
        return types.contains(EventType.MESSAGE);
    }
}
