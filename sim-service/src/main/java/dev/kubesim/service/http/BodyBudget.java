package dev.kubesim.service.http;

import dev.kubesim.service.problem.Problem;
import java.time.Duration;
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

    /** So that a stalled upload gives its share back. */
    private static final Duration MAX_UPLOAD_TIME = Duration.ofMinutes(5);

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
        if (!exchange.getRequest().getPath().value().startsWith("/api/") && declared > FREE_BYTES) {
            return Mono.error(
                    new Problem(413, "outside the API, a body has a limit of " + (FREE_BYTES >> 10) + " KiB"));
        }
        Share share = new Share();
        ServerWebExchange timed = withDeadline(exchange);
        return (declared < 0 ? serveCounting(timed, chain, share) : serveDeclared(timed, chain, share, declared))
                .doFinally(ended -> share.release());
    }

    private static ServerWebExchange withDeadline(ServerWebExchange exchange) {
        Mono<Void> deadline = Mono.delay(MAX_UPLOAD_TIME)
                .then(Mono.error(() -> new Problem(
                        408,
                        "the body took longer than the limit of " + MAX_UPLOAD_TIME.toMinutes()
                                + " minutes to arrive")));
        ServerHttpRequest timed = new ServerHttpRequestDecorator(exchange.getRequest()) {
            @Override
            public Flux<DataBuffer> getBody() {
                return super.getBody().takeUntilOther(deadline);
            }
        };
        return exchange.mutate().request(timed).build();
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
