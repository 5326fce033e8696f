package dev.kubesim.service.simulation;

import static java.util.Objects.requireNonNull;

import dev.kubesim.engine.Simulation;
import dev.kubesim.engine.text.Bytes;
import dev.kubesim.engine.text.Texts;
import dev.kubesim.service.contract.ClockMode;
import dev.kubesim.service.contract.SimulationView;
import dev.kubesim.service.hosting.Answer;
import dev.kubesim.service.hosting.Call;
import dev.kubesim.service.hosting.LiveSimulation;
import dev.kubesim.service.problem.Problem;
import dev.kubesim.service.storage.Catalogue;
import dev.kubesim.service.storage.ClockSetting;
import dev.kubesim.service.storage.SimulationKey;
import dev.kubesim.service.storage.SimulationRecord;
import dev.kubesim.service.supervision.Supervisor;
import dev.kubesim.service.threads.Errands;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.context.event.EventListener;
import org.springframework.stereotype.Service;
import reactor.core.publisher.Mono;

/**
 * Makes a lab of the copy in which a {@code survive} check has failed, for its student to look around in. It keeps its
 * scenario's limits on what a student sees, and is not graded. A lab has one at a time.
 */
@Service
class TrialLabs {
    private static final long TTL_SECONDS = 3600;
    private static final String LABEL = "trial-of";

    private final Simulations simulations;
    private final Catalogue catalogue;
    private final Errands errands;

    /** @param state null if no trial of the objective has failed */
    record Failed(@Nullable Bytes state) {}

    /** A lab that has just woken tries its checks again, and this waits for them. */
    record TakeCopy(String objective) implements Call<Failed> {
        @Override
        public Answer<Failed> serve(LiveSimulation lab) {
            Supervisor supervisor = lab.grading().supervisor();
            return overdue -> supervisor.referee().hasTrialsUnderWay()
                    ? Optional.empty()
                    : Optional.of(new Failed(supervisor
                            .referee()
                            .failedTrial(objective)
                            .map(copy -> ((Simulation) copy).snapshot())
                            .orElse(null)));
        }
    }

    TrialLabs(Simulations simulations, Catalogue catalogue, Errands errands) {
        this.simulations = simulations;
        this.catalogue = catalogue;
        this.errands = errands;
    }

    Mono<SimulationView> open(Session source, String objective) {
        SimulationRecord lab = source.simulation();
        SimulationRecord trial = SimulationRecord.of(lab.key().tenant(), nameFor(lab.key()), lab.settings())
                .changed(lab.owner(), Map.of(LABEL, lab.key().name()), TTL_SECONDS)
                .assigned(requireNonNull(lab.assignment()).ungraded())
                .withLinksSince(lab.linksSinceMillis());
        return errands.run(source.line(), cancellation -> {
            Bytes state = source.waitFor(new TakeCopy(objective)).state();
            if (state == null) {
                throw Problem.conflict(
                        "no check of the objective \"" + objective + "\" is failing on a copy of the lab");
            }
            removeTrialOf(lab.key());
            return requireNonNull(simulations
                    .create(trial, ClockSetting.DEFAULT.changed(ClockMode.ON_DEMAND, null), state)
                    .block());
        });
    }

    @EventListener
    void follow(SimulationEnding ending) {
        removeTrialOf(ending.key());
    }

    private void removeTrialOf(SimulationKey lab) {
        catalogue
                .find(lab.tenant(), nameFor(lab))
                .filter(found -> lab.name().equals(found.labels().get(LABEL)))
                .ifPresent(found -> simulations.remove(found.key()));
    }

    private static String nameFor(SimulationKey lab) {
        return Texts.truncate(lab.name(), 48, "") + "-trial-"
                + lab.id().toString().substring(0, 8);
    }
}
