package dev.kubesim.service.hosting;

import dev.kubesim.service.problem.Problem;
import dev.kubesim.service.storage.Head;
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
final class Residents {
    /** One that is being watched stays as if it had been used this much later. */
    private static final long WATCHED_GRACE_NANOS = TimeUnit.MINUTES.toNanos(1);

    private final ConcurrentMap<UUID, Resident> byId = new ConcurrentHashMap<>();
    private final HostingProperties properties;
    private final Counter evictions;

    private static final class Resident {
        final Residence residence;
        volatile long usedNanos = RealTime.now();

        Resident(Residence residence) {
            this.residence = residence;
        }
    }

    private record Candidate(Residence residence, boolean awaited, long usedNanos) {}

    Residents(HostingProperties properties, MeterRegistry meters) {
        this.properties = properties;
        this.evictions = Counter.builder("kubesim.simulations.evictions")
                .description("Simulations that were hibernated to make room")
                .register(meters);
        Gauge.builder("kubesim.simulations.live", byId, Map::size)
                .description("Simulations in this replica's memory")
                .register(meters);
    }

    /** @param isUse false for a stream that only asks for news */
    Residence enter(UUID id, boolean isUse, Supplier<Residence> vacant) {
        Resident resident = byId.computeIfAbsent(id, absent -> new Resident(vacant.get()));
        if (isUse) {
            resident.usedNanos = RealTime.now();
        }
        return resident.residence;
    }

    void remove(Residence vacated) {
        byId.computeIfPresent(
                vacated.key().id(), (id, resident) -> resident.residence.equals(vacated) ? null : resident);
    }

    Optional<Residence> find(UUID id) {
        return Optional.ofNullable(byId.get(id)).map(resident -> resident.residence);
    }

    List<Residence> all() {
        return byId.values().stream().map(resident -> resident.residence).toList();
    }

    int size() {
        return byId.size();
    }

    /** Hibernates those that were used longest ago, even if that ends their streams and waiting calls. */
    List<CompletableFuture<Head>> evict(int count) {
        return leastUsedFirst().limit(count).map(this::evict).toList();
    }

    @Scheduled(fixedDelay = 1, timeUnit = TimeUnit.SECONDS)
    @SuppressWarnings("FutureReturnValueIgnored") // A residence logs its own failures.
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
                .filter(resident -> !resident.residence.isReloading())
                .flatMap(resident -> resident.residence.lab().stream().map(lab -> {
                    boolean awaited = lab.idleSinceNanos() == RealTime.NEVER;
                    return new Candidate(
                            resident.residence, awaited, resident.usedNanos + (awaited ? WATCHED_GRACE_NANOS : 0));
                }))
                .sorted(Comparator.comparingLong(Candidate::usedNanos));
    }

    private CompletableFuture<Head> evict(Candidate candidate) {
        // A stream that is told Reloaded asks again, which would wake the simulation at once.
        Throwable toWaiters = candidate.awaited()
                ? Problem.cutOff("the simulation was hibernated, since the service is short of memory")
                : new Reloaded();
        CompletableFuture<Head> done = new CompletableFuture<>();
        if (candidate.residence().hibernate(toWaiters, done)) {
            evictions.increment();
        } else {
            done.cancel(false);
        }
        return done;
    }
}
