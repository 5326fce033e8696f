package dev.kubesim.service.simulation;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Strings;
import dev.kubesim.engine.kernel.Actor;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.referee.Referee;
import dev.kubesim.service.contract.Hint;
import dev.kubesim.service.contract.HintRequest;
import dev.kubesim.service.contract.ProgressApi;
import dev.kubesim.service.database.Blocking;
import dev.kubesim.service.hosting.Answer;
import dev.kubesim.service.hosting.Call;
import dev.kubesim.service.hosting.LiveSimulation;
import dev.kubesim.service.problem.Problem;
import dev.kubesim.service.scenario.Scenarios;
import dev.kubesim.service.storage.Standings;
import dev.kubesim.service.supervision.HintOrder;
import org.jspecify.annotations.Nullable;
import org.springframework.web.bind.annotation.RestController;
import org.springframework.web.server.ServerWebExchange;
import reactor.core.publisher.Mono;

@RestController
class ProgressController implements ProgressApi {
    private final Sessions sessions;
    private final Scenarios scenarios;
    private final Standings standings;

    record TakeHint(Actor actor, HintOrder order) implements Call<Referee.TakenHint> {
        @Override
        public Answer<Referee.TakenHint> serve(LiveSimulation lab) {
            return Answer.of(lab.takeHint(actor, order));
        }
    }

    ProgressController(Sessions sessions, Scenarios scenarios, Standings standings) {
        this.sessions = sessions;
        this.scenarios = scenarios;
        this.standings = standings;
    }

    @Override
    public Mono<JsonObject> getBriefing(String name, ServerWebExchange exchange) {
        return open(name, exchange)
                .flatMap(session -> Blocking.call(() -> scenarios.briefingOf(
                        session.key().tenant(),
                        requireNonNull(session.simulation().assignment()))));
    }

    @Override
    public Mono<JsonObject> getProgress(String name, ServerWebExchange exchange) {
        return open(name, exchange)
                .flatMap(session -> Blocking.call(() -> standings
                        .find(session.key())
                        .orElseThrow(() -> Problem.notFound("simulation", name))
                        .progress()
                        .toJson()));
    }

    @Override
    public Mono<Hint> takeHint(
            String name,
            @Nullable String idempotencyKey,
            @Nullable Mono<HintRequest> request,
            ServerWebExchange exchange) {
        Mono<HintOrder> order = requireNonNull(request)
                .defaultIfEmpty(new HintRequest())
                .map(body ->
                        new HintOrder(Strings.nullToEmpty(body.getObjective()), body.getNumber(), body.getMaxCost()));
        return open(name, exchange)
                .flatMap(session -> order.map(wanted -> new TakeHint(session.actor(), wanted))
                        .flatMap(session::ask))
                .map(hint -> new Hint(hint.text(), hint.cost())
                        .objective(hint.objective())
                        .remaining(hint.remaining()));
    }

    private Mono<Session> open(String name, ServerWebExchange exchange) {
        return sessions.open(exchange, name)
                .filter(session -> session.simulation().assignment() != null)
                .switchIfEmpty(Mono.error(
                        () -> new Problem(404, "simulation \"" + name + "\" runs no scenario, so it is ungraded")));
    }
}
