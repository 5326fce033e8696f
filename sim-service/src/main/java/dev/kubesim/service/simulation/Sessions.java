package dev.kubesim.service.simulation;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.kubesim.service.database.Blocking;
import dev.kubesim.service.hosting.Hosting;
import dev.kubesim.service.problem.Problem;
import dev.kubesim.service.storage.Catalogue;
import dev.kubesim.service.storage.SimulationKey;
import dev.kubesim.service.storage.SimulationRecord;
import dev.kubesim.service.tenant.Caller;
import dev.kubesim.service.tenant.TenantDeleted;
import dev.kubesim.service.tenant.Tokens;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicLong;
import org.springframework.context.event.EventListener;
import org.springframework.stereotype.Service;
import org.springframework.web.server.ServerWebExchange;
import reactor.core.publisher.Mono;

/** The one gate to a simulation: what a caller may not see does not exist. */
@Service
public class Sessions {
    /** A change of owner or a deletion takes effect at once on this replica, and within this time on the others. */
    private static final Duration CACHE_TIME = Duration.ofSeconds(15);

    private final Cache<Name, SimulationRecord> cache = Caffeine.newBuilder()
            .maximumSize(50_000)
            .expireAfterWrite(CACHE_TIME)
            // Its upkeep costs less than waking a thread for it.
            .executor(Runnable::run)
            .build();
    private final AtomicLong changes = new AtomicLong();
    private final Catalogue catalogue;
    private final Hosting hosting;
    private final Tokens tokens;

    private record Name(String tenant, String name) {}

    Sessions(Catalogue catalogue, Hosting hosting, Tokens tokens) {
        this.catalogue = catalogue;
        this.hosting = hosting;
        this.tokens = tokens;
    }

    public Mono<Session> open(ServerWebExchange exchange, String name) {
        return open(Caller.of(exchange), name);
    }

    public Mono<Session> open(Caller caller, String name) {
        return find(new Name(caller.tenant(), name))
                .filter(found -> found.isOpenTo(caller))
                .map(found -> new Session(caller, found, hosting, this))
                .switchIfEmpty(Mono.error(() -> Problem.notFound("simulation", name)));
    }

    /** Opens a session again, if its token is still good and may still reach that very simulation. */
    public Mono<Session> resume(String tokenId, SimulationKey key) {
        return tokens.current(tokenId)
                .flatMap(caller -> open(caller, key.name()))
                .filter(session -> session.key().equals(key))
                .switchIfEmpty(Mono.error(() -> Problem.notFound("simulation", key.name())));
    }

    /**
     * A new simulation is used at once, so this saves reading it back. If any was changed or deleted meanwhile it may have
     * been this one, and then only an expired namesake is forgotten.
     */
    <T> Mono<T> whileCreating(SimulationRecord simulation, Mono<T> creation) {
        Name name = new Name(simulation.key().tenant(), simulation.key().name());
        return Mono.fromSupplier(changes::get)
                .flatMap(before -> creation.doOnNext(created ->
                        cache.asMap().compute(name, (key, namesake) -> changes.get() == before ? simulation : null)));
    }

    void forget(SimulationKey key) {
        changes.incrementAndGet();
        cache.invalidate(new Name(key.tenant(), key.name()));
    }

    @EventListener
    void forget(TenantDeleted tenant) {
        changes.incrementAndGet();
        cache.asMap().keySet().removeIf(name -> name.tenant().equals(tenant.name()));
    }

    private Mono<SimulationRecord> find(Name name) {
        SimulationRecord cached = cache.getIfPresent(name);
        return cached != null
                ? Mono.just(cached)
                : Blocking.call(() -> cache.get(
                        name, key -> catalogue.find(key.tenant(), key.name()).orElse(null)));
    }
}
