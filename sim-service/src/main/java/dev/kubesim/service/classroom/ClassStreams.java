package dev.kubesim.service.classroom;

import dev.kubesim.engine.kernel.EventType;
import dev.kubesim.service.contract.Event;
import dev.kubesim.service.database.Blocking;
import dev.kubesim.service.history.EventViews;
import dev.kubesim.service.http.Frames;
import dev.kubesim.service.simulation.Pull;
import dev.kubesim.service.tenant.Caller;
import dev.kubesim.service.tenant.Tokens;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.context.SmartLifecycle;
import org.springframework.http.codec.ServerSentEvent;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/** Follows a class by reading storage, so it wakes no lab and works on any replica. */
@Component
final class ClassStreams implements SmartLifecycle {
    private static final int EVENTS_PER_READ = 200;
    private static final Duration PAUSE = Duration.ofMillis(200);

    private final ClassFeed feed;
    private final Tokens tokens;
    private final long heartbeatNanos;
    private volatile boolean running;

    /** @param sentNanos when the last frame went out */
    private record Batch(List<ServerSentEvent<Object>> frames, long cursor, boolean more, long sentNanos) {}

    ClassStreams(ClassFeed feed, Tokens tokens, @Value("${kubesim.hosting.heartbeat}") Duration heartbeat) {
        this.feed = feed;
        this.tokens = tokens;
        this.heartbeatNanos = heartbeat.toNanos();
    }

    /** @param after null to start from now */
    Flux<ServerSentEvent<Object>> follow(
            Caller caller, ClassRecord group, List<EventType> types, @Nullable Long after) {
        Mono<Batch> first = Blocking.call(() -> feed.lastSequence(group))
                .map(last -> after == null ? last : Math.min(after, last))
                .map(cursor -> new Batch(List.of(Frames.heartbeat(cursor)), cursor, true, System.nanoTime()));
        return Pull.repeatedly(
                        first,
                        before -> Mono.delay(before.more() ? Duration.ZERO : PAUSE)
                                .filter(tick -> running)
                                .flatMap(tick -> Blocking.call(() -> next(before, group, types)))
                                .delayUntil(batch -> tokens.current(caller.tokenId())))
                .concatMapIterable(Batch::frames, 1);
    }

    private Batch next(Batch before, ClassRecord group, List<EventType> types) {
        long last = feed.lastSequence(group);
        long through = Math.min(last, before.cursor() + EVENTS_PER_READ);
        List<ClassFeed.Item> items =
                through > before.cursor() ? feed.between(group, before.cursor(), through) : List.of();
        List<ServerSentEvent<Object>> frames = items.stream()
                .filter(item ->
                        types.isEmpty() || types.contains(item.event().event().type()))
                .map(ClassStreams::frame)
                .toList();
        long now = System.nanoTime();
        if (frames.isEmpty() && now - before.sentNanos() < heartbeatNanos) {
            return new Batch(frames, through, through < last, before.sentNanos());
        }
        return new Batch(frames.isEmpty() ? List.of(Frames.heartbeat(through)) : frames, through, through < last, now);
    }

    private static ServerSentEvent<Object> frame(ClassFeed.Item item) {
        Event event = EventViews.of(item.event()).subject(item.subject()).simulation(item.simulation());
        return Frames.of(item.sequence(), event.getType(), event);
    }

    @Override
    public void start() {
        running = true;
    }

    /** Ends the streams, before the web server would wait for them. */
    @Override
    public void stop() {
        running = false;
    }

    @Override
    public boolean isRunning() {
        return running;
    }
}
