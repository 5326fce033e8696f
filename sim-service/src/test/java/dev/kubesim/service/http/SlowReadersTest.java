package dev.kubesim.service.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.net.InetAddress;
import java.net.Socket;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import reactor.netty.DisposableServer;
import reactor.netty.http.server.HttpServer;

final class SlowReadersTest {
    @Test
    void aStreamThatNobodyReadsIsClosedAndCounted() throws Exception {
        MeterRegistry meters = new SimpleMeterRegistry();
        CompletableFuture<Boolean> streamEnded = new CompletableFuture<>();
        Flux<byte[]> endless = Mono.just(new byte[64 << 10]).repeat().doFinally(signal -> streamEnded.complete(true));
        DisposableServer server = new SlowReaders(Duration.ofMillis(200), meters)
                .apply(HttpServer.create())
                .host("127.0.0.1")
                .handle((request, response) -> response.sendByteArray(endless))
                .bindNow();
        try (Socket reader = new Socket(InetAddress.getByAddress(new byte[] {127, 0, 0, 1}), server.port())) {
            reader.getOutputStream().write("GET / HTTP/1.1\r\nHost: test\r\n\r\n".getBytes(UTF_8));

            streamEnded.get(60, TimeUnit.SECONDS);
            assertThat(meters.counter("kubesim.streams.dropped").count()).isOne();
        } finally {
            server.disposeNow();
        }
    }
}
