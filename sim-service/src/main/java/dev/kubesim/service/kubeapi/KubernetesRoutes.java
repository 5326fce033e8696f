package dev.kubesim.service.kubeapi;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.CharMatcher;
import com.google.common.primitives.Longs;
import dev.kubesim.engine.apiserver.ApiException;
import dev.kubesim.engine.apiserver.ApiRequest;
import dev.kubesim.engine.model.Bytes;
import dev.kubesim.engine.model.JsonText;
import dev.kubesim.service.simulation.Pull;
import dev.kubesim.service.simulation.Session;
import dev.kubesim.service.simulation.Sessions;
import io.netty.handler.codec.http.HttpHeaderNames;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Mono;
import reactor.netty.http.server.HttpServerRequest;
import reactor.netty.http.server.HttpServerResponse;

/** Finds a request's simulation by its token, and passes the request on as a plain one, a watch or an exec. */
@Component
final class KubernetesRoutes {
    private static final Pattern TOKEN_REQUEST =
            Pattern.compile("/api/v1/namespaces/[^/]+/serviceaccounts/[^/]+/token");
    private static final Pattern EXEC = Pattern.compile("/api/v1/namespaces/[^/]+/pods/[^/]+/exec");
    private static final Pattern PROBE = Pattern.compile("/(healthz|livez|readyz)");
    private static final String JSON = "application/json";

    /** kube-apiserver's --min-request-timeout. Like a client's own timeoutSeconds, it is real time. */
    private static final long DEFAULT_WATCH_SECONDS = 1800;

    private static final long MAX_WATCH_SECONDS = 86_400;

    private final ClusterTokens tokens;
    private final Sessions sessions;

    KubernetesRoutes(ClusterTokens tokens, Sessions sessions) {
        this.tokens = tokens;
        this.sessions = sessions;
    }

    Mono<Void> handle(HttpServerRequest request, HttpServerResponse response) {
        Optional<String> token = HttpRequests.bearerToken(request);
        if (token.isEmpty() && PROBE.matcher(request.uri()).matches()) {
            return send(
                    new KubernetesCalls.Reply(200, "text/plain; charset=utf-8", Bytes.utf8("ok"), List.of()), response);
        }
        return Mono.fromCallable(() -> token.flatMap(tokens::verify).orElseThrow(Statuses::unauthorized))
                .flatMap(grant -> sessions.resume(grant.tokenId(), grant.key())
                        .flatMap(session -> HttpRequests.read(request)
                                .map(read -> new ClusterRequest(session.actor(), grant.serviceAccountToken(), read))
                                .flatMap(asked -> route(session, asked, request, response))))
                .onErrorResume(failure -> refuse(Statuses.of(failure), response));
    }

    private Mono<Void> route(
            Session session, ClusterRequest asked, HttpServerRequest request, HttpServerResponse response) {
        ApiRequest api = asked.asAdministrator();
        if (api.isWatch()) {
            return watch(session, asked, response);
        } else if (EXEC.matcher(api.path()).matches() && HttpRequests.asksForUpgrade(request)) {
            return ExecSocket.open(session, asked, request, response);
        }
        return session.ask(new KubernetesCalls.Request(asked))
                .map(reply ->
                        reply.code() == 201 && TOKEN_REQUEST.matcher(api.path()).matches()
                                ? signed(session, reply)
                                : reply)
                .flatMap(reply -> send(reply, response));
    }

    /** What the cluster issues follows from its seed, so only the service's signature makes it a credential. */
    private KubernetesCalls.Reply signed(Session session, KubernetesCalls.Reply reply) {
        String text = reply.body().text();
        String issued = JsonText.parse(text).asObject().object("status").string("token");
        Bytes body = Bytes.utf8(text.replace(issued, tokens.forServiceAccount(session, issued)));
        return new KubernetesCalls.Reply(reply.code(), reply.contentType(), body, reply.warnings());
    }

    /** The next part is asked for only when the last has been written, so a slow watcher holds one part at most. */
    private static Mono<Void> watch(Session session, ClusterRequest asked, HttpServerResponse response) {
        Long timeout = Longs.tryParse(asked.asAdministrator().parameter("timeoutSeconds"));
        long seconds = timeout == null || timeout <= 0 ? DEFAULT_WATCH_SECONDS : Math.min(timeout, MAX_WATCH_SECONDS);
        Function<String, Mono<KubernetesCalls.Part>> after =
                cursor -> session.await(new KubernetesCalls.Watch(asked, cursor));
        return Pull.repeatedly(
                        after.apply(""), part -> Mono.justOrEmpty(part.cursor()).flatMap(after))
                .take(Duration.ofSeconds(seconds))
                .concatMap(part -> write(part, response), 0)
                .then();
    }

    private static Mono<Void> write(KubernetesCalls.Part part, HttpServerResponse response) {
        Mono<Void> head = response.hasSentHeaders()
                ? Mono.empty()
                : withHead(response, 200, JSON, part.warnings()).sendHeaders().then();
        return part.bytes().isEmpty()
                ? head
                : head.then(Mono.defer(
                        () -> response.sendByteArray(Mono.just(part.bytes().toArray()))
                                .then()));
    }

    /** A stream that has begun just ends, and its client learns the cause when it comes back. */
    private static Mono<Void> refuse(ApiException refusal, HttpServerResponse response) {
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

    private static Mono<Void> send(KubernetesCalls.Reply reply, HttpServerResponse response) {
        return withHead(response, reply.code(), reply.contentType(), reply.warnings())
                .sendByteArray(Mono.just(reply.body().toArray()))
                .then();
    }

    private static HttpServerResponse withHead(
            HttpServerResponse response, int code, String contentType, List<String> warnings) {
        warnings.forEach(warning -> response.addHeader(HttpHeaderNames.WARNING, warningHeader(warning)));
        return response.status(code)
                .header(HttpHeaderNames.CONTENT_TYPE, contentType)
                .header(HttpHeaderNames.CACHE_CONTROL, "no-cache, private");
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
