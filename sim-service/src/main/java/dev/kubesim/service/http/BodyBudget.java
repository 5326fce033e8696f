package dev.kubesim.service.http;

import dev.kubesim.service.problem.Problem;
import java.util.concurrent.atomic.AtomicLong;
import org.springframework.core.annotation.Order;
import org.springframework.core.io.buffer.DataBuffer;
import org.springframework.core.io.buffer.DataBufferUtils;
import org.springframework.http.HttpHeaders;
import org.springframework.http.server.reactive.ServerHttpRequest;
import org.springframework.http.server.reactive.ServerHttpRequestDecorator;
import org.springframework.stereotype.Component;
import org.springframework.web.server.ServerWebExchange;
import org.springframework.web.server.WebFilter;
import org.springframework.web.server.WebFilterChain;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/** Bounds the large bodies that are being served at once, since each is held several times over while it is decoded. */
@Component
@Order(1)
class BodyBudget implements WebFilter {
    private static final long FREE_BYTES = 64 << 10;

    private final long budgetBytes;
    private final AtomicLong heldBytes = new AtomicLong();

    BodyBudget() {
        this(Runtime.getRuntime().maxMemory() / 16);
    }

    BodyBudget(long budgetBytes) {
        this.budgetBytes = budgetBytes;
    }

    @Override
    public Mono<Void> filter(ServerWebExchange exchange, WebFilterChain chain) {
        HttpHeaders headers = exchange.getRequest().getHeaders();
        long declared = headers.getContentLength();
        if (declared <= FREE_BYTES && !headers.containsHeader(HttpHeaders.TRANSFER_ENCODING)) {
            return chain.filter(exchange);
        }
        Share share = new Share();
        return (declared < 0 ? serveCounting(exchange, chain, share) : serveDeclared(exchange, chain, share, declared))
                .doFinally(ended -> share.release());
    }

    private static Mono<Void> serveDeclared(ServerWebExchange exchange, WebFilterChain chain, Share share, long bytes) {
        try {
            share.add(bytes);
        } catch (Problem refusal) {
            // Many clients read no answer until they have sent everything, and would see only a reset connection.
            return exchange.getRequest()
                    .getBody()
                    .doOnNext(DataBufferUtils::release)
                    .then(Mono.error(refusal));
        }
        return chain.filter(exchange);
    }

    private static Mono<Void> serveCounting(ServerWebExchange exchange, WebFilterChain chain, Share share) {
        ServerHttpRequest counted = new ServerHttpRequestDecorator(exchange.getRequest()) {
            @Override
            public Flux<DataBuffer> getBody() {
                return super.getBody().doOnNext(buffer -> {
                    try {
                        share.add(buffer.readableByteCount());
                    } catch (Problem refusal) {
                        DataBufferUtils.release(buffer);
                        throw refusal;
                    }
                });
            }
        };
        return chain.filter(exchange.mutate().request(counted).build());
    }

    private Problem tooLarge() {
        return new Problem(
                413,
                "the body is larger than the limit of " + (budgetBytes >> 20)
                        + " MiB, which is a sixteenth of this service's heap");
    }

    /** What one body has taken of the budget. */
    final class Share {
        private long received;
        private long charged;
        private boolean released;

        synchronized void add(long bytes) {
            received += bytes;
            if (received <= FREE_BYTES || released) {
                return;
            }
            long held = heldBytes.addAndGet(received - charged);
            charged = received;
            if (held > budgetBytes) {
                release();
                throw received > budgetBytes
                        ? tooLarge()
                        : Problem.unavailable("the service is busy with other large bodies");
            }
        }

        synchronized void release() {
            heldBytes.addAndGet(-charged);
            charged = 0;
            released = true;
        }
    }
}
