package dev.kubesim.service.http;

import dev.kubesim.service.budget.Lease;
import io.netty.channel.Channel;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Mono;
import reactor.core.publisher.Sinks;

/**
 * Carries what a WebSocket's client sends, one piece at a time and in order. All that has been received is delivered, even if
 * the socket has closed meanwhile. The socket is not read while delivery is behind.
 */
public final class SocketInbox<T> {
    private static final int MAX_QUEUED_BYTES = 128 << 10;
    private static final int BYTES_PER_PIECE = 128;

    private final Sinks.Many<Piece<T>> pieces = Sinks.many().unicast().onBackpressureBuffer();
    private final Channel socket;
    private @Nullable Lease lease;
    private long queuedBytes;

    private record Piece<T>(T content, long bytes) {}

    public SocketInbox(Channel socket) {
        this.socket = socket;
    }

    public synchronized void add(T content, int bytes) {
        if (pieces.tryEmitNext(new Piece<>(content, bytes + BYTES_PER_PIECE)).isSuccess()) {
            count(bytes + BYTES_PER_PIECE);
        }
    }

    public synchronized void end() {
        pieces.tryEmitComplete();
    }

    /**
     * It ends after {@link #end}, or fails if something could not be delivered. Cancelling does not stop it.
     *
     * @param payer whose party pays for what is queued
     */
    public synchronized Mono<Void> deliver(Lease payer, Function<T, Mono<?>> delivery) {
        Lease own = payer.sibling();
        lease = own;
        return pieces.asFlux()
                .concatMap(piece -> delivery.apply(piece.content()).doOnTerminate(() -> count(-piece.bytes())), 0)
                .then()
                .doFinally(signal -> own.close())
                .cache();
    }

    private synchronized void count(long bytes) {
        boolean wasCharged = queuedBytes > Lease.FREE_BYTES;
        queuedBytes += bytes;
        if (lease != null && (wasCharged || queuedBytes > Lease.FREE_BYTES)) {
            lease.hold(queuedBytes);
        }
        socket.config().setAutoRead(queuedBytes < MAX_QUEUED_BYTES);
    }
}
