package dev.kubesim.service.kubeapi;

import dev.kubesim.engine.apiserver.ApiException;
import dev.kubesim.engine.apiserver.ApiRequest;
import dev.kubesim.engine.cluster.CommandUpdate;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.node.streaming.ContainerStream;
import dev.kubesim.engine.text.Bytes;
import dev.kubesim.service.commandlog.CommandLogs;
import dev.kubesim.service.commandlog.Until;
import dev.kubesim.service.problem.Problem;
import dev.kubesim.service.terminal.AwaitOutput;
import dev.kubesim.service.terminal.CommandReader;
import io.netty.buffer.Unpooled;
import io.netty.channel.Channel;
import io.netty.channel.ChannelPipeline;
import io.netty.handler.codec.http.websocketx.BinaryWebSocketFrame;
import io.netty.handler.codec.http.websocketx.WebSocketFrameDecoder;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import reactor.netty.http.server.WebsocketServerSpec;
import reactor.netty.http.websocket.WebsocketInbound;
import reactor.netty.http.websocket.WebsocketOutbound;

/**
 * One {@code kubectl exec} or {@code attach}, in Kubernetes' channel protocol: a WebSocket message's first byte names its
 * stream. A client that goes ends the command's input, and not the command.
 */
final class ExecSocket {
    private static final String V5 = "v5.channel.k8s.io";
    private static final WebsocketServerSpec SPEC = WebsocketServerSpec.builder()
            .protocols(V5 + ",v4.channel.k8s.io")
            .maxFramePayloadLength(FrameSplitter.MAX_BYTES)
            .build();

    /** A clock that moves on demand does so for this long, so that a command can finish with the input it was left. */
    private static final Duration LINGER = Duration.ofSeconds(2);

    private static final byte STDOUT = 1;
    private static final byte STDERR = 2;
    private static final byte STATUS = 3;

    private final Passage passage;
    private final CommandReader reader;
    private final boolean hasStdin;
    private final boolean hasStdout;
    private final boolean hasStderr;
    private final boolean hasTty;

    /** Whether the command has ended, or its id may now be another's. */
    private volatile boolean isGone;

    ExecSocket(Passage passage, CommandReader reader) {
        this.passage = passage;
        this.reader = reader;
        ApiRequest request = passage.asked().asAdministrator();
        hasTty = request.isOn("tty");
        hasStdin = request.isOn("stdin");
        hasStdout = request.isOn("stdout");
        hasStderr = request.isOn("stderr") && !hasTty;
    }

    /** The process starts before the upgrade, so that a refusal is still an HTTP answer. */
    Mono<Void> serve() {
        if (!hasStdin && !hasStdout && !hasStderr) {
            return Mono.error(ApiException.badRequest("you must specify at least 1 of stdin, stdout, stderr"));
        }
        return reader.start(
                        passage.session(),
                        new KubernetesCalls.Start(passage.asked().asCreate()))
                .flatMap(first -> passage.response().sendWebsocket((in, out) -> relay(first, in, out), SPEC));
    }

    private Mono<Void> relay(CommandLogs.Page first, WebsocketInbound in, WebsocketOutbound out) {
        Channel socket = passage.outlet().channel();
        ChannelPipeline pipeline = socket.pipeline();
        pipeline.addBefore(pipeline.context(WebSocketFrameDecoder.class).name(), null, new FrameSplitter());
        ExecInput input = new ExecInput(passage, first.commandId(), socket, V5.equals(in.selectedSubprotocol()));

        Flux<byte[]> messages = reader.follow(passage.session(), first, passage.lease())
                .doOnError(failure -> isGone = true)
                .concatMap(page -> Flux.fromIterable(messagesOf(page)), 0)
                .takeUntilOther(input.delivered().then(Mono.never()))
                .onErrorResume(failure ->
                        Mono.just(status(internalError(Statuses.of(failure).getMessage()))))
                // As the kubelet does, to say that the connection is made.
                .startWith(message(hasStdout ? STDOUT : hasStderr ? STDERR : STATUS, Bytes.EMPTY));
        Mono<Void> sent = out.sendObject(passage.outlet()
                        .pace(messages, message -> message.length)
                        .map(message -> new BinaryWebSocketFrame(Unpooled.wrappedBuffer(message))))
                .then();
        // The close goes out first: cancelling the input would send one with no status, which kubectl takes for a
        // fault.
        return Mono.firstWithSignal(
                        in.receiveFrames().doOnNext(input::receive).then(),
                        sent.then(Mono.defer(() -> out.sendClose(1000, ""))))
                .onErrorComplete()
                .doFinally(signal -> leave(first.commandId(), input));
    }

    private List<byte[]> messagesOf(CommandLogs.Page page) {
        if (page.lostBytes() > 0) {
            throw Problem.tooManyRequests(page.loss());
        }
        CommandUpdate.Exit exit = page.exit();
        if (exit != null && exit.exitCode() == 1 && page.chunks().size() == 1) {
            String line = page.chunks().get(0).bytes().text().strip();
            if (line.startsWith(ContainerStream.REFUSAL)) {
                isGone = true;
                return List.of(status(internalError(line, line)));
            }
        }
        List<byte[]> messages = new ArrayList<>();
        for (CommandUpdate.Output chunk : page.chunks()) {
            boolean isError = chunk.isError() && !hasTty;
            if (isError ? hasStderr : hasStdout) {
                messages.add(message(isError ? STDERR : STDOUT, chunk.bytes()));
            }
        }
        if (exit != null) {
            isGone = true;
            messages.add(status(statusOf(exit.exitCode())));
        }
        return messages;
    }

    /** Interrupting the stream's end in the simulation leaves the command running in its container. */
    private void leave(long commandId, ExecInput input) {
        input.end(!isGone);
        Mono<?> lingering = passage.session()
                .ask(new AwaitOutput(commandId, 0, 0, Until.END))
                .timeout(LINGER);
        input.delivered()
                .then(Mono.defer(() -> hasStdin && !isGone ? lingering : Mono.empty()))
                .onErrorComplete()
                .then(Mono.defer(() -> isGone ? Mono.empty() : CommandReader.hangUp(passage.session(), commandId)))
                .subscribe();
    }

    private static byte[] message(byte channel, Bytes content) {
        return Bytes.copyOf(new byte[] {channel}).plus(content).toArray();
    }

    private static byte[] status(JsonObject status) {
        return message(
                STATUS, Bytes.utf8(status.with("metadata", JsonObject.EMPTY).toString()));
    }

    private static JsonObject statusOf(int exitCode) {
        if (exitCode == 0) {
            return JsonObject.of("status", "Success");
        }
        return failure(
                "NonZeroExitCode",
                "command terminated with non-zero exit code: exit code " + exitCode,
                JsonObject.of("reason", "ExitCode", "message", Integer.toString(exitCode)));
    }

    private static JsonObject internalError(@Nullable String cause) {
        String message = "error executing command in container: " + cause;
        return internalError("Internal error occurred: " + message, message);
    }

    private static JsonObject internalError(String message, String cause) {
        return failure("InternalError", message, JsonObject.of("message", cause))
                .with("code", 500);
    }

    private static JsonObject failure(String reason, String message, JsonObject cause) {
        return JsonObject.of("status", "Failure", "reason", reason, "message", message)
                .with("details", JsonObject.of("causes", List.of(cause)));
    }
}
