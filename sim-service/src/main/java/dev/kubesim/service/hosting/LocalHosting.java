package dev.kubesim.service.hosting;

import dev.kubesim.engine.model.Bytes;
import dev.kubesim.service.problem.Problem;
import dev.kubesim.service.storage.Head;
import dev.kubesim.service.storage.Journal;
import dev.kubesim.service.storage.SimulationKey;
import dev.kubesim.service.tenant.TenantDeleted;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryType;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentMap;
import java.util.concurrent.TimeUnit;
import java.util.function.BiPredicate;
import java.util.function.Predicate;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.context.SmartLifecycle;
import org.springframework.context.event.EventListener;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Mono;

/** Hosts simulations on this machine: all of them, unless replicas share them. */
@Component
public final class LocalHosting implements Hosting, SmartLifecycle {
    private static final Logger LOG = LoggerFactory.getLogger(LocalHosting.class);
    private static final double FULL_HEAP_SHARE = 0.8;

    private final ConcurrentMap<UUID, Residence> residences = new ConcurrentHashMap<>();
    private final Labs labs;
    private final Journal journal;
    private final Workers workers;
    private final HostingProperties properties;
    private volatile boolean running;
    private long heapAtLastRelief;

    LocalHosting(Labs labs, Journal journal, Workers workers, HostingProperties properties, MeterRegistry meters) {
        this.labs = labs;
        this.journal = journal;
        this.workers = workers;
        this.properties = properties;
        Gauge.builder("kubesim.simulations.live", residences, Map::size)
                .description("Simulations in this replica's memory")
                .register(meters);
    }

    @Override
    public Mono<Head> create(NewSimulation simulation) {
        return order(simulation.key(), (residence, done) -> residence.create(simulation, done));
    }

    @Override
    public <R> Mono<R> ask(SimulationKey key, Call<R> call) {
        // Cancelling the future tells the simulation that its caller has gone.
        return Mono.fromFuture(
                () -> this.<R>send(key, (residence, reply) -> residence.post(new Waiter<>(call, reply))));
    }

    @Override
    public Mono<Head> peek(SimulationKey key) {
        return Mono.fromSupplier(() -> Optional.ofNullable(residences.get(key.id()))
                .flatMap(Residence::lab)
                .map(Lab::peek)
                .orElse(null));
    }

    @Override
    public Mono<Head> restore(SimulationKey key, Bytes state) {
        return order(key, (residence, done) -> residence.restore(state, done));
    }

    @Override
    public Mono<Void> hibernate(SimulationKey key) {
        return order(key, (residence, done) -> residence.hibernate(new Reloaded(), done))
                .then();
    }

    @Override
    public Mono<Void> forget(SimulationKey key) {
        return order(key, Residence::forget).then();
    }

    /** Hibernates the simulations that another replica is about to take over. */
    public Mono<Void> release(Predicate<SimulationKey> moving) {
        return Mono.fromFuture(() -> hibernateAll(moving, Reloaded.moved()), true);
    }

    @EventListener
    void forget(TenantDeleted tenant) {
        residences.values().stream()
                .filter(residence -> residence.key().tenant().equals(tenant.name()))
                .forEach(residence -> residence.forget(new CompletableFuture<>()));
    }

    /** Hibernates the simulations that have been idle for longest, while there are too many or the heap is full. */
    @Scheduled(fixedDelay = 1, timeUnit = TimeUnit.SECONDS)
    void relieveMemory() {
        int surplus =
                Math.max(residences.size() - properties.maxLive(), isHeapNewlyFull() ? 1 + residences.size() / 10 : 0);
        if (surplus > 0) {
            residences.values().stream()
                    .flatMap(residence ->
                            residence.lab().map(lab -> Map.entry(lab.idleSinceNanos(), residence)).stream())
                    .filter(idle -> idle.getKey() != RealTime.NEVER)
                    .sorted(Map.Entry.comparingByKey())
                    .limit(surplus)
                    .forEach(idle -> idle.getValue().hibernate(new Reloaded(), new CompletableFuture<>()));
        }
    }

    /** By what the last collections left. Until the next one that figure stays, and says nothing new. */
    private boolean isHeapNewlyFull() {
        long used = ManagementFactory.getMemoryPoolMXBeans().stream()
                .filter(pool -> pool.getType() == MemoryType.HEAP && pool.getCollectionUsage() != null)
                .mapToLong(pool -> pool.getCollectionUsage().getUsed())
                .max()
                .orElse(0);
        boolean isNew = used != heapAtLastRelief;
        heapAtLastRelief = used;
        return isNew && used > Runtime.getRuntime().maxMemory() * FULL_HEAP_SHARE;
    }

    @Override
    public void start() {
        running = true;
    }

    /** Leaves nothing to replay. It also ends every stream, so that the web server has none to wait for. */
    @Override
    public void stop() {
        running = false;
        hibernateAll(key -> true, stopping()).join();
    }

    @Override
    public boolean isRunning() {
        return running;
    }

    /** Stops before the web server's graceful shutdown begins. */
    @Override
    public int getPhase() {
        return SmartLifecycle.DEFAULT_PHASE;
    }

    private CompletableFuture<Void> hibernateAll(Predicate<SimulationKey> chosen, Throwable toWaiters) {
        List<CompletableFuture<Head>> stored = new ArrayList<>();
        for (Residence residence : residences.values()) {
            CompletableFuture<Head> done = new CompletableFuture<>();
            if (chosen.test(residence.key()) && residence.hibernate(toWaiters, done)) {
                stored.add(done);
            }
        }
        return CompletableFuture.allOf(stored.toArray(CompletableFuture[]::new)).exceptionally(failure -> {
            LOG.warn("A last checkpoint was not stored; the journal will be replayed instead", failure);
            return null;
        });
    }

    private Mono<Head> order(SimulationKey key, BiPredicate<Residence, CompletableFuture<Head>> delivery) {
        return Mono.fromFuture(() -> send(key, delivery), true);
    }

    private <R> CompletableFuture<R> send(SimulationKey key, BiPredicate<Residence, CompletableFuture<R>> delivery) {
        CompletableFuture<R> reply = new CompletableFuture<>();
        while (running) {
            Residence residence = residences.computeIfAbsent(
                    key.id(),
                    id -> new Residence(key, labs, journal, workers, vacated -> residences.remove(id, vacated)));
            if (delivery.test(residence, reply)) {
                return reply;
            }
        }
        throw stopping();
    }

    private static Problem stopping() {
        return Problem.unavailable("the service is starting or stopping");
    }
}
