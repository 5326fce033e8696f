package dev.kubesim.service.supervision;

import dev.kubesim.engine.Simulation;
import dev.kubesim.engine.kernel.Settings;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.referee.Referee;
import dev.kubesim.engine.scenario.Scenario;
import dev.kubesim.service.replay.Replay;
import dev.kubesim.service.storage.Checkpoint;
import dev.kubesim.service.storage.Moment;
import dev.kubesim.service.storage.Standing;
import dev.kubesim.service.threads.Errands;
import java.security.SecureRandom;
import java.util.concurrent.atomic.AtomicLong;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Mono;

/** Plays scenarios' set-ups. Their result is a lab's first checkpoint, so nobody can go back to before it. */
@Component
public final class SetUps {
    private static final int CORES = Runtime.getRuntime().availableProcessors();

    private final AtomicLong played = new AtomicLong();
    private final SecureRandom secrets = new SecureRandom();
    private final Errands errands;

    /** Where a student starts. Any number of labs may share it, unless the scenario has variables. */
    public record Start(Checkpoint checkpoint, Standing standing) {}

    SetUps(Errands errands) {
        this.errands = errands;
    }

    /** Each call draws the variables anew. A lab's seed is no secret, so they do not follow from it. */
    public Mono<Start> play(String tenant, Scenario scenario, String hash, Settings settings) {
        return Mono.defer(() ->
                play(tenant, scenario, hash, settings, scenario.variables().draw(secrets.nextLong())));
    }

    public Mono<Start> play(String tenant, Scenario undrawn, String hash, Settings settings, JsonObject variables) {
        // A class that starts at once has every core, and leaves the tenant's other errands half of their threads.
        String line = "set-up of " + hash + " " + Math.floorMod(played.getAndIncrement(), CORES);
        return errands.run(new Errands.Line(tenant, line), cancellation -> {
            Scenario scenario = undrawn.with(variables);
            Simulation simulation = Referee.setUp(scenario, Simulation.start(settings));
            Moment moment = new Moment(1, simulation.steps(), simulation.nowMillis());
            return new Start(
                    new Checkpoint(moment, Replay.ENGINE_VERSION, simulation.snapshot()),
                    Standing.initial(hash, scenario).withDiagnosis(Supervisor.causesIn(simulation)));
        });
    }
}
