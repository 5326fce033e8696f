package dev.kubesim.service.storage;

import java.util.Comparator;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * Whom stored bytes are charged to.
 *
 * @param simulation null for what a tenant has besides its labs
 */
public record Account(String tenant, @Nullable UUID simulation) {
    static final Comparator<Account> ORDER = Comparator.comparing(Account::tenant)
            .thenComparing(Account::simulation, Comparator.nullsLast(Comparator.naturalOrder()));

    public static Account of(SimulationKey key) {
        return new Account(key.tenant(), key.id());
    }

    public static Account ofTenant(String tenant) {
        return new Account(tenant, null);
    }
}
