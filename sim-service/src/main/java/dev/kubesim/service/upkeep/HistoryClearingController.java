package dev.kubesim.service.upkeep;

import dev.kubesim.service.contract.HistoryClearingApi;
import dev.kubesim.service.hosting.Answer;
import dev.kubesim.service.hosting.Call;
import dev.kubesim.service.hosting.LiveSimulation;
import dev.kubesim.service.simulation.Sessions;
import dev.kubesim.service.storage.Head;
import dev.kubesim.service.threads.Errands;
import org.springframework.web.bind.annotation.RestController;
import org.springframework.web.server.ServerWebExchange;
import reactor.core.publisher.Mono;

@RestController
class HistoryClearingController implements HistoryClearingApi {
    private final Sessions sessions;
    private final Errands errands;
    private final HistoryTrimmer history;

    /** Answers where the simulation was when it was checkpointed. */
    record TakeCheckpoint() implements Call<Head> {
        @Override
        public Answer<Head> serve(LiveSimulation lab) {
            return lab.checkpointSoon();
        }
    }

    HistoryClearingController(Sessions sessions, Errands errands, HistoryTrimmer history) {
        this.sessions = sessions;
        this.errands = errands;
        this.history = history;
    }

    @Override
    public Mono<Void> clearHistory(String name, ServerWebExchange exchange) {
        return sessions.open(exchange, name)
                .map(session -> session.requireInstructor("clear a history"))
                .flatMap(session -> errands.run(session.line(), cancellation -> {
                    history.clear(session.key(), session.waitFor(new TakeCheckpoint()));
                    return true;
                }))
                .then();
    }
}
