package dev.kubesim.service.kubeapi;

import dev.kubesim.engine.CommandUpdate;
import dev.kubesim.engine.Input;
import dev.kubesim.engine.model.Bytes;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.NotFoundException;
import dev.kubesim.service.hosting.CommandLogs;
import dev.kubesim.service.problem.Problem;
import dev.kubesim.service.simulation.Session;
import io.netty.buffer.Unpooled;
import io.netty.handler.codec.http.websocketx.BinaryWebSocketFrame;
import java.util.ArrayList;
import java.util.List;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import reactor.netty.http.server.HttpServerResponse;
import reactor.netty.http.server.WebsocketServerSpec;
import reactor.netty.http.websocket.WebsocketInbound;
import reactor.netty.http.websocket.WebsocketOutbound;

/** One {@code kubectl exec} or {@code attach}, in Kubernetes' channel protocol: a WebSocket message's first byte names its stream. */
final class ExecSocket {
    private static final String PROTOCOLS = "v5.channel.k8s.io,v4.channel.k8s.io";
    private static final int MAX_MESSAGE_BYTES = 1 << 20;
    private static final byte STDIN = 0;
    private static final byte STDOUT = 1;
    private static final byte STDERR = 2;
    private static final byte STATUS = 3;
    private static final byte CLOSE = (byte) 255;

    private final Session session;
    private final CommandLogs.Page first;
    private final boolean hasTty;
    private volatile boolean ended;

    private ExecSocket(Session session, CommandLogs.Page first, boolean hasTty) {
        this.session = session;
        this.first = first;
        this.hasTty = hasTty;
    }

    /** The process starts before the upgrade, so that a refusal is still an HTTP answer. */
    static Mono<Void> open(Session session, ClusterRequest asked, HttpServerResponse response) {

        boolean hasTty = asked.asAdministrator().isOn("tty");
        WebsocketServerSpec spec = WebsocketServerSpec.builder()
                .protocols(PROTOCOLS)
                .maxFramePayloadLength(MAX_MESSAGE_BYTES)
                .build();
        return session.ask(new KubernetesCalls.Start(asked.asCreate()))
                .flatMap(first -> response.sendWebsocket(new ExecSocket(session, first, hasTty)::relay, spec));
    }

    private Mono<Void> relay(WebsocketInbound in, WebsocketOutbound out) {
        Mono<Void> input = in.aggregateFrames(MAX_MESSAGE_BYTES)
                .receive()
                .asByteArray()
                .concatMap(this::type, 1)
                .then();
        Mono<Void> output = session.follow(first)
                .concatMap(
                        page -> out.sendObject(Flux.fromIterable(messagesOf(page))
                                        .map(message -> new BinaryWebSocketFrame(Unpooled.wrappedBuffer(message))))
                                .then(),
                        0)
                .then();
        // The close goes out first: cancelling the input would send one with no status, which kubectl takes for a
        // fault.
        return Mono.firstWithSignal(input, output.then(Mono.defer(() -> out.sendClose(1000, ""))))
                .onErrorComplete()
                .doFinally(signal -> interruptIfRunning());
    }

    /** Input for a process that has just ended is dropped, as a pipe would. A resize means nothing here. */
    private Mono<?> type(byte[] message) {
        boolean closes = message.length == 2 && message[0] == CLOSE && message[1] == STDIN;
        if (!closes && (message.length < 2 || message[0] != STDIN)) {
            return Mono.empty();
        }
        Bytes typed = closes ? Bytes.EMPTY : Bytes.copyOf(message).slice(1, message.length);
        return session.apply(new Input.WriteStdin(first.commandId(), typed, closes))
                .onErrorComplete(NotFoundException.class);
    }

    private List<byte[]> messagesOf(CommandLogs.Page page) {
        List<byte[]> messages = new ArrayList<>();
        if (page.missed()) {
            throw Problem.unavailable("output came faster than it was read");
        }
        page.chunks()
                .forEach(chunk -> messages.add(message(chunk.isError() && !hasTty ? STDERR : STDOUT, chunk.bytes())));
        CommandUpdate.Exit exit = page.exit();
        if (exit != null) {
            ended = true;
            messages.add(message(STATUS, Bytes.utf8(statusOf(exit.exitCode()).toString())));
        }
        return messages;
    }

    private void interruptIfRunning() {
        if (!ended) {
            session.hangUp(first.commandId());
        }
    }

    private static byte[] message(byte channel, Bytes content) {
        return Bytes.copyOf(new byte[] {channel}).plus(content).toArray();
    }

    private static JsonObject statusOf(int exitCode) {
        if (exitCode == 0) {
            return JsonObject.of("metadata", JsonObject.EMPTY, "status", "Success");
        }
        JsonObject cause = JsonObject.of("reason", "ExitCode", "message", Integer.toString(exitCode));
        return JsonObject.of("metadata", JsonObject.EMPTY, "status", "Failure", "reason", "NonZeroExitCode")
                .with("message", "command terminated with non-zero exit code: exit code " + exitCode)
                .with("details", JsonObject.of("causes", List.of(cause)));
    }
}
