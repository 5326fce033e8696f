package dev.kubesim.service.simulation;

import com.github.benmanes.caffeine.cache.Cache;
import dev.kubesim.service.database.Blocking;
import dev.kubesim.service.hosting.Hosting;
import dev.kubesim.service.problem.Problem;
import dev.kubesim.service.storage.Catalogue;
import dev.kubesim.service.storage.SimulationKey;
import dev.kubesim.service.storage.SimulationRecord;
import dev.kubesim.service.storage.Sitting;
import dev.kubesim.service.storage.Sittings;
import dev.kubesim.service.tenant.Caller;
import dev.kubesim.service.tenant.TenantDeleted;
import dev.kubesim.service.tenant.Tokens;
import dev.kubesim.service.threads.Caches;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;
import org.springframework.context.event.EventListener;
import org.springframework.stereotype.Service;
import org.springframework.web.server.ServerWebExchange;
import reactor.core.publisher.Mono;

/** The one gate to a simulation: what a caller may not see does not exist. */
@Service
public class Sessions {
    /** A change of owner or a deletion takes effect at once on this replica, and within this time on the others. */
    private static final Duration CACHE_TIME = Duration.ofSeconds(15);

    private final Cache<Name, Known> cache = Caches.keptByReaders()
            .maximumSize(50_000)
            .expireAfterWrite(CACHE_TIME)
            .build();
    private final AtomicLong changes = new AtomicLong();
    private final Catalogue catalogue;
    private final Sittings sittings;
    private final Hosting hosting;
    private final Tokens tokens;

    private record Name(String tenant, String name) {}

    private record Known(
            SimulationRecord simulation, @Nullable Sitting sitting) {
        boolean isWithheld() {
            return sitting != null && sitting.isWithheld();
        }

        /** An exam that is sat after its release shows its score the moment that it ends. */
        boolean mayChangeUnannounced() {
            return sitting != null && sitting.isReleased() && sitting.isWithheld();
        }
    }

    Sessions(Catalogue catalogue, Sittings sittings, Hosting hosting, Tokens tokens) {
        this.sittings = sittings;
        this.catalogue = catalogue;
        this.hosting = hosting;
        this.tokens = tokens;
    }

    public Mono<Session> open(ServerWebExchange exchange, String name) {
        return open(Caller.of(exchange), name);
    }

    public Mono<Session> open(Caller caller, String name) {
        return find(new Name(caller.tenant(), name))
                .filter(found -> found.simulation().isOpenTo(caller))
                .map(found -> new Session(caller, found.simulation(), found.isWithheld(), hosting, this))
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
                .flatMap(before -> creation.doOnNext(created -> cache.asMap()
                        .compute(
                                name,
                                (key, namesake) -> changes.get() == before ? new Known(simulation, null) : null)));
    }

    /** To be called after a change of what decides who may do what in it. */
    public void forget(SimulationKey key) {
        changes.incrementAndGet();
        cache.invalidate(new Name(key.tenant(), key.name()));
    }

    public void forgetClass(String tenant, String className) {
        changes.incrementAndGet();
        cache.asMap()
                .values()
                .removeIf(known -> known.simulation().key().tenant().equals(tenant)
                        && className.equals(known.simulation().className()));
    }

    @EventListener
    void forget(TenantDeleted tenant) {
        changes.incrementAndGet();
        cache.asMap().keySet().removeIf(name -> name.tenant().equals(tenant.name()));
    }

    private Mono<Known> find(Name name) {
        Known cached = cache.getIfPresent(name);
        if (cached != null && cached.mayChangeUnannounced()) {
            cache.invalidate(name);
        } else if (cached != null) {
            return Mono.just(cached);
        }
        return Blocking.call(() -> cache.get(name, this::read));
    }

    private @Nullable Known read(Name name) {
        return catalogue
                .find(name.tenant(), name.name())
                .map(found -> new Known(
                        found,
                        found.className() == null
                                ? null
                                : sittings.find(found.key()).orElse(null)))
                .orElse(null);
    }
}
