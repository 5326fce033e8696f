package dev.kubesim.service.idempotency;

import dev.kubesim.service.http.Bodies;
import dev.kubesim.service.tenant.IssuedTokens;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Function;
import org.reactivestreams.Publisher;
import org.springframework.core.io.buffer.DataBuffer;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpStatusCode;
import org.springframework.http.server.reactive.ServerHttpResponseDecorator;
import org.springframework.web.server.ServerWebExchange;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/** A response that is stored before any of it is sent. */
final class RecordingResponse extends ServerHttpResponseDecorator {
    private final AtomicBoolean answered = new AtomicBoolean();
    private final ServerWebExchange exchange;
    private final Function<RecordedAnswer, Mono<Void>> store;

    RecordingResponse(ServerWebExchange exchange, Function<RecordedAnswer, Mono<Void>> store) {
        super(exchange.getResponse());
        this.exchange = exchange;
        this.store = store;
    }

    @Override
    public Mono<Void> writeWith(Publisher<? extends DataBuffer> body) {
        return Bodies.join(body)
                .flatMap(bytes -> recordOnce(bytes)
                        .then(Mono.defer(
                                () -> super.writeWith(Mono.just(bufferFactory().wrap(bytes))))));
    }

    @Override
    public Mono<Void> writeAndFlushWith(Publisher<? extends Publisher<? extends DataBuffer>> frames) {
        return super.writeAndFlushWith(
                Flux.from(frames).concatMap(frame -> recordOnce(new byte[0]).thenReturn(frame)));
    }

    boolean wasAnswered() {
        return answered.get();
    }

    Mono<Void> recordOnce(byte[] body) {
        return Mono.defer(() -> {
            if (answered.getAndSet(true)) {
                return Mono.empty();
            }
            HttpStatusCode status = getStatusCode();
            return store.apply(RecordedAnswer.of(
                    status == null ? 200 : status.value(),
                    getHeaders().getFirst(HttpHeaders.CONTENT_TYPE),
                    body,
                    IssuedTokens.of(exchange),
                    exchange.getAttribute(Idempotency.RESUME_PATH)));
        });
    }
}
