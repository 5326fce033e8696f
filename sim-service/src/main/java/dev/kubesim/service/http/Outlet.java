package dev.kubesim.service.http;

import static java.util.Objects.requireNonNull;

import dev.kubesim.service.budget.Lease;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.ToLongFunction;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import reactor.core.publisher.MonoSink;
import reactor.netty.http.server.HttpServerResponse;

/**
 * Sends an answer, on either port, no faster than its client reads. Left to itself, Reactor Netty takes over a hundred
 * pieces ahead. What a client leaves unread is charged to its lease.
 */
public final class Outlet {
    /** For what a stream has ready behind the bytes that the connection holds. */
    private static final int STALLED_BYTES = 128 << 10;

    private final Channel channel;
    private final Lease lease;

    /** @param lease pays for what the answer is made from */
    public Outlet(HttpServerResponse response, Lease lease) {
        this(channelOf(response), lease);
    }

    private Outlet(Channel channel, Lease lease) {
        this.channel = channel;
        this.lease = lease;
    }

    /** For a connection that has become a WebSocket. */
    public static Outlet on(Channel socket, Lease lease) {
        return new Outlet(socket, lease);
    }

    public static Channel channelOf(HttpServerResponse response) {
        AtomicReference<Channel> found = new AtomicReference<>();
        response.withConnection(connection -> found.set(connection.channel()));
        return requireNonNull(found.get());
    }

    public Channel channel() {
        return channel;
    }

    /** Takes each piece only when the connection has room for it. */
    public <T> Flux<T> pace(Flux<T> pieces, ToLongFunction<T> size) {
        return pieces.concatMap(
                piece -> {
                    lease.credit(size.applyAsLong(piece));
                    return Mono.just(piece).concatWith(Mono.create(this::awaitRoom));
                },
                0);
    }

    /** Counts an answer that is written in one piece. */
    public void holdWhole(long bytes) {
        if (bytes > Lease.FREE_BYTES) {
            lease.hold(bytes);
            lease.awaitClient(this::cut);
            lease.credit(bytes);
        }
    }

    /** Closes the connection with its answer unfinished, which every client takes for a failure. */
    @SuppressWarnings("FutureReturnValueIgnored") // Nothing is left to do if closing fails.
    public void cut() {
        channel.eventLoop().execute(() -> {
            // From the far end of the pipeline, since TLS would wait for the client to read its goodbye.
            ChannelHandlerContext last = channel.pipeline().firstContext();
            if (last != null) {
                last.close();
            }
        });
    }

    /** The piece's own write is ahead of this in the event loop's queue. */
    private <T> void awaitRoom(MonoSink<T> room) {
        channel.eventLoop().execute(() -> {
            if (!channel.isWritable()) {
                channel.flush();
            }
            if (channel.isWritable() || !channel.isActive()) {
                room.success();
            } else {
                channel.pipeline().addFirst(new Stall(room));
            }
        });
    }

    /** In the pipeline while the client is behind. */
    private final class Stall extends ChannelInboundHandlerAdapter {
        private final Lease unread = lease.sibling();
        private final MonoSink<?> room;

        Stall(MonoSink<?> room) {
            this.room = room;
        }

        @Override
        public void handlerAdded(ChannelHandlerContext context) {
            unread.hold(STALLED_BYTES + channel.bytesBeforeWritable());
            unread.awaitClient(Outlet.this::cut);
            lease.awaitClient(Outlet.this::cut);
        }

        @Override
        public void channelWritabilityChanged(ChannelHandlerContext context) {
            context.fireChannelWritabilityChanged();
            if (channel.isWritable() && !context.isRemoved()) {
                context.pipeline().remove(this);
            }
        }

        /** A connection that closes removes every handler. */
        @Override
        public void handlerRemoved(ChannelHandlerContext context) {
            unread.close();
            lease.stopAwaitingClient();
            channel.eventLoop().execute(room::success);
        }
    }
}
