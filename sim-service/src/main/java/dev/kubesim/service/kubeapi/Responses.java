package dev.kubesim.service.kubeapi;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.CharMatcher;
import dev.kubesim.engine.apiserver.ApiException;
import dev.kubesim.engine.apiserver.ApiResponse;
import dev.kubesim.engine.apiserver.rest.AnswerText;
import dev.kubesim.service.budget.Lease;
import dev.kubesim.service.http.Pieces;
import io.netty.handler.codec.http.HttpHeaderNames;
import java.nio.charset.StandardCharsets;
import java.util.List;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Schedulers;
import reactor.netty.http.server.HttpServerResponse;

/** Writes answers on the Kubernetes port. */
final class Responses {
    static final String JSON = "application/json";

    private Responses() {}

    /** For a small answer, which is sent with its length. */
    static Mono<Void> send(ApiResponse answer, HttpServerResponse response) {
        return withHead(response, answer.code(), answer.contentType(), answer.warnings())
                .sendByteArray(Mono.just(AnswerText.whole(answer).toArray()))
                .then();
    }

    /** A large tree is written only as the client reads it. */
    static Mono<Void> send(KubernetesCalls.Reply reply, Passage passage) {
        ApiResponse answer = reply.response();
        if (reply.bytes() <= Lease.CALL_BYTES || answer.rawBody() != null) {
            passage.outlet().holdWhole(reply.bytes());
            return send(answer, passage.response());
        }
        passage.lease().hold(reply.bytes());
        Flux<byte[]> pieces =
                Flux.defer(() -> pieces(AnswerText.pieces(answer))).subscribeOn(Schedulers.parallel());
        return withHead(passage.response(), answer.code(), answer.contentType(), answer.warnings())
                .sendByteArray(passage.outlet().pace(pieces, piece -> piece.length))
                .then();
    }

    static Flux<byte[]> pieces(Iterable<String> texts) {
        return Flux.generate(() -> new Pieces(texts), (pieces, sink) -> {
            if (pieces.hasNext()) {
                sink.next(pieces.next());
            } else {
                sink.complete();
            }
            return pieces;
        });
    }

    /** For a document whose address holds its hash. */
    static void allowCaching(ApiResponse reply, HttpServerResponse response) {
        if (reply.code() == 200) {
            response.header(HttpHeaderNames.CACHE_CONTROL, "private, immutable, max-age=31536000");
        }
    }

    /** It is too late for that once an answer has begun, and a stream has said what it had to. */
    static Mono<Void> refuse(ApiException refusal, HttpServerResponse response) {
        if (response.hasSentHeaders()) {
            return Mono.empty();
        }
        if (refusal.code() == 429 || refusal.code() == 503) {
            response.header(HttpHeaderNames.RETRY_AFTER, "1");
        }
        return send(ApiResponse.json(refusal.code(), refusal.status(), List.of()), response);
    }

    /** The head goes out at once. */
    static Mono<Void> stream(Flux<byte[]> pieces, String contentType, List<String> warnings, Passage passage) {
        return withHead(passage.response(), 200, contentType, warnings)
                .sendHeaders()
                .sendByteArray(passage.outlet().pace(pieces, piece -> piece.length))
                .then();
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
