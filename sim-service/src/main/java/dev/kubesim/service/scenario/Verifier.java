package dev.kubesim.service.scenario;

import com.google.common.collect.ConcurrentHashMultiset;
import com.google.common.collect.Multiset;
import dev.kubesim.engine.Simulation;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.scenario.Scenario;
import dev.kubesim.engine.scenario.ScenarioReader;
import dev.kubesim.engine.text.Bytes;
import dev.kubesim.engine.verify.ScenarioVerifier;
import dev.kubesim.engine.verify.Verification;
import dev.kubesim.service.database.Blocking;
import dev.kubesim.service.problem.Problem;
import dev.kubesim.service.threads.Workers;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Service;
import reactor.core.publisher.Mono;

/** Runs {@code verify} for tenants, who take turns, and remembers how each file fared. */
@Service
class Verifier {
    private static final int MAX_QUEUED = 32;

    private final Scenarios scenarios;
    private final Workers workers;
    private final Multiset<String> queuedByTenant = ConcurrentHashMultiset.create();

    Verifier(Scenarios scenarios, Workers workers) {
        this.scenarios = scenarios;
        this.workers = workers;
    }

    /** @param name "" for a draft */
    Mono<JsonObject> verify(String tenant, String name, Bytes file, @Nullable List<Long> seeds, boolean isStrict) {
        List<Long> given = Objects.requireNonNullElse(seeds, List.<Long>of()).stream()
                .filter(Objects::nonNull)
                .toList();
        return Blocking.call(() -> ScenarioReader.read(file))
                .flatMap(scenario -> Mono.fromFuture(
                        play(tenant, scenario, given.isEmpty() ? ScenarioVerifier.DEFAULT_SEEDS : given)))
                .flatMap(report -> Blocking.call(() -> {
                    scenarios.noteVerified(tenant, name, file, outcomeOf(report, isStrict));
                    return report.toJson(isStrict);
                }));
    }

    private static Verifications.Outcome outcomeOf(Verification report, boolean isStrict) {
        if (report.passed(true)) {
            return Verifications.Outcome.STRICT;
        }
        return report.passed(isStrict) ? Verifications.Outcome.PASSED : Verifications.Outcome.FAILED;
    }

    private CompletableFuture<Verification> play(String tenant, Scenario scenario, List<Long> seeds) {
        if (queuedByTenant.add(tenant, 1) > MAX_QUEUED) {
            queuedByTenant.remove(tenant);
            throw Problem.unavailable("the tenant already has " + MAX_QUEUED + " verifications queued");
        }
        CompletableFuture<Verification> report = new CompletableFuture<>();
        workers.verifying.forTenant(tenant).execute(() -> {
            // A caller who goes away cancels the report, which ends its plays.
            var unused = report.completeAsync(
                    () -> ScenarioVerifier.verify(scenario, seeds, Simulation::start, report::isCancelled),
                    Runnable::run);
            queuedByTenant.remove(tenant);
        });
        return report;
    }
}
