package dev.kubesim.service.metering;

import dev.kubesim.service.budget.Lease;
import dev.kubesim.service.http.Outlet;
import org.reactivestreams.Publisher;
import org.springframework.core.io.buffer.DataBuffer;
import org.springframework.http.server.reactive.ServerHttpResponse;
import org.springframework.http.server.reactive.ServerHttpResponseDecorator;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/** A response that goes through an {@link Outlet}. */
final class PacedResponse extends ServerHttpResponseDecorator {
    private final Outlet outlet;

    PacedResponse(ServerHttpResponse response, Lease lease) {
        super(response);
        outlet = new Outlet(getNativeResponse(response), lease);
    }

    @Override
    public Mono<Void> writeWith(Publisher<? extends DataBuffer> body) {
        return super.writeWith(
                body instanceof Mono
                        ? Mono.from(body).doOnNext(whole -> outlet.holdWhole(whole.readableByteCount()))
                        : outlet.pace(Flux.<DataBuffer>from(body), DataBuffer::readableByteCount));
    }

    @Override
    public Mono<Void> writeAndFlushWith(Publisher<? extends Publisher<? extends DataBuffer>> frames) {
        return super.writeAndFlushWith(outlet.pace(Flux.from(frames), frame -> 0));
    }
}
