package dev.kubesim.service.scenario;

import com.google.common.collect.ConcurrentHashMultiset;
import com.google.common.collect.Multiset;
import dev.kubesim.engine.Simulation;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.YamlText;
import dev.kubesim.engine.referee.ScenarioVerifier;
import dev.kubesim.engine.scenario.Scenario;
import dev.kubesim.engine.scenario.ScenarioReader;
import dev.kubesim.engine.scenario.ScenarioSchema;
import dev.kubesim.engine.text.Bytes;
import dev.kubesim.engine.text.SavedText;
import dev.kubesim.service.contract.BriefingPage;
import dev.kubesim.service.contract.ScenariosApi;
import dev.kubesim.service.database.Blocking;
import dev.kubesim.service.http.Bodies;
import dev.kubesim.service.http.Representations;
import dev.kubesim.service.problem.Problem;
import dev.kubesim.service.tenant.Caller;
import dev.kubesim.service.threads.Workers;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import org.springframework.core.io.Resource;
import org.springframework.http.MediaType;
import org.springframework.web.bind.annotation.RestController;
import org.springframework.web.server.ServerWebExchange;
import reactor.core.publisher.Mono;

@RestController
class ScenarioController implements ScenariosApi {
    private static final int MAX_QUEUED_VERIFICATIONS = 32;

    private final Scenarios scenarios;

    private final Workers workers;
    private final Multiset<String> verificationsByTenant = ConcurrentHashMultiset.create();

    ScenarioController(Scenarios scenarios, Workers workers) {
        this.workers = workers;
        this.scenarios = scenarios;
    }

    @Override
    public Mono<JsonObject> getScenarioSchema(ServerWebExchange exchange) {
        return Mono.just(ScenarioSchema.json());
    }

    @Override
    public Mono<BriefingPage> listScenarios(Integer limit, @Nullable String after, ServerWebExchange exchange) {
        Caller caller = Caller.of(exchange);
        return Blocking.call(() -> caller.isInstructor()
                        ? scenarios.list(caller.tenant(), after, limit)
                        : scenarios.listAssigned(caller, after, limit))
                .map(page -> new BriefingPage(page.items(), page.next()));
    }

    @Override
    public Mono<Resource> getScenario(String name, @Nullable String format, ServerWebExchange exchange) {
        String tenant =
                Caller.of(exchange).requireInstructor("read a scenario's file").tenant();
        MediaType type =
                Representations.choose(exchange, format, MediaType.APPLICATION_YAML, MediaType.APPLICATION_JSON);
        return Blocking.call(() -> {
            String text = SavedText.decode(scenarios.file(tenant, name));
            return Representations.of(type.equals(MediaType.APPLICATION_JSON) ? asJson(text) : text);
        });
    }

    private static String asJson(String yaml) {
        return YamlText.parseAll(yaml).stream()
                .filter(document -> !document.isNull())
                .findFirst()
                .orElseThrow()
                .toString();
    }

    /** It reads the body itself, as bytes. */
    @Override
    public Mono<JsonObject> putScenario(String name, Mono<Resource> unused, ServerWebExchange exchange) {
        String tenant =
                Caller.of(exchange).requireInstructor("store a scenario").tenant();
        return Bodies.bytesOf(exchange)
                .flatMap(file -> Blocking.call(() -> scenarios.put(tenant, name, Bytes.copyOf(file))));
    }

    @Override
    public Mono<Void> deleteScenario(String name, ServerWebExchange exchange) {
        String tenant =
                Caller.of(exchange).requireInstructor("delete a scenario").tenant();
        return Blocking.run(() -> scenarios.delete(tenant, name));
    }

    @Override
    public Mono<JsonObject> verifyScenario(String name, @Nullable List<Long> seeds, ServerWebExchange exchange) {
        String tenant =
                Caller.of(exchange).requireInstructor("verify a scenario").tenant();
        List<Long> given = Objects.requireNonNullElse(seeds, List.<Long>of()).stream()
                .filter(Objects::nonNull)
                .toList();
        List<Long> played = given.isEmpty() ? ScenarioVerifier.DEFAULT_SEEDS : given;
        return Blocking.call(() -> scenarios.file(tenant, name))
                .flatMap(file -> Blocking.call(() -> ScenarioReader.read(file))
                        .flatMap(scenario -> Mono.fromFuture(verify(tenant, scenario, played)))
                        .flatMap(report -> Blocking.call(() -> {
                            scenarios.noteVerified(
                                    tenant,
                                    name,
                                    file,
                                    report.passed() ? Verifications.Outcome.PASSED : Verifications.Outcome.FAILED);
                            return report.toJson();
                        })));
    }

    private CompletableFuture<ScenarioVerifier.Report> verify(String tenant, Scenario scenario, List<Long> seeds) {
        if (verificationsByTenant.add(tenant, 1) > MAX_QUEUED_VERIFICATIONS) {
            verificationsByTenant.remove(tenant);
            throw Problem.unavailable("the tenant already has " + MAX_QUEUED_VERIFICATIONS + " verifications queued");
        }
        CompletableFuture<ScenarioVerifier.Report> report = new CompletableFuture<>();
        workers.verifying.forTenant(tenant).execute(() -> {
            // It does nothing if the caller has gone, and so cancelled the report.
            var unused = report.completeAsync(
                    () -> ScenarioVerifier.verify(scenario, seeds, Simulation::start), Runnable::run);
            verificationsByTenant.remove(tenant);
        });
        return report;
    }
}
