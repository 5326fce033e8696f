package dev.kubesim.service.kubeapi;

import dev.kubesim.engine.node.streaming.TunnelFrame;
import dev.kubesim.service.budget.Lease;
import dev.kubesim.service.simulation.Session;
import io.netty.channel.Channel;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import reactor.core.publisher.Mono;
import reactor.core.publisher.Sinks;

/**
 * Carries what a client sends through its port-forward into the simulation. What arrives during one input goes in the next, and
 * the socket is not read while the Pod is behind. It closes the tunnel once the client has gone and all is delivered.
 */
final class TunnelUplink {
    private static final int MAX_QUEUED_BYTES = 256 << 10;
    private static final int BYTES_PER_FRAME = 128;

    /** How long a Pod that does not read is waited for, once its client has gone. */
    private static final Duration LINGER = Duration.ofSeconds(10);

    private final Queue<TunnelFrame> queue = new ArrayDeque<>();

    /** Has an item for each time that the queue stopped being empty. */
    private final Sinks.Many<Boolean> arrivals = Sinks.many().unicast().onBackpressureBuffer();

    private final Sinks.Empty<Void> departure = Sinks.empty();
    private final Session session;
    private final TunnelCalls.Handle tunnel;
    private final Channel socket;
    private final Lease lease;
    private final Mono<Void> delivered;
    private long heldBytes;

    TunnelUplink(Passage passage, TunnelCalls.Handle tunnel) {
        this.tunnel = tunnel;
        session = passage.session();
        socket = passage.outlet().channel();
        lease = passage.lease().sibling();
        delivered = arrivals.asFlux()
                .concatMap(arrival -> deliver(takeAll()), 0)
                .takeUntilOther(departure.asMono().then(Mono.delay(LINGER)))
                .then()
                .cache();
    }

    /** Starts delivering, and fails if something cannot be delivered. Cancelling does not stop it. */
    Mono<Void> delivered() {
        return delivered;
    }

    synchronized void add(TunnelFrame frame) {
        queue.add(frame);
        count(List.of(frame), 1);
        if (queue.size() == 1) {
            arrivals.tryEmitNext(true);
        }
    }

    /** The client has gone. */
    synchronized void end() {
        arrivals.tryEmitComplete();
        departure.tryEmitEmpty();
        delivered
                .onErrorComplete()
                .then(session.ask(new TunnelCalls.Close(session.actor(), tunnel)))
                .onErrorComplete()
                .doFinally(signal -> lease.close())
                .subscribe();
    }

    private Mono<Boolean> deliver(List<TunnelFrame> frames) {
        Mono<Boolean> room = Mono.defer(() -> session.await(new TunnelCalls.AwaitRoom(tunnel)))
                .repeat()
                .any(hasRoom -> hasRoom);
        return session.ask(new TunnelCalls.Send(session.actor(), tunnel, frames))
                .flatMap(hasRoom -> hasRoom ? Mono.just(true) : room)
                .doOnSuccess(hasRoom -> count(frames, -1));
    }

    private synchronized List<TunnelFrame> takeAll() {
        List<TunnelFrame> frames = new ArrayList<>(queue);
        queue.clear();
        return frames;
    }

    private synchronized void count(List<TunnelFrame> frames, int sign) {
        for (TunnelFrame frame : frames) {
            heldBytes += (long) sign * (frame.bytes().size() + BYTES_PER_FRAME);
        }
        lease.hold(heldBytes);
        socket.config().setAutoRead(heldBytes < MAX_QUEUED_BYTES);
    }
}
