package dev.kubesim.service.kubeapi;

import com.google.common.primitives.Longs;
import dev.kubesim.engine.apiserver.ApiException;
import dev.kubesim.engine.apiserver.ApiRequest;
import dev.kubesim.engine.model.Bytes;
import dev.kubesim.engine.model.JsonText;
import dev.kubesim.service.simulation.Pull;
import dev.kubesim.service.simulation.Session;
import dev.kubesim.service.simulation.Sessions;
import dev.kubesim.service.tenant.Admissions;
import java.io.ByteArrayOutputStream;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import reactor.netty.http.server.HttpServerRequest;
import reactor.netty.http.server.HttpServerResponse;

/** Finds a request's simulation by its token, and passes it on as a plain request, a watch, a followed log or an exec. */
@Component
final class KubernetesRoutes {
    private static final Pattern TOKEN_REQUEST =
            Pattern.compile("/api/v1/namespaces/[^/]+/serviceaccounts/[^/]+/token");
    private static final Pattern EXEC = Pattern.compile("/api/v1/namespaces/[^/]+/pods/[^/]+/(exec|attach)");
    private static final Pattern PROBE = Pattern.compile("/(healthz|livez|readyz)");

    /** kube-apiserver's --min-request-timeout. Like a client's own timeoutSeconds, it is real time. */
    private static final long DEFAULT_WATCH_SECONDS = 1800;

    private static final long MAX_WATCH_SECONDS = 86_400;

    private final ClusterTokens tokens;
    private final Sessions sessions;
    private final Admissions admissions;

    KubernetesRoutes(ClusterTokens tokens, Sessions sessions, Admissions admissions) {
        this.admissions = admissions;
        this.tokens = tokens;
        this.sessions = sessions;
    }

    Mono<Void> handle(HttpServerRequest request, HttpServerResponse response) {
        Optional<String> token = HttpRequests.bearerToken(request);
        if (token.isEmpty() && PROBE.matcher(request.uri()).matches()) {
            return Responses.send(
                    new KubernetesCalls.Reply(200, Responses.TEXT, Bytes.utf8("ok"), List.of()), response);
        }
        return Mono.fromCallable(() -> token.flatMap(tokens::verify).orElseThrow(Statuses::unauthorized))
                .flatMap(grant -> sessions.resume(grant.tokenId(), grant.key())
                        .delayUntil(session -> admissions.admitRequest(session.caller()))
                        .flatMap(session -> HttpRequests.read(request)
                                .map(read -> new ClusterRequest(session.actor(), grant.serviceAccountToken(), read))
                                .flatMap(asked -> route(session, asked, request, response))))
                .onErrorResume(failure -> Responses.refuse(Statuses.of(failure), response));
    }

    private Mono<Void> route(
            Session session, ClusterRequest asked, HttpServerRequest request, HttpServerResponse response) {
        ApiRequest api = asked.asAdministrator();
        if (api.isWatch()) {
            // The first part comes before any upgrade, so that a refusal is still an HTTP answer.
            return admissions.admitStream(
                    session.caller(),
                    session.await(new KubernetesCalls.Watch(asked, ""))
                            .map(first -> watch(session, asked, first))
                            .flatMap(parts -> HttpRequests.asksForWebSocket(request)
                                    ? Responses.streamOverWebSocket(parts, response)
                                    : Responses.stream(parts, Responses.JSON, response)));
        } else if (api.followsLog()) {
            return admissions.admitStream(
                    session.caller(),
                    Mono.defer(() -> Responses.stream(followLog(session, asked), Responses.TEXT, response)));
        } else if (HttpRequests.asksForWebSocket(request)
                && EXEC.matcher(api.path()).matches()) {
            return admissions.admitStream(
                    session.caller(), Mono.defer(() -> ExecSocket.open(session, asked, response)));
        }
        Mono<KubernetesCalls.Reply> answer = session.ask(new KubernetesCalls.Request(asked));
        if (HttpRequests.asksForUpgrade(request) && EXEC.matcher(api.path()).matches()) {
            // After a refused WebSocket kubectl tries SPDY and shows only this answer, so the cluster's refusal wins.
            answer = answer.filter(reply -> reply.code() >= 400)
                    .switchIfEmpty(Mono.error(
                            () -> ApiException.badRequest("KubeSim serves exec and attach over WebSocket only")));
        } else if (api.path().startsWith("/openapi/v3/")
                && !api.parameter("hash").isEmpty()) {
            answer = answer.doOnNext(reply -> Responses.allowCaching(reply, response));
        } else if (TOKEN_REQUEST.matcher(api.path()).matches()) {
            answer = answer.map(reply -> reply.code() == 201 ? signed(session, reply) : reply);
        }
        return answer.flatMap(reply -> Responses.send(reply, response));
    }

    /** What the cluster issues follows from its seed, so only the service's signature makes it a credential. */
    private KubernetesCalls.Reply signed(Session session, KubernetesCalls.Reply reply) {
        String text = reply.body().text();
        String issued = JsonText.parse(text).asObject().object("status").string("token");
        Bytes body = Bytes.utf8(text.replace(issued, tokens.forServiceAccount(session, issued)));
        return new KubernetesCalls.Reply(reply.code(), reply.contentType(), body, reply.warnings());
    }

    private static Flux<KubernetesCalls.Part> watch(Session session, ClusterRequest asked, KubernetesCalls.Part first) {
        Long timeout = Longs.tryParse(asked.asAdministrator().parameter("timeoutSeconds"));
        long seconds = timeout == null || timeout <= 0 ? DEFAULT_WATCH_SECONDS : Math.min(timeout, MAX_WATCH_SECONDS);
        Function<String, Mono<KubernetesCalls.Part>> after =
                cursor -> session.await(new KubernetesCalls.Watch(asked, cursor));
        return Pull.repeatedly(
                        Mono.just(first),
                        part -> Mono.justOrEmpty(part.cursor()).flatMap(after))
                .take(Duration.ofSeconds(seconds));
    }

    private static Flux<KubernetesCalls.Part> followLog(Session session, ClusterRequest asked) {
        return session.ask(new KubernetesCalls.Start(asked))
                .flatMapMany(first -> session.follow(first).doOnCancel(() -> session.hangUp(first.commandId())))
                .map(page -> {
                    ByteArrayOutputStream lines = new ByteArrayOutputStream();
                    page.chunks()
                            .forEach(chunk -> lines.writeBytes(chunk.bytes().toArray()));
                    return new KubernetesCalls.Part(Bytes.copyOf(lines.toByteArray()), null, List.of());
                });
    }
}
