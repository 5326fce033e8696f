package dev.kubesim.service.hosting;

import dev.kubesim.service.memory.Evictor;
import dev.kubesim.service.storage.Head;
import dev.kubesim.service.threads.RealTime;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentMap;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Component;

/** The simulations in this replica's memory, and which of them go first when there is no room. */
@Component
final class SimulationActors implements Evictor {
    /** One that is being watched stays as if it had been used this much later. */
    private static final long WATCHED_GRACE_NANOS = TimeUnit.MINUTES.toNanos(1);

    /** A large one goes before the small ones that are in use, which would free next to nothing. */
    private static final long LARGE_PENALTY_NANOS = 2 * WATCHED_GRACE_NANOS;

    private final ConcurrentMap<UUID, SimulationActor> byId = new ConcurrentHashMap<>();
    private final HostingProperties properties;
    private final Counter evictions;

    private record Candidate(SimulationActor actor, boolean awaited, long usedNanos, long rankNanos) {}

    SimulationActors(HostingProperties properties, MeterRegistry meters) {
        this.properties = properties;
        this.evictions = Counter.builder("kubesim.simulations.evictions")
                .description("Simulations that were hibernated to make room")
                .register(meters);
        Gauge.builder("kubesim.simulations.live", byId, Map::size)
                .description("Simulations in this replica's memory")
                .register(meters);
    }

    /** @param isUse false for a stream that only asks for news */
    SimulationActor enter(UUID id, boolean isUse, Supplier<SimulationActor> fresh) {
        SimulationActor actor = byId.computeIfAbsent(id, absent -> fresh.get());
        if (isUse) {
            actor.noteUse();
        }
        return actor;
    }

    void remove(SimulationActor retired) {
        byId.remove(retired.key().id(), retired);
    }

    Optional<SimulationActor> find(UUID id) {
        return Optional.ofNullable(byId.get(id));
    }

    List<SimulationActor> all() {
        return List.copyOf(byId.values());
    }

    @Override
    public int size() {
        return byId.size();
    }

    /** Takes those that were used longest ago, even if that ends their streams and waiting calls. */
    @Override
    public List<CompletableFuture<?>> evict(int count) {
        return leastUsedFirst()
                .limit(count)
                .<CompletableFuture<?>>map(this::evict)
                .toList();
    }

    @Scheduled(fixedDelay = 1, timeUnit = TimeUnit.SECONDS)
    @SuppressWarnings("FutureReturnValueIgnored") // An actor logs its own failures.
    void evictIdleSurplus() {
        int surplus = size() - properties.maxLive();
        if (surplus > 0) {
            leastUsedFirst()
                    .filter(candidate -> !candidate.awaited())
                    .limit(surplus)
                    .forEach(this::evict);
        }
    }

    private Stream<Candidate> leastUsedFirst() {
        return byId.values().stream()
                .filter(actor -> !actor.isReloading())
                .flatMap(actor -> actor.lab().stream().map(lab -> {
                    boolean awaited = lab.idleSinceNanos() == RealTime.NEVER || actor.hasQueuedCalls();
                    boolean isLarge = lab.estimatedStateBytes() > SimulationActor.LARGE_STATE_BYTES;
                    long used = actor.usedNanos();

                    return new Candidate(
                            actor,
                            awaited,
                            used,
                            used + (awaited ? WATCHED_GRACE_NANOS : 0) - (isLarge ? LARGE_PENALTY_NANOS : 0));
                }))
                .sorted(Comparator.comparingLong(Candidate::rankNanos));
    }

    private CompletableFuture<Head> evict(Candidate candidate) {
        CompletableFuture<Head> done = new CompletableFuture<>();
        SimulationActor actor = candidate.actor();
        if (candidate.awaited()
                ? actor.hibernate(Departure.EVICTED, done)
                : actor.restUnlessUsedAfter(candidate.usedNanos(), done)) {
            evictions.increment();
        } else {
            done.cancel(false);
        }
        return done;
    }
}
