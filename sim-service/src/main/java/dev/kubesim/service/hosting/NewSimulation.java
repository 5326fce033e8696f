package dev.kubesim.service.hosting;

import dev.kubesim.engine.model.Bytes;
import dev.kubesim.service.storage.ClockSetting;
import dev.kubesim.service.storage.Commit;
import dev.kubesim.service.storage.SimulationKey;
import dev.kubesim.service.storage.Standing;
import org.jspecify.annotations.Nullable;

/**
 * @param state what a fork or an import starts from; without it, the cluster is made from its settings
 * @param standing where its student starts, if it runs a scenario
 */
public record NewSimulation(
        Commit.Registration registration,
        ClockSetting clock,
        @Nullable Bytes state,
        @Nullable Standing standing) {
    Commit registeredBy(Commit first) {
        return (standing == null ? first : first.with(standing)).registering(registration);
    }

    public SimulationKey key() {
        return registration.simulation().key();
    }
}
