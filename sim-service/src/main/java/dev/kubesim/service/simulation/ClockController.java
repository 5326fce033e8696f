package dev.kubesim.service.simulation;

import dev.kubesim.engine.kernel.Actor;
import dev.kubesim.service.contract.AdvanceRequest;
import dev.kubesim.service.contract.ClockApi;
import dev.kubesim.service.contract.ClockChange;
import dev.kubesim.service.contract.ClockView;
import dev.kubesim.service.contract.SimulationView;
import dev.kubesim.service.hosting.Call;
import dev.kubesim.service.storage.Head;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.springframework.web.bind.annotation.RestController;
import org.springframework.web.server.ServerWebExchange;
import reactor.core.publisher.Mono;

@RestController
class ClockController implements ClockApi {
    private final Sessions sessions;
    private final Simulations simulations;

    ClockController(Sessions sessions, Simulations simulations) {
        this.sessions = sessions;
        this.simulations = simulations;
    }

    @Override
    public Mono<ClockView> getClock(String name, ServerWebExchange exchange) {
        return sessions.open(exchange, name)
                .flatMap(session -> simulations.describe(session.simulation()))
                .map(SimulationView::getClock);
    }

    @Override
    public Mono<ClockView> changeClock(String name, Mono<ClockChange> request, ServerWebExchange exchange) {
        return ask(
                name,
                actor -> request.map(body -> new ClockCalls.Change(actor, body.getMode(), body.getSpeed())),
                exchange);
    }

    @Override
    public Mono<ClockView> advanceClock(
            String name, Mono<AdvanceRequest> request, @Nullable String idempotencyKey, ServerWebExchange exchange) {
        return ask(
                name,
                actor -> request.map(body -> new ClockCalls.Advance(actor, Math.round(body.getSeconds() * 1000))),
                exchange);
    }

    private Mono<ClockView> ask(String name, Function<Actor, Mono<Call<Head>>> call, ServerWebExchange exchange) {
        return sessions.open(exchange, name)
                .flatMap(session -> call.apply(session.actor())
                        .flatMap(session::ask)
                        .map(head -> SimulationViews.clock(session.simulation(), head)));
    }
}
