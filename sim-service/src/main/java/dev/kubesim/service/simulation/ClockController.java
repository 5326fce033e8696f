package dev.kubesim.service.simulation;

import dev.kubesim.service.contract.AdvanceRequest;
import dev.kubesim.service.contract.ClockApi;
import dev.kubesim.service.contract.ClockChange;
import dev.kubesim.service.contract.ClockView;
import dev.kubesim.service.contract.SimulationView;
import org.jspecify.annotations.Nullable;
import org.springframework.web.bind.annotation.RestController;
import org.springframework.web.server.ServerWebExchange;
import reactor.core.publisher.Mono;

@RestController
class ClockController implements ClockApi {
    private final Sessions sessions;
    private final Simulations simulations;
    private final Pauses pauses;

    ClockController(Sessions sessions, Simulations simulations, Pauses pauses) {
        this.pauses = pauses;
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
        return sessions.open(exchange, name)
                .flatMap(
                        session -> request.flatMap(body -> pauses.changeClock(session, body.getMode(), body.getSpeed()))
                                .map(head -> SimulationViews.clock(session.simulation(), head)));
    }

    @Override
    public Mono<ClockView> advanceClock(
            String name, Mono<AdvanceRequest> request, @Nullable String idempotencyKey, ServerWebExchange exchange) {
        return sessions.open(exchange, name)
                .flatMap(session -> request.map(
                                body -> new ClockCalls.Advance(session.actor(), Math.round(body.getSeconds() * 1000)))
                        .flatMap(session::ask)
                        .map(head -> SimulationViews.clock(session.simulation(), head)));
    }
}
