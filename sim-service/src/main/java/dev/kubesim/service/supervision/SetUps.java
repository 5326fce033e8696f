package dev.kubesim.service.supervision;

import dev.kubesim.engine.Simulation;
import dev.kubesim.engine.kernel.Settings;
import dev.kubesim.engine.referee.Referee;
import dev.kubesim.engine.scenario.Scenario;
import dev.kubesim.service.replay.Replay;
import dev.kubesim.service.storage.Checkpoint;
import dev.kubesim.service.storage.Moment;
import dev.kubesim.service.storage.Standing;
import dev.kubesim.service.threads.Errands;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Mono;

/** Plays scenarios' set-ups. Their result is a lab's first checkpoint, so nobody can go back to before it. */
@Component
public final class SetUps {
    private final Errands errands;

    /** Where a student starts. Any number of labs may share it. */
    public record Start(Checkpoint checkpoint, Standing standing) {}

    SetUps(Errands errands) {
        this.errands = errands;
    }

    public Mono<Start> play(String tenant, Scenario scenario, String hash, Settings settings) {
        return errands.run(new Errands.Line(tenant, "set-up of " + hash), cancellation -> {
            Simulation simulation = Referee.setUp(scenario, Simulation.start(settings));
            Moment moment = new Moment(1, simulation.steps(), simulation.nowMillis());
            return new Start(
                    new Checkpoint(moment, Replay.ENGINE_VERSION, simulation.snapshot()),
                    Standing.initial(hash, scenario).withDiagnosis(Supervisor.causesIn(simulation)));
        });
    }
}
