package dev.kubesim.service.idempotency;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hashing;
import dev.kubesim.service.database.Blocking;
import dev.kubesim.service.hosting.Reloaded;
import dev.kubesim.service.http.ApiPaths;
import dev.kubesim.service.http.Bodies;
import dev.kubesim.service.http.Problems;
import dev.kubesim.service.metering.Metering;
import dev.kubesim.service.problem.Problem;
import dev.kubesim.service.simulation.Sessions;
import dev.kubesim.service.storage.Account;
import dev.kubesim.service.tenant.Caller;
import dev.kubesim.service.tenant.Tokens;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.springframework.core.annotation.Order;
import org.springframework.core.io.buffer.DataBuffer;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpMethod;
import org.springframework.http.HttpStatusCode;
import org.springframework.http.server.reactive.ServerHttpRequest;
import org.springframework.http.server.reactive.ServerHttpRequestDecorator;
import org.springframework.http.server.reactive.ServerHttpResponse;
import org.springframework.stereotype.Component;
import org.springframework.web.server.ServerWebExchange;
import org.springframework.web.server.WebFilter;
import org.springframework.web.server.WebFilterChain;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/** Gives every POST of the API its {@code Idempotency-Key}. A key belongs to one token, and a refusal does not use it. */
@Component
@Order(10)
public class Idempotency implements WebFilter {
    static final String RESUME_PATH = Idempotency.class.getName() + ".resumePath";
    private static final int MAX_KEY_LENGTH = 255;

    /** Of a kept answer, while it is unpacked and sent. */
    private static final int COPIES = 3;

    private final IdempotentCalls calls;
    private final Tokens tokens;

    private final Sessions sessions;

    Idempotency(IdempotentCalls calls, Tokens tokens, Sessions sessions) {
        this.sessions = sessions;
        this.calls = calls;
        this.tokens = tokens;
    }

    /** A route that answers with a stream names, before its first frame, the GET that gives that stream again. */
    public static void resumeAt(ServerWebExchange exchange, String path) {
        exchange.getAttributes().put(RESUME_PATH, path);
    }

    @Override
    public Mono<Void> filter(ServerWebExchange exchange, WebFilterChain chain) {
        ServerHttpRequest request = exchange.getRequest();
        String key = request.getHeaders().getFirst("Idempotency-Key");
        if (key == null
                || !request.getMethod().equals(HttpMethod.POST)
                || !request.getPath().value().startsWith("/api/")) {
            return chain.filter(exchange);
        }
        if (key.isBlank() || key.length() > MAX_KEY_LENGTH) {
            return Mono.error(Problem.badRequest("Idempotency-Key: must be 1 to " + MAX_KEY_LENGTH + " characters"));
        }
        Caller caller = Caller.of(exchange);
        String id = Hashing.sha256()
                .hashString(caller.principal() + " " + key, UTF_8)
                .toString();
        return Bodies.bytesOf(exchange).flatMap(bytes -> {
            // Handed on once, and not kept while a command runs.
            Queue<byte[]> body = new ConcurrentLinkedQueue<>(List.of(bytes));
            Mono<Void> call = accountOf(caller, request)
                    .flatMap(account -> Blocking.call(
                                    () -> calls.begin(id, account, fingerprint(request, body.element())))
                            .flatMap(earlier -> earlier.map(answer ->
                                            repeat(id, answer, exchange, chain).doFirst(body::clear))
                                    .orElseGet(() -> runFirst(id, account, body, exchange, chain))));
            // The client that gives up is the one that will ask again, so the call goes on until it is recorded.
            return call.cache();
        });
    }

    /** The answer of a call about a lab is that lab's to pay for. */
    private Mono<Account> accountOf(Caller caller, ServerHttpRequest request) {
        return Mono.justOrEmpty(ApiPaths.simulationIn(request.getPath()))
                .flatMap(name -> sessions.open(caller, name))
                .map(session -> Account.of(session.key()))
                .defaultIfEmpty(Account.ofTenant(caller.tenant()));
    }

    private Mono<Void> runFirst(
            String id, Account account, Queue<byte[]> body, ServerWebExchange exchange, WebFilterChain chain) {
        ServerHttpRequest request = new ServerHttpRequestDecorator(exchange.getRequest()) {
            @Override
            public Flux<DataBuffer> getBody() {
                return Mono.fromSupplier(body::poll)
                        .filter(bytes -> bytes.length > 0)
                        .map(exchange.getResponse().bufferFactory()::wrap)
                        .flux();
            }
        };
        RecordingResponse response =
                new RecordingResponse(exchange, answer -> Blocking.run(() -> calls.finish(id, account, answer)));
        // A call that was cut off may have taken effect, so its key stays taken, as after a crash.
        return chain.filter(
                        exchange.mutate().request(request).response(response).build())
                .then(response.recordOnce(new byte[0]))
                .onErrorResume(failure ->
                        response.wasAnswered() || failure instanceof Reloaded || Problems.mayHaveTakenEffect(failure)
                                ? Mono.error(failure)
                                : Blocking.run(() -> calls.abandon(id, account)).then(Mono.error(failure)));
    }

    private Mono<Void> repeat(String id, RecordedAnswer answer, ServerWebExchange exchange, WebFilterChain chain) {
        ServerHttpResponse response = exchange.getResponse();
        response.getHeaders().set("Idempotent-Replayed", "true");
        String resumePath = answer.resumePath();
        if (resumePath != null) {
            return chain.filter(exchange.mutate()
                    .request(request -> request.method(HttpMethod.GET).path(resumePath))
                    .build());
        }
        Mono<byte[]> whole = Blocking.call(() -> calls.withWholeBody(id, answer).bodyWithNewSecrets(tokens));
        return Metering.leaseOf(exchange)
                .claim(COPIES * IdempotentCalls.bodyBytes(answer))
                .then(whole)
                .flatMap(body -> {
                    response.setStatusCode(HttpStatusCode.valueOf(answer.status()));
                    if (answer.contentType() == null) {
                        return response.setComplete();
                    }
                    response.getHeaders().set(HttpHeaders.CONTENT_TYPE, answer.contentType());
                    return response.writeWith(Mono.just(response.bufferFactory().wrap(body)));
                });
    }

    private static String fingerprint(ServerHttpRequest request, byte[] body) {
        return Hashing.sha256()
                .newHasher()
                .putString(request.getPath().value() + "?" + request.getURI().getRawQuery() + "\n", UTF_8)
                .putBytes(body)
                .hash()
                .toString();
    }
}
