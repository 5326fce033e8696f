package dev.kubesim.service.simulation;

import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/** Streams that are read page by page, so that a slow reader holds one page and nothing queues up behind it. */
public final class Pull {
    private Pull() {}

    /** The first page, and then each one's successor until there is none. */
    public static <P> Flux<P> repeatedly(Mono<P> first, Function<P, Mono<P>> next) {
        return Flux.defer(() -> {
            AtomicReference<Mono<P>> upcoming = new AtomicReference<>(first);
            return Mono.defer(upcoming::get)
                    .doOnNext(page -> upcoming.set(Mono.defer(() -> next.apply(page))))
                    .singleOptional()
                    .repeat()
                    .takeWhile(Optional::isPresent)
                    .map(Optional::orElseThrow);
        });
    }
}
