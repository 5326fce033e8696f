package dev.kubesim.service.http;

import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import io.netty.channel.ChannelHandlerContext;
import io.netty.handler.timeout.WriteTimeoutHandler;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.boot.reactor.netty.NettyServerCustomizer;
import org.springframework.stereotype.Component;
import reactor.netty.http.server.HttpServer;

/** Closes a connection whose client has stopped reading, such as a stream or a watch that nobody takes. */
@Component
public final class SlowReaders implements NettyServerCustomizer {
    private final Duration timeout;
    private final Counter dropped;

    SlowReaders(@Value("${kubesim.write-timeout}") Duration timeout, MeterRegistry meters) {
        this.timeout = timeout;
        this.dropped = Counter.builder("kubesim.streams.dropped")
                .description("Connections that were closed because the client stopped reading")
                .register(meters);
    }

    @Override
    public HttpServer apply(HttpServer server) {
        return server.doOnChannelInit(
                (observer, channel, address) -> channel.pipeline().addFirst(new Watchdog()));
    }

    private final class Watchdog extends WriteTimeoutHandler {
        private boolean closed;

        Watchdog() {
            super(timeout.toMillis(), TimeUnit.MILLISECONDS);
        }

        @Override
        @SuppressWarnings("FutureReturnValueIgnored") // Nothing is left to do if closing fails.
        protected void writeTimedOut(ChannelHandlerContext context) {
            if (!closed) {
                closed = true;
                dropped.increment();
                context.close();
            }
        }
    }
}
