package dev.kubesim.service.hosting;

import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.scenario.Progress;
import dev.kubesim.engine.text.Bytes;
import dev.kubesim.service.storage.ClockSetting;
import dev.kubesim.service.storage.Commit;
import dev.kubesim.service.storage.SimulationKey;
import org.jspecify.annotations.Nullable;

/**
 * @param state what a fork, an import or a scenario's lab starts from; without it, the cluster is made from its settings
 * @param variables of its scenario, if it has one
 * @param progress the true one in that state, where the state may show another
 */
public record NewSimulation(
        Commit.Registration registration,
        ClockSetting clock,
        @Nullable Bytes state,
        JsonObject variables,
        @Nullable Progress progress) {
    public NewSimulation(Commit.Registration registration, ClockSetting clock, @Nullable Bytes state) {
        this(registration, clock, state, JsonObject.EMPTY, null);
    }

    public SimulationKey key() {
        return registration.simulation().key();
    }
}
