package dev.kubesim.service.classroom;

import dev.kubesim.service.contract.AttemptView;
import dev.kubesim.service.contract.AttemptsApi;
import dev.kubesim.service.http.Times;
import dev.kubesim.service.problem.Problem;
import dev.kubesim.service.tenant.Caller;
import java.time.Instant;
import org.jspecify.annotations.Nullable;
import org.springframework.web.bind.annotation.RestController;
import org.springframework.web.server.ServerWebExchange;
import reactor.core.publisher.Mono;

@RestController
class AttemptController implements AttemptsApi {
    private final Classes classes;
    private final AttemptLabs labs;

    AttemptController(Classes classes, AttemptLabs labs) {
        this.classes = classes;
        this.labs = labs;
    }

    @Override
    public Mono<AttemptView> startAttempt(
            String name, String assignment, @Nullable String idempotencyKey, ServerWebExchange exchange) {
        Caller caller = Caller.of(exchange);
        if (caller.isStaff()) {
            return classes.open(caller, name)
                    .then(Mono.error(Problem.forbidden(
                            "only a student starts an attempt; to try the scenario, create a simulation of it")));
        }
        return classes.attend(caller, name)
                .flatMap(student -> labs.start(student.group(), student.member(), assignment))
                .map(attempt -> new AttemptView(
                                attempt.number(), attempt.lab().name(), Instant.ofEpochMilli(attempt.startedMillis()))
                        .endsAt(Times.instant(attempt.endsMillis())));
    }
}
