package dev.kubesim.service.kubeapi;

import com.google.common.collect.Lists;
import dev.kubesim.engine.cluster.Input;
import dev.kubesim.engine.kernel.Actor;
import dev.kubesim.engine.text.Bytes;
import dev.kubesim.engine.text.NotFoundException;
import dev.kubesim.service.budget.Lease;
import dev.kubesim.service.simulation.Session;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.channel.Channel;
import io.netty.handler.codec.http.websocketx.ContinuationWebSocketFrame;
import io.netty.handler.codec.http.websocketx.PingWebSocketFrame;
import io.netty.handler.codec.http.websocketx.PongWebSocketFrame;
import io.netty.handler.codec.http.websocketx.WebSocketFrame;
import java.util.ArrayList;
import java.util.List;
import reactor.core.publisher.Mono;
import reactor.core.publisher.Sinks;

/**
 * Carries what a client sends to an exec's standard input. All that has been received is delivered, even if the socket has
 * closed meanwhile. The socket is not read while the simulation is behind.
 */
final class ExecInput {
    private static final int MAX_QUEUED_BYTES = 128 << 10;
    private static final int BYTES_PER_WRITE = 128;
    private static final int NONE = -1;
    private static final int STDIN = 0;
    private static final int CLOSE = 255;

    private final Sinks.Many<Boolean> arrivals = Sinks.many().unicast().onBackpressureBuffer();

    /** What comes during one input goes in the next: kubectl cp sends each header and each file as a message. */
    private final List<Input.WriteStdin> waiting = new ArrayList<>();

    private final Actor actor;
    private final long commandId;
    private final Channel socket;
    private final Lease lease;
    private final boolean canClose;
    private final Mono<Void> delivered;
    private boolean isOpen;
    private int stream = NONE;
    private long queuedBytes;

    /** @param canClose whether the protocol has a message that ends a stream */
    ExecInput(Passage passage, long commandId, Channel socket, boolean canClose) {
        this.actor = passage.session().actor();
        this.commandId = commandId;
        this.socket = socket;
        this.canClose = canClose;
        lease = passage.lease().sibling();
        isOpen = passage.asked().asAdministrator().isOn("stdin");
        Session session = passage.session();
        // Input for a process that has just ended is dropped, as a pipe would.
        delivered = arrivals.asFlux()
                .concatMap(arrival -> deliverWaiting(session), 0)
                .then()
                .doFinally(signal -> lease.close())
                .cache();
    }

    /** It ends after {@link #end}, or fails if something could not be delivered. Cancelling does not stop it. */
    Mono<Void> delivered() {
        return delivered;
    }

    /** A message's first byte names its stream. A resize means nothing here. */
    synchronized void receive(WebSocketFrame frame) {
        if (frame instanceof PingWebSocketFrame || frame instanceof PongWebSocketFrame) {
            return;
        }
        ByteBuf content = frame.content();
        stream = frame instanceof ContinuationWebSocketFrame ? stream : NONE;
        if (stream == NONE && content.isReadable()) {
            stream = content.readUnsignedByte();
        }
        if (stream == STDIN && content.isReadable()) {
            write(Bytes.copyOf(ByteBufUtil.getBytes(content)), false);
        } else if (stream == CLOSE && canClose && content.isReadable() && content.readByte() == STDIN) {
            write(Bytes.EMPTY, true);
        }
    }

    /** The socket has closed, which is the end of the input. */
    synchronized void end(boolean isCommandRunning) {
        isOpen &= isCommandRunning;
        write(Bytes.EMPTY, true);
        arrivals.tryEmitComplete();
    }

    private void write(Bytes bytes, boolean close) {
        if (isOpen) {
            isOpen = !close;
            Input.WriteStdin write = new Input.WriteStdin(actor, commandId, bytes, close);
            count(write, 1);
            waiting.add(write);
            if (waiting.size() == 1) {
                arrivals.tryEmitNext(true);
            }
        }
    }

    private synchronized Mono<?> deliverWaiting(Session session) {
        List<Input.WriteStdin> taken = List.copyOf(waiting);
        waiting.clear();
        Bytes bytes = Bytes.join(Lists.transform(taken, Input.WriteStdin::bytes));
        return session.apply(new Input.WriteStdin(
                        actor, commandId, bytes, taken.get(taken.size() - 1).close()))
                .onErrorComplete(NotFoundException.class)
                .doOnTerminate(() -> taken.forEach(write -> count(write, -1)));
    }

    private synchronized void count(Input.WriteStdin write, int sign) {
        queuedBytes += (long) sign * (write.bytes().size() + BYTES_PER_WRITE);
        lease.hold(queuedBytes);
        socket.config().setAutoRead(queuedBytes < MAX_QUEUED_BYTES);
    }
}
