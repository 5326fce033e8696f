package dev.kubesim.service.tenant;

import com.github.benmanes.caffeine.cache.Cache;
import com.google.common.base.Strings;
import dev.kubesim.service.contract.Quota;
import dev.kubesim.service.contract.Role;
import dev.kubesim.service.contract.Tenant;
import dev.kubesim.service.contract.Token;
import dev.kubesim.service.database.Blocking;
import dev.kubesim.service.http.Page;
import dev.kubesim.service.problem.Problem;
import dev.kubesim.service.threads.Caches;
import jakarta.persistence.EntityManager;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.context.ApplicationEventPublisher;
import org.springframework.dao.DataIntegrityViolationException;
import org.springframework.data.domain.Limit;
import org.springframework.stereotype.Service;
import org.springframework.transaction.support.TransactionTemplate;
import reactor.core.publisher.Mono;

/** The tenants and their quotas. Methods that do not return a {@code Mono} wait for the database. */
@Service
public class Tenants {
    public static final String DEFAULT = "default";

    private final Cache<String, Quota> quotas = Caches.keptByReaders()
            .maximumSize(10_000)
            .expireAfterWrite(Duration.ofSeconds(15))
            .build();
    private final TenantRepository repository;
    private final EntityManager entities;
    private final TransactionTemplate transactions;
    private final Tokens tokens;
    private final ApplicationEventPublisher events;

    record Created(Tenant tenant, Token token) {}

    Tenants(
            TenantRepository repository,
            EntityManager entities,
            TransactionTemplate transactions,
            Tokens tokens,
            ApplicationEventPublisher events) {
        this.repository = repository;
        this.entities = entities;
        this.transactions = transactions;
        this.tokens = tokens;
        this.events = events;
    }

    public Mono<Quota> quotaOf(String name) {
        Quota cached = quotas.getIfPresent(name);
        return cached != null ? Mono.just(cached) : Blocking.call(() -> quotas.get(name, key -> get(key).getQuota()));
    }

    Created create(String name, @Nullable Quota quota) {
        TenantRow row = new TenantRow(name, Instant.now().truncatedTo(ChronoUnit.MILLIS));
        row.setQuota(quota == null ? new Quota() : quota);
        try {
            return transactions.execute(transaction -> {
                if (repository.existsById(name)) {
                    throw Problem.nameInUse("tenant", name);
                }
                entities.persist(row);
                return new Created(row.view(), tokens.issue(name, Role.INSTRUCTOR, "instructor", null));
            });
        } catch (DataIntegrityViolationException anotherCallWasFirst) {
            throw Problem.nameInUse("tenant", name);
        }
    }

    Tenant get(String name) {
        return require(name).view();
    }

    Page<Tenant> list(@Nullable String after, int limit) {
        List<TenantRow> rows =
                repository.findByNameGreaterThanOrderByName(Strings.nullToEmpty(after), Limit.of(limit + 1));
        return Page.of(rows.stream().map(TenantRow::view).toList(), limit, Tenant::getName);
    }

    Tenant change(String name, @Nullable Quota quota) {
        TenantRow row = require(name);
        if (quota != null) {
            row.setQuota(quota);
            repository.save(row);
            quotas.put(name, quota);
        }
        return row.view();
    }

    /** The schema's foreign keys take the tenant's other rows with it. */
    void delete(String name) {
        if (name.equals(DEFAULT)) {
            throw Problem.conflict("the tenant \"default\" is the admin token's own and cannot be deleted");
        }
        TenantRow row = require(name);
        events.publishEvent(new TenantLeaving(name));
        repository.delete(row);
        quotas.invalidate(name);
        tokens.forgetTenant(name);
        events.publishEvent(new TenantDeleted(name));
    }

    private TenantRow require(String name) {
        return repository.findById(name).orElseThrow(() -> Problem.notFound("tenant", name));
    }
}
