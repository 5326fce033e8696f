package dev.kubesim.service.kubeapi;

import dev.kubesim.engine.apiserver.ApiException;
import dev.kubesim.engine.apiserver.ApiRequest;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.node.streaming.ContainerStream;
import dev.kubesim.engine.text.Bytes;
import dev.kubesim.service.http.FrameSplitter;
import dev.kubesim.service.terminal.CommandReader;
import io.netty.buffer.Unpooled;
import io.netty.handler.codec.http.websocketx.BinaryWebSocketFrame;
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
 * stream.
 */
final class ExecSocket {
    private static final String V5 = "v5.channel.k8s.io";
    private static final WebsocketServerSpec SPEC = WebsocketServerSpec.builder()
            .protocols(V5 + ",v4.channel.k8s.io")
            .maxFramePayloadLength(FrameSplitter.MAX_BYTES)
            .build();

    private static final byte STDOUT = 1;
    private static final byte STDERR = 2;
    private static final byte STATUS = 3;

    private final Passage passage;
    private final CommandReader reader;
    private final boolean hasStdin;
    private final boolean hasStdout;
    private final boolean hasStderr;
    private final boolean hasTty;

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
        return (hasTty ? TerminalProcess.start(passage) : PipedProcess.start(passage, reader))
                .flatMap(process -> passage.response().sendWebsocket((in, out) -> relay(process, in, out), SPEC));
    }

    private Mono<Void> relay(ExecProcess process, WebsocketInbound in, WebsocketOutbound out) {
        FrameSplitter.install(passage.outlet().channel());
        ExecInput input = new ExecInput(passage, process, V5.equals(in.selectedSubprotocol()));
        Flux<byte[]> messages = process.output()
                .concatMap(output -> Flux.fromIterable(messagesOf(output)), 0)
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
                .doFinally(signal -> {
                    input.end();
                    input.delivered()
                            .onErrorComplete()
                            .then(Mono.defer(process::leave))
                            .subscribe();
                });
    }

    private List<byte[]> messagesOf(ExecProcess.Output output) {
        Integer exitCode = output.exitCode();
        if (exitCode != null && exitCode == 1 && output.chunks().size() == 1) {
            String line = output.chunks().get(0).bytes().text().strip();
            if (line.startsWith(ContainerStream.REFUSAL)) {
                return List.of(status(internalError(line, line)));
            }
        }
        List<byte[]> messages = new ArrayList<>();
        for (ExecProcess.Chunk chunk : output.chunks()) {
            if (chunk.isError() ? hasStderr : hasStdout) {
                messages.add(message(chunk.isError() ? STDERR : STDOUT, chunk.bytes()));
            }
        }
        if (exitCode != null) {
            messages.add(status(statusOf(exitCode)));
        }
        return messages;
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
