package dev.kubesim.service.insight;

import dev.kubesim.engine.cluster.Input;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.network.Preview;
import dev.kubesim.service.contract.PreviewApi;
import dev.kubesim.service.contract.PreviewRequest;
import dev.kubesim.service.metering.Metering;
import dev.kubesim.service.simulation.Sessions;
import org.springframework.web.bind.annotation.RestController;
import org.springframework.web.server.ServerWebExchange;
import reactor.core.publisher.Mono;

/** What a Pod serves leaves here only as a string in JSON, so no browser takes it for a page of this origin. */
@RestController
class PreviewController implements PreviewApi {
    /** The request is sent once, so its answer is paid for before its size is known. JSON may take six bytes for one. */
    private static final long ANSWER_BYTES = 8L * Preview.MAX_BODY_BYTES;

    private final Sessions sessions;

    PreviewController(Sessions sessions) {
        this.sessions = sessions;
    }

    @Override
    public Mono<JsonObject> getPreview(String name, Mono<PreviewRequest> body, ServerWebExchange exchange) {
        return sessions.open(exchange, name)
                .flatMap(session -> body.delayUntil(
                                request -> Metering.leaseOf(exchange).claim(ANSWER_BYTES))
                        .flatMap(request -> session.apply(new Input.SendPreview(
                                session.actor(), request.getUrl(), Boolean.TRUE.equals(request.getThroughIngress()))))
                        .map(session.sight()::preview));
    }
}
