package dev.kubesim.service.hosting;

import dev.kubesim.service.problem.Problem;
import reactor.core.publisher.Mono;

/** The simulation was unloaded or restored while a call waited. A call that only waits for news may simply ask again. */
public final class Reloaded extends RuntimeException {
    Reloaded() {
        super(
                null,
                Problem.conflict("the simulation was restored or unloaded while this call was waiting"),
                false,
                false);
    }

    public static <T> Mono<T> askingAgain(Mono<T> call) {
        return call.retryWhen(reactor.util.retry.Retry.indefinitely().filter(Reloaded.class::isInstance));
    }
}
