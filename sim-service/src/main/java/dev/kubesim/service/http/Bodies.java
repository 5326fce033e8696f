package dev.kubesim.service.http;

import org.reactivestreams.Publisher;
import org.springframework.core.io.buffer.DataBuffer;
import org.springframework.core.io.buffer.DataBufferUtils;
import org.springframework.web.server.ServerWebExchange;
import reactor.core.publisher.Mono;

/** Bodies as plain bytes. */
public final class Bodies {
    private Bodies() {}

    /** The whole body, whatever its content type, and no bytes if there is none. {@link BodyLimits} bounds it. */
    public static Mono<byte[]> bytesOf(ServerWebExchange exchange) {
        return join(exchange.getRequest().getBody());
    }

    public static Mono<byte[]> join(Publisher<? extends DataBuffer> body) {
        return DataBufferUtils.join(body)
                .map(buffer -> {
                    byte[] bytes = new byte[buffer.readableByteCount()];
                    buffer.read(bytes);
                    DataBufferUtils.release(buffer);
                    return bytes;
                })
                .defaultIfEmpty(new byte[0]);
    }
}
