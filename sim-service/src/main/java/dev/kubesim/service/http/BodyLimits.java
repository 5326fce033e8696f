package dev.kubesim.service.http;

import dev.kubesim.service.problem.Problem;
import java.util.concurrent.atomic.AtomicLong;
import org.springframework.core.annotation.Order;
import org.springframework.core.io.buffer.DataBuffer;
import org.springframework.core.io.buffer.DataBufferUtils;
import org.springframework.http.server.reactive.ServerHttpRequest;
import org.springframework.http.server.reactive.ServerHttpRequestDecorator;
import org.springframework.stereotype.Component;
import org.springframework.web.server.ServerWebExchange;
import org.springframework.web.server.WebFilter;
import org.springframework.web.server.WebFilterChain;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/** Refuses a body past its route's limit: at once if its length is declared, else as soon as it gets there. */
@Component
@Order(0)
class BodyLimits implements WebFilter {
    private static final int MAX_BODY_MEBIBYTES = 4;
    private static final int MAX_IMPORT_MEBIBYTES = 64;

    @Override
    public Mono<Void> filter(ServerWebExchange exchange, WebFilterChain chain) {
        ServerHttpRequest request = exchange.getRequest();
        int mebibytes = request.getPath().value().equals("/api/v1/imports") ? MAX_IMPORT_MEBIBYTES : MAX_BODY_MEBIBYTES;
        long limit = (long) mebibytes << 20;
        long declared = request.getHeaders().getContentLength();
        if (declared >= 0) {
            return declared > limit ? Mono.error(tooLarge(mebibytes)) : chain.filter(exchange);
        }
        ServerHttpRequest counted = new ServerHttpRequestDecorator(request) {
            @Override
            public Flux<DataBuffer> getBody() {
                AtomicLong received = new AtomicLong();
                return super.getBody().doOnNext(buffer -> {
                    if (received.addAndGet(buffer.readableByteCount()) > limit) {
                        DataBufferUtils.release(buffer);
                        throw tooLarge(mebibytes);
                    }
                });
            }
        };
        return chain.filter(exchange.mutate().request(counted).build());
    }

    private static Problem tooLarge(int mebibytes) {
        return new Problem(413, "the body is larger than the limit of " + mebibytes + " MiB");
    }
}
