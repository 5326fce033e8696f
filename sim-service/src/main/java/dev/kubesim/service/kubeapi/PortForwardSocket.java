package dev.kubesim.service.kubeapi;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.kubesim.engine.apiserver.ApiException;
import dev.kubesim.engine.kernel.Notices;
import dev.kubesim.service.http.FrameSplitter;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFutureListener;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.websocketx.BinaryWebSocketFrame;
import io.netty.handler.codec.http.websocketx.ContinuationWebSocketFrame;
import io.netty.handler.codec.http.websocketx.PingWebSocketFrame;
import io.netty.handler.codec.http.websocketx.PongWebSocketFrame;
import io.netty.handler.ssl.SslHandler;
import java.time.Duration;
import java.util.List;
import java.util.function.Supplier;
import reactor.core.publisher.Mono;
import reactor.core.publisher.Sinks;
import reactor.netty.http.server.WebsocketServerSpec;

/**
 * Upgrades a request for a Pod's {@code portforward}: to SPDY within a WebSocket for kubectl, to bare SPDY for other programs
 * on client-go, or to a WebSocket with channels. The tunnel opens first, so that a refusal is still an HTTP answer.
 */
@SuppressWarnings("FutureReturnValueIgnored") // A write that fails closes the channel, which ends the relay.
record PortForwardSocket(Passage passage, Duration heartbeat) {
    private static final String SWITCHING = "HTTP/1.1 101 Switching Protocols\r\nConnection: Upgrade\r\n"
            + "Upgrade: SPDY/3.1\r\nX-Stream-Protocol-Version: " + SpdyForwards.NAME + "\r\n\r\n";

    Mono<Void> serve() {
        return Mono.defer(() -> {
            List<String> offered = HttpRequests.offeredProtocols(passage.request());
            if (!HttpRequests.asksForWebSocket(passage.request())) {
                return overSpdy();
            } else if (offered.contains(SpdyForwards.NAME_IN_WEBSOCKET)) {
                return overWebSocket(SpdyForwards.NAME_IN_WEBSOCKET, SpdyForwards::new);
            } else if (offered.isEmpty() || offered.contains(ChannelForwards.NAME)) {
                ChannelForwards channels =
                        new ChannelForwards(passage.asked().asAdministrator().parameter("ports"));
                return overWebSocket(ChannelForwards.NAME, () -> channels);
            }
            throw ApiException.badRequest(Notices.PREFIX + "the simulated protocols of port-forward are "
                    + SpdyForwards.NAME_IN_WEBSOCKET + " and " + ChannelForwards.NAME);
        });
    }

    private Mono<Void> overWebSocket(String name, Supplier<ForwardProtocol> protocol) {
        WebsocketServerSpec spec = WebsocketServerSpec.builder()
                .protocols(name)
                .maxFramePayloadLength(FrameSplitter.MAX_BYTES)
                .build();
        Channel socket = passage.outlet().channel();
        return open().flatMap(tunnel -> passage.response()
                .sendWebsocket(
                        (in, out) -> {
                            FrameSplitter.install(socket);
                            TunnelRelay relay = new TunnelRelay(
                                    passage,
                                    tunnel,
                                    protocol.get(),
                                    message -> socket.writeAndFlush(
                                            new BinaryWebSocketFrame(Unpooled.wrappedBuffer(message))));
                            Mono<Void> sent = relay.run(heartbeat).then(Mono.defer(() -> out.sendClose(1000, "")));
                            Mono<Void> received = in.receiveFrames()
                                    .filter(frame -> !(frame instanceof PingWebSocketFrame
                                            || frame instanceof PongWebSocketFrame))
                                    .doOnNext(frame -> relay.receive(
                                            frame.content(), !(frame instanceof ContinuationWebSocketFrame)))
                                    .then();
                            return Mono.firstWithSignal(received, sent)
                                    .onErrorComplete()
                                    .doFinally(signal -> relay.end());
                        },
                        spec));
    }

    /** Reactor Netty upgrades only to WebSocket, so this takes the connection over below its HTTP. */
    private Mono<Void> overSpdy() {
        if (!passage.request().requestHeaders().containsValue(HttpHeaderNames.UPGRADE, "SPDY/3.1", true)) {
            throw ApiException.badRequest("Upgrade request required");
        }
        Channel socket = passage.outlet().channel();
        return open().flatMap(tunnel -> {
            BareSocket bare = new BareSocket(tunnel);
            socket.pipeline()
                    .addAfter(socket.pipeline().context(SslHandler.class).name(), null, bare);
            return bare.closed.asMono();
        });
    }

    private Mono<TunnelCalls.Handle> open() {
        return passage.session().ask(new TunnelCalls.Open(passage.asked()));
    }

    private final class BareSocket extends SimpleChannelInboundHandler<ByteBuf> {
        private final Sinks.Empty<Void> closed = Sinks.empty();
        private final TunnelRelay relay;

        BareSocket(TunnelCalls.Handle tunnel) {
            relay = new TunnelRelay(passage, tunnel, new SpdyForwards(), this::write);
        }

        @Override
        public void handlerAdded(ChannelHandlerContext context) {
            write(SWITCHING.getBytes(US_ASCII));
            context.channel().config().setAutoRead(true);
            relay.run(heartbeat)
                    .takeUntilOther(closed.asMono())
                    .onErrorComplete()
                    .doFinally(signal ->
                            context.writeAndFlush(Unpooled.EMPTY_BUFFER).addListener(ChannelFutureListener.CLOSE))
                    .subscribe();
        }

        @Override
        protected void channelRead0(ChannelHandlerContext context, ByteBuf bytes) {
            relay.receive(bytes, false);
        }

        @Override
        public void exceptionCaught(ChannelHandlerContext context, Throwable failure) {
            context.close();
        }

        /** A connection that closes removes every handler. */
        @Override
        public void handlerRemoved(ChannelHandlerContext context) {
            closed.tryEmitEmpty();
            relay.end();
        }

        private void write(byte[] message) {
            ChannelHandlerContext context =
                    passage.outlet().channel().pipeline().context(this);
            if (context != null) {
                context.writeAndFlush(Unpooled.wrappedBuffer(message));
            }
        }
    }
}
