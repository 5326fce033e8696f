package dev.kubesim.service.storage;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.kubesim.engine.cluster.MirrorInput;
import dev.kubesim.service.database.Blocking;
import dev.kubesim.service.tenant.TenantDeleted;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.context.event.EventListener;
import org.springframework.dao.DataAccessException;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Component;

/** Knows the mirrors of each tenant that has a lab in memory, so that no turn asks the database for them. */
@Component
public class MirrorOffers {
    private static final Logger LOG = LoggerFactory.getLogger(MirrorOffers.class);

    private final Cache<String, OfTenant> followed =
            Caffeine.newBuilder().weakValues().build();
    private final MirrorStore store;

    /** All of a tenant's labs share it, and it is kept up to date for as long as one does. */
    public final class OfTenant {
        private final String tenant;
        private volatile MirrorInput.Offer offer = new MirrorInput.Offer(Map.of());
        private volatile boolean isLoaded;

        private OfTenant(String tenant) {
            this.tenant = tenant;
        }

        public MirrorInput.Offer offer() {
            return offer;
        }

        public CompletableFuture<MirrorInput.Deliver> fetch(String address) {
            return Blocking.call(() -> new MirrorInput.Deliver(
                            address, store.read(tenant, address).orElse(null)))
                    .toFuture();
        }

        private synchronized void load() {
            offer = new MirrorInput.Offer(store.versions(tenant));
            isLoaded = true;
        }
    }

    MirrorOffers(MirrorStore store) {
        this.store = store;
    }

    /** It may wait for the database. */
    public OfTenant follow(String tenant) {
        OfTenant mirrors = followed.get(tenant, OfTenant::new);
        if (!mirrors.isLoaded) {
            mirrors.load();
        }
        return mirrors;
    }

    /** This replica's labs know of the change when this returns. */
    public void noteChange(String tenant) {
        Optional.ofNullable(followed.getIfPresent(tenant)).ifPresent(OfTenant::load);
    }

    /** A new tenant may take the name. */
    @EventListener
    void forget(TenantDeleted tenant) {
        followed.invalidate(tenant.name());
    }

    @Scheduled(initialDelay = 5, fixedDelay = 5, timeUnit = TimeUnit.SECONDS)
    public void followOtherReplicas() {
        try {
            Map<String, Map<String, String>> stored = store.versionsOfAll();
            // Each is read again, since this replica may have changed it meanwhile.
            followed.asMap().values().stream()
                    .filter(mirrors ->
                            !mirrors.offer().versions().equals(stored.getOrDefault(mirrors.tenant, Map.of())))
                    .forEach(OfTenant::load);
        } catch (DataAccessException failure) {
            LOG.warn("The lists of mirrors will be read later: {}", failure.getMessage());
        }
    }
}
