package dev.kubesim.service.hosting;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.kubesim.engine.Input;
import dev.kubesim.engine.kernel.Settings;
import dev.kubesim.service.contract.Quota;
import dev.kubesim.service.tenant.DefaultQuota;
import dev.kubesim.service.tenant.Tenants;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import org.springframework.stereotype.Component;

/** A tenant's quota, as the engine takes it. */
@Component
final class LabQuotas {
    private final Tenants tenants;
    private final DefaultQuota defaults;

    LabQuotas(Tenants tenants, DefaultQuota defaults) {
        this.tenants = tenants;
        this.defaults = defaults;
    }

    /** It waits for the database once. The supplier never does: until it has a newer quota, it gives the last. */
    Supplier<Input.SetQuota> follow(String tenant) {
        AtomicReference<Quota> latest =
                new AtomicReference<>(requireNonNull(tenants.quotaOf(tenant).block()));
        return () -> {
            tenants.quotaOf(tenant).onErrorComplete().subscribe(latest::set);
            Quota quota = requireNonNull(latest.get());
            return new Input.SetQuota(
                    requireNonNullElse(quota.getNodes(), Settings.MAX_NODES),
                    defaults.objectsOf(quota),
                    defaults.bytesOf(quota));
        };
    }
}
