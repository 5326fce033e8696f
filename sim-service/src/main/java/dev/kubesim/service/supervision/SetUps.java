package dev.kubesim.service.supervision;

import static java.util.Objects.requireNonNullElseGet;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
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
import java.time.Duration;
import java.util.concurrent.atomic.AtomicLong;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Mono;

/** Plays scenarios' set-ups. Their result is a lab's first checkpoint, so nobody can go back to before it. */
@Component
public final class SetUps {
    private static final int CORES = Runtime.getRuntime().availableProcessors();

    private static final int RECENT_BYTES = 8 << 20;

    /** A set-up is deterministic, and in a large class many students draw the same values. */
    private final Cache<Key, Start> recent = Caffeine.newBuilder()
            .maximumWeight(RECENT_BYTES)
            .weigher((Key key, Start start) -> start.checkpoint().state().size())
            .expireAfterWrite(Duration.ofMinutes(5))
            .build();

    private final AtomicLong played = new AtomicLong();
    private final SecureRandom secrets = new SecureRandom();
    private final Errands errands;

    /** Where a student starts. Any number of labs may share it, unless the scenario has variables. */
    public record Start(Checkpoint checkpoint, Standing standing) {}

    private record Key(String tenant, String hash, Settings settings, JsonObject variables) {}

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
        Key key = new Key(tenant, hash, settings, variables);
        return errands.run(new Errands.Line(tenant, line), cancellation -> {
            // Not computed within the cache, where it would keep other tenants' set-ups waiting.
            Start start = requireNonNullElseGet(recent.getIfPresent(key), () -> play(undrawn.with(variables), key));
            recent.put(key, start);
            return start;
        });
    }

    private static Start play(Scenario scenario, Key key) {
        Simulation simulation = Referee.setUp(scenario, Simulation.start(key.settings()));
        Moment moment = new Moment(1, simulation.steps(), simulation.nowMillis());
        return new Start(
                new Checkpoint(moment, Replay.ENGINE_VERSION, simulation.snapshot()),
                Standing.initial(key.hash(), scenario).withDiagnosis(Supervisor.causesIn(simulation)));
    }
}
