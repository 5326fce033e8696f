package dev.kubesim.service.kubeapi;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.CharMatcher;
import dev.kubesim.engine.apiserver.ApiException;
import dev.kubesim.engine.model.Bytes;
import io.netty.handler.codec.http.HttpHeaderNames;
import java.nio.charset.StandardCharsets;
import java.util.List;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import reactor.netty.http.server.HttpServerResponse;

/** Writes answers on the Kubernetes port. */
final class Responses {
    static final String JSON = "application/json";
    static final String TEXT = "text/plain; charset=utf-8";

    private Responses() {}

    static Mono<Void> send(KubernetesCalls.Reply reply, HttpServerResponse response) {
        return withHead(response, reply.code(), reply.contentType(), reply.warnings())
                .sendByteArray(Mono.just(reply.body().toArray()))
                .then();
    }

    /** For a document whose address holds its hash. */
    static void allowCaching(KubernetesCalls.Reply reply, HttpServerResponse response) {
        if (reply.code() == 200) {
            response.header(HttpHeaderNames.CACHE_CONTROL, "private, immutable, max-age=31536000");
        }
    }

    /** A stream that has begun just ends, and its client learns the cause when it comes back. */
    static Mono<Void> refuse(ApiException refusal, HttpServerResponse response) {
        if (response.hasSentHeaders()) {
            return Mono.empty();
        }
        if (refusal.code() == 429 || refusal.code() == 503) {
            response.header(HttpHeaderNames.RETRY_AFTER, "1");
        }
        return send(
                new KubernetesCalls.Reply(refusal.code(), JSON, Bytes.utf8(refusal.status() + "\n"), List.of()),
                response);
    }

    /** The next part is asked for only when the last has been written, so a slow reader holds one part at most. */
    static Mono<Void> stream(Flux<KubernetesCalls.Part> parts, String contentType, HttpServerResponse response) {
        return parts.concatMap(part -> write(part, contentType, response), 0).then();
    }

    /** One message for each line, as fabric8 watches. */
    static Mono<Void> streamOverWebSocket(Flux<KubernetesCalls.Part> parts, HttpServerResponse response) {
        return response.sendWebsocket((in, out) -> parts.concatMap(
                        part -> out.sendString(
                                        Flux.fromStream(part.bytes().text().lines()), UTF_8)
                                .then(),
                        0)
                .onErrorComplete()
                .then(Mono.defer(() -> out.sendClose(1000, "")))
                .takeUntilOther(in.receive().then()));
    }

    private static Mono<Void> write(KubernetesCalls.Part part, String contentType, HttpServerResponse response) {
        Mono<Void> head = response.hasSentHeaders()
                ? Mono.empty()
                : withHead(response, 200, contentType, part.warnings())
                        .sendHeaders()
                        .then();
        // Reactor Netty takes a single known value for the whole body, and drops it once the head has gone out.
        return part.bytes().isEmpty()
                ? head
                : head.then(Mono.defer(() -> response.sendByteArray(
                                Flux.just(part.bytes().toArray()).hide())
                        .then()));
    }

    private static HttpServerResponse withHead(
            HttpServerResponse response, int code, String contentType, List<String> warnings) {
        warnings.forEach(warning -> response.addHeader(HttpHeaderNames.WARNING, warningHeader(warning)));
        if (!response.responseHeaders().contains(HttpHeaderNames.CACHE_CONTROL)) {
            response.header(HttpHeaderNames.CACHE_CONTROL, "no-cache, private");
        }
        return response.status(code).header(HttpHeaderNames.CONTENT_TYPE, contentType);
    }

    /** A warning may quote the user. Netty sends each character of a header as one byte, and clients read UTF-8. */
    private static String warningHeader(String text) {
        String quoted = CharMatcher.javaIsoControl()
                .replaceFrom(text, ' ')
                .replace("\\", "\\\\")
                .replace("\"", "\\\"");
        return "299 - \"" + new String(quoted.getBytes(UTF_8), StandardCharsets.ISO_8859_1) + "\"";
    }
}
