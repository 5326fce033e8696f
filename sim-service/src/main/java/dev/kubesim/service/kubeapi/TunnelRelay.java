package dev.kubesim.service.kubeapi;

import dev.kubesim.engine.apiserver.ApiException;
import dev.kubesim.engine.kernel.Notices;
import dev.kubesim.engine.node.streaming.TunnelFrame;
import dev.kubesim.engine.node.streaming.TunnelNews;
import dev.kubesim.engine.text.Bytes;
import dev.kubesim.service.budget.Lease;
import dev.kubesim.service.simulation.Session;
import io.netty.buffer.ByteBuf;
import java.time.Duration;
import java.util.List;
import java.util.function.Consumer;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/** Relays between one client's socket and its tunnel in the simulation. Each direction goes at its reader's pace. */
final class TunnelRelay implements ForwardProtocol.Listener {
    private static final int PAGE_BYTES = 256 << 10;

    /** A page is held as news, as a message and as what is sent. */
    private static final int COPIES = 3;

    /** Replies are not paced, so a client that asks for them and reads nothing is cut off. */
    private static final int MAX_UNREAD_BYTES = 2 << 20;

    private final Passage passage;
    private final Session session;
    private final TunnelCalls.Handle tunnel;
    private final ForwardProtocol protocol;
    private final TunnelUplink uplink;
    private final Consumer<byte[]> socket;

    /** @param socket writes one message */
    TunnelRelay(Passage passage, TunnelCalls.Handle tunnel, ForwardProtocol protocol, Consumer<byte[]> socket) {
        this.passage = passage;
        this.tunnel = tunnel;
        this.protocol = protocol;
        this.socket = socket;
        session = passage.session();
        uplink = new TunnelUplink(passage, tunnel);
    }

    /** Sends the Pod's side until the socket is to be closed. If the tunnel fails, each connection is told why. */
    Mono<Void> run(Duration heartbeat) {
        passage.lease().hold(0);
        protocol.begin(this);
        Mono<Void> attending = Mono.delay(heartbeat)
                .then(Mono.defer(() -> session.await(new TunnelCalls.Attend(tunnel))))
                .repeat()
                .then();
        Flux<byte[]> messages = Mono.defer(this::nextNews)
                .repeat(() -> !protocol.isOver())
                .concatMap(this::messagesOf, 0)
                .takeUntilOther(Mono.when(uplink.delivered(), attending))
                .onErrorResume(failure -> messagesOf(endsOfAll(Statuses.of(failure))));
        return passage.outlet()
                .pace(messages, message -> message.length)
                .doOnNext(socket)
                .then();
    }

    void receive(ByteBuf bytes, boolean beginsMessage) {
        protocol.read(bytes, beginsMessage, this);
    }

    /** The socket has closed. */
    void end() {
        uplink.end();
        protocol.end();
    }

    @Override
    public void forward(TunnelFrame frame) {
        uplink.add(frame);
    }

    @Override
    public void reply(byte[] message) {
        if (passage.outlet().channel().bytesBeforeWritable() > MAX_UNREAD_BYTES) {
            passage.outlet().cut();
        } else {
            socket.accept(message);
        }
    }

    /** It never waits for the budget: without it, pages are just small. */
    private Mono<List<TunnelNews>> nextNews() {
        passage.lease().hold(0);
        return session.await(new TunnelCalls.AwaitNews(tunnel))
                .filter(ready -> ready > 0)
                .flatMap(ready -> {
                    boolean isPaid = ready > Lease.FREE_BYTES && passage.lease().tryClaim((long) COPIES * PAGE_BYTES);
                    return session.ask(
                            new TunnelCalls.Take(session.actor(), tunnel, isPaid ? PAGE_BYTES : Lease.FREE_BYTES));
                });
    }

    private Flux<byte[]> messagesOf(List<TunnelNews> news) {
        return Flux.fromIterable(news.stream()
                .flatMap(each -> protocol.messagesOf(each).stream())
                .toList());
    }

    private List<TunnelNews> endsOfAll(ApiException cause) {
        return protocol.connections().stream()
                .map(connection -> new TunnelNews(connection, Bytes.EMPTY, true, Notices.PREFIX + cause.getMessage()))
                .toList();
    }
}
